"""`freemove restore`: put a backup in the database's place."""

import argparse
import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.commands import CommandError, failing_as
from bot.commands.lock import sole_use
from bot.settings import load_settings
from bot.store.backups import UNFINISHED, restore
from bot.store.inspection import database_files


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a backup, or - for standard input")
    parser.epilog = "The backup is checked and left as it is. The database that it replaces is moved to a folder."


def run(args: argparse.Namespace) -> None:
    database, backup = load_settings().database, args.file
    if backup.resolve() in database_files(database):
        raise CommandError(f"{backup} is part of the database itself. Choose a backup.")
    failing = failing_as(f"{backup} was not restored")
    with sole_use(database), failing, TemporaryDirectory(prefix=UNFINISHED, dir=database.parent) as scratch:
        if backup == Path("-"):
            backup = Path(scratch, "input.db")
            backup.write_bytes(sys.stdin.buffer.read())
        aside = asyncio.run(restore(backup, database))
    print(f"Restored {args.file} to {database}.")
    if aside:
        print(f"What it replaced is in {aside}. Delete that once all is well, or it expires with the daily backups.")
