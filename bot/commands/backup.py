"""`freemove backup`: a checked copy of the database, as it stood at one moment."""

import argparse
import asyncio
import os
from datetime import UTC, datetime
from pathlib import Path

from bot.commands import CommandError
from bot.settings import load_settings
from bot.store.backups import back_up, backup_path
from bot.store.database import StoreError
from bot.store.inspection import database_files


def configure(parser: argparse.ArgumentParser) -> None:
    explanation = "a new file, or an existing folder (default: backups, beside the database)"
    parser.add_argument("destination", nargs="?", metavar="DESTINATION", help=explanation)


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
    usual = backup_path(source, datetime.now(UTC))
    path = Path(asked or usual)
    if path.is_dir():
        path /= usual.name
    elif asked and asked.endswith(("/", os.sep)):
        raise CommandError(f"There is no folder {path}.")
    elif asked and not path.parent.is_dir():
        raise CommandError(f"There is no folder {path.parent}.")
    if path.resolve() in database_files(source):
        raise CommandError(f"{path} is part of the database itself. Choose another name.")
    if path.exists():
        raise CommandError(f"{path} already exists. Choose another name, or remove it first.")
    return path
