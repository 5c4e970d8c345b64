"""`freemove backup`: a checked copy of the database, as it stood at one moment."""

import argparse
import asyncio
import os
from datetime import UTC, datetime
from pathlib import Path

from bot.commands import CommandError, failing_as
from bot.settings import load_settings
from bot.store.backups import back_up, backup_path
from bot.store.inspection import database_files


def configure(parser: argparse.ArgumentParser) -> None:
    explanation = "a new file, or an existing folder (default: backups, beside the database)"
    parser.add_argument("destination", nargs="?", metavar="DESTINATION", help=explanation)


def run(args: argparse.Namespace) -> None:
    source = load_settings().database
    with failing_as(f"{source} was not backed up" + (f" to {args.destination}" if args.destination else "")):
        if not source.is_file():
            raise CommandError(f"There is no database at {source}. Run this where the bot runs, with its settings.")
        destination = _choose_file(source, args.destination)
        asyncio.run(back_up(source, destination))
    print(destination)


def _choose_file(source: Path, asked: str | None) -> Path:
    usual = backup_path(source, datetime.now(UTC))
    path = Path(asked or usual)
    if path.is_dir():
        path /= usual.name
    # A final slash, which `Path` drops, names a folder.
    elif asked and not (folder := Path(os.path.dirname(asked))).is_dir():  # noqa: PTH120
        raise CommandError(f"There is no folder {folder}.")
    if path.resolve() in database_files(source):
        raise CommandError(f"{path} is part of the database itself. Choose another name.")
    if path.exists():
        raise CommandError(f"{path} already exists. Choose another name, or remove it first.")
    return path
