"""`freemove backup`: a checked copy of the database, as it stood at one moment."""

import argparse
import asyncio
import os
from datetime import UTC, datetime
from pathlib import Path

from bot.commands import CommandError
from bot.settings import load_settings
from bot.store.backups import STAMP, back_up, backup_folder
from bot.store.database import StoreError
from bot.store.inspection import database_files


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "destination",
        nargs="?",
        metavar="DESTINATION",
        help="a new file, or an existing folder (default: backups, beside the database)",
    )


def run(args: argparse.Namespace) -> None:
    source = load_settings().database
    try:
        if not source.is_file():
            raise CommandError(f"There is no database at {source}. Run this where the bot runs, with its settings.")
        destination = _choose_file(source, args.destination)
        asyncio.run(back_up(source, destination))
    except (StoreError, OSError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        where = f" to {args.destination}" if args.destination else ""
        raise CommandError(f"{source} was not backed up{where}: {reason}.") from None
    print(destination)


def _choose_file(source: Path, asked: str | None) -> Path:
    path = Path(asked) if asked else backup_folder(source)
    if not asked:
        path.mkdir(exist_ok=True)
    if path.is_dir():
        path /= f"{source.stem}-{datetime.now(UTC):{STAMP}}.db"
    elif asked and asked.endswith(("/", os.sep)):
        raise CommandError(f"There is no folder {path}.")
    if not path.parent.is_dir():
        raise CommandError(f"There is no folder {path.parent}.")
    if path.resolve() in database_files(source):
        raise CommandError(f"{path} is part of the database itself. Choose another name.")
    if path.exists():
        raise CommandError(f"{path} already exists. Choose another name, or remove it first.")
    return path
