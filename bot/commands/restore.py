"""`freemove restore`: put a backup in the database's place."""

import argparse
import asyncio
from pathlib import Path

from bot.commands import CommandError
from bot.commands.lock import sole_use
from bot.settings import load_settings
from bot.store.backups import restore
from bot.store.database import StoreError
from bot.store.inspection import database_files


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a backup, which is checked and left as it is")
    parser.epilog = "The database that it replaces is moved into a folder beside it, not deleted."


def run(args: argparse.Namespace) -> None:
    database = load_settings().database
    if args.file.resolve() in database_files(database):
        raise CommandError(f"{args.file} is part of the database itself. Choose a backup.")
    try:
        with sole_use(database):
            aside = asyncio.run(restore(args.file, database))
    except (StoreError, OSError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise CommandError(f"{args.file} was not restored: {reason}.") from None
    print(f"Restored {args.file} to {database}.")
    if aside:
        print(f"What it replaced is in {aside}. Delete that once all is well.")
