"""Checked copies of the database: making one, keeping a daily series, and putting one back."""

import asyncio
import logging
import os
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from bot.store.database import StoreError, check_version
from bot.store.inspection import database_files, inspecting

log = logging.getLogger(__name__)
STAMP = "%Y%m%d-%H%M%S"
CHECK_SECONDS = 600
"""Looking often, rather than sleeping for a day, copes with a computer that is suspended."""


def backup_folder(database: Path) -> Path:
    return database.parent / "backups"


async def back_up(database: Path, destination: Path) -> None:
    """The destination appears only once the copy is whole, checked and on the disk."""
    async with _checked_copy(database, destination.parent) as copy:
        _claim(copy, destination)


async def restore(backup: Path, database: Path) -> Path | None:
    """Replace a database that nothing is using. Returns the folder that its old files were moved to, if it had any."""
    async with inspecting(backup) as source:
        check_version(await source.version())
        if not await source.read("SELECT 1 FROM sqlite_master WHERE name = 'sitters'"):
            raise StoreError("it is not a Freemove database")
    real, *_ = files = database_files(database)
    async with _checked_copy(backup, real.parent) as copy:
        # SQLite would apply a write-ahead log that was left behind to the restored file.
        aside = _move_aside([file for file in files if file.exists()], real.parent)
        _claim(copy, real)
    return aside


async def back_up_if_due(database: Path, keep: int, now: datetime) -> None:
    """Make today's backup. Old ones go by age as well as number, so erased data lasts no longer than promised."""
    folder, name = backup_folder(database), f"{database.stem.replace('%', '%%')}-daily-{STAMP}.db"
    folder.mkdir(exist_ok=True)
    made = _times_made(folder, name)
    if any(timedelta(0) <= now - when < timedelta(days=1) for when in made.values()):
        return
    # One may be dated in the future, by a clock that has since been put right.
    newest_first = sorted(made, key=lambda path: abs(now - made[path]))
    expired = [path for n, path in enumerate(newest_first, 1) if n >= keep or now - made[path] >= timedelta(days=keep)]
    # They go even if the new one fails, but for the newest: it may be the last good copy of a damaged database.
    for path in set(expired) - set(newest_first[:1]):
        path.unlink()
    await back_up(database, folder / now.strftime(name))
    for path in expired:
        path.unlink(missing_ok=True)


async def keep_daily_backups(database: Path, keep: int) -> None:
    """Runs until cancelled, unless `keep` is 0."""
    while keep:
        try:
            await back_up_if_due(database, keep, datetime.now(UTC))
        except (StoreError, OSError) as error:
            log.warning("The daily backup failed, and will be tried again: %s", error)
        await asyncio.sleep(CHECK_SECONDS)


@asynccontextmanager
async def _checked_copy(source: Path, folder: Path) -> AsyncIterator[Path]:
    with tempfile.TemporaryDirectory(prefix=".unfinished-", dir=folder) as scratch:
        copy = Path(scratch, "copy.db")
        # It holds every hand, so only its owner may read it.
        await asyncio.to_thread(copy.touch, mode=0o600)
        async with inspecting(source) as database:
            await database.copy_to(copy)
        async with inspecting(copy) as database:
            if not await database.intact():
                raise StoreError("the copy is damaged; run `freemove doctor`")
        await asyncio.to_thread(_flush, copy)
        yield copy


def _flush(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file.fileno())


def _claim(copy: Path, destination: Path) -> None:
    # Creating the name fails if something took it meanwhile, which a rename alone would overwrite.
    destination.touch(exist_ok=False)
    copy.replace(destination)


def _move_aside(files: list[Path], parent: Path) -> Path | None:
    if not files:
        return None
    aside = Path(tempfile.mkdtemp(prefix=f"replaced-{datetime.now(UTC):{STAMP}}-", dir=parent))
    for file in files:
        file.rename(aside / file.name)
    return aside


def _times_made(folder: Path, name: str) -> dict[Path, datetime]:
    """Only files named as daily backups, so that nothing else in the folder is ever deleted."""
    made = {}
    for path in folder.iterdir():
        with suppress(ValueError):
            made[path] = datetime.strptime(path.name, name).replace(tzinfo=UTC)
    return made
