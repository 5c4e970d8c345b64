"""`freemove backup`: a checked copy of the database, as it stood at one moment."""

import argparse
import asyncio
import os
import tempfile
from datetime import UTC, datetime
from pathlib import Path

from bot.commands import CommandError
from bot.settings import load_settings
from bot.store.database import StoreError
from bot.store.inspection import database_files, inspecting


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
        _back_up(source, destination)
    except (StoreError, OSError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        where = f" to {args.destination}" if args.destination else ""
        raise CommandError(f"{source} was not backed up{where}: {reason}.") from None
    print(destination)


def _choose_file(source: Path, asked: str | None) -> Path:
    path = Path(asked) if asked else source.parent / "backups"
    if not asked:
        path.mkdir(exist_ok=True)
    if path.is_dir():
        path /= f"{source.stem}-{datetime.now(UTC):%Y%m%d-%H%M%S}.db"
    elif asked and asked.endswith(("/", os.sep)):
        raise CommandError(f"There is no folder {path}.")
    if not path.parent.is_dir():
        raise CommandError(f"There is no folder {path.parent}.")
    if path.resolve() in database_files(source):
        raise CommandError(f"{path} is part of the database itself. Choose another name.")
    if path.exists():
        raise CommandError(f"{path} already exists. Choose another name, or remove it first.")
    return path


def _back_up(source: Path, destination: Path) -> None:
    """The destination appears only once the copy is whole, checked and on the disk."""
    with tempfile.TemporaryDirectory(prefix=".unfinished-", dir=destination.parent) as folder:
        copy = Path(folder, "copy.db")
        # It holds every hand, so only its owner may read it.
        copy.touch(mode=0o600)
        asyncio.run(_copy(source, copy))
        with copy.open("r+b") as file:
            os.fsync(file.fileno())
        # Claiming the name fails if something took it meanwhile, which a rename alone would overwrite.
        destination.touch(exist_ok=False)
        copy.replace(destination)


async def _copy(source: Path, copy: Path) -> None:
    async with inspecting(source) as database:
        await database.copy_to(copy)
    async with inspecting(copy) as database:
        if not await database.intact():
            raise StoreError("the copy is damaged; run `freemove doctor`")
