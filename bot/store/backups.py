"""Checked copies of the database: making one, putting one back, and keeping them no longer than /privacy says."""

import asyncio
import filecmp
import glob
import logging
import os
import re
import shutil
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from bot.store.database import Database, StoreError, check_version, migrations, store_errors
from bot.store.inspection import database_files, inspecting

log = logging.getLogger(__name__)
STAMP = "%Y%m%d-%H%M%S"
CHECK_SECONDS, RETRY_SECONDS = 60, 600
"""Looking often, rather than sleeping for a day, copes with a suspended computer and a corrected clock."""
DAY = timedelta(days=1, seconds=-2 * CHECK_SECONDS)
"""A little short, so that a copy is gone by the end of its last day."""
UNFINISHED = ".unfinished-"


class Copy(NamedTuple):
    file: Path
    kind: str
    """`daily`, `upgrade` (from before a migration), `replaced` (by a restore), or empty for the operator's own."""
    made: datetime
    identity: int | None
    """Which database it is a copy of, if it can be read."""


def backup_folder(database: Path) -> Path:
    return database.parent / "backups"


def backup_path(database: Path, now: datetime, *kind: str) -> Path:
    return backup_folder(database) / "-".join((database.stem, *kind, f"{now:{STAMP}}.db"))


async def back_up(database: Path, destination: Path) -> None:
    """The destination appears only once the copy is whole, checked and on the disk."""
    async with _checked_copy(database, destination.parent) as copy:
        _claim(copy, destination)


async def restore(backup: Path, database: Path) -> Path | None:
    """Replace a database that nothing is using. Returns the folder that its old files were moved to, if it had any."""
    check_version(await _version(backup))
    real, *_ = files = database_files(database)
    async with _checked_copy(backup, real.parent) as copy:
        aside = None
        # SQLite would apply a write-ahead log that was left behind to the restored file.
        for file in filter(Path.exists, files):
            aside = aside or Path(tempfile.mkdtemp(prefix=f"replaced-{datetime.now(UTC):{STAMP}}-", dir=real.parent))
            file.rename(aside / file.name)
        _claim(copy, real)
    return aside


async def refuse_if_lost(database: Path) -> None:
    """Starting would hide the loss behind a new, empty database."""
    backups = [copy for copy in await _copies(database) if copy.kind != "replaced"]
    if backups and await _identity(database) is None:
        newest = next((copy for copy in backups if copy.identity is not None), backups[0])
        raise StoreError(
            f"it is missing, empty or unreadable, but has backups. To restore the newest, run `freemove restore "
            f'"{newest.file}"`. To begin afresh, move or rename the folder {backup_folder(database)}'
        )


async def open_safely(database: Database) -> None:
    """Opening creates or migrates the file, so first see that nothing is lost by that."""
    path = database.path
    await refuse_if_lost(path)
    with store_errors():
        if path.is_file() and 0 < await _version(path) < len(migrations()):
            async with _checked_copy(path, backup_folder(path)) as copy:
                # A migration that fails at every restart must not fill the disk.
                if not any(filecmp.cmp(copy, each.file) for each in await _copies(path) if each.kind == "upgrade"):
                    _claim(copy, backup_path(path, datetime.now(UTC), "upgrade"))
    # It will hold every hand. SQLite gives its other files the same mode, and explains any failure.
    with suppress(OSError):
        path.touch(mode=0o600, exist_ok=False)
    await database.open()


async def back_up_if_due(database: Path, keep: int, now: datetime) -> None:
    """Make today's backup, unless `keep` is 0, and delete what has been kept for long enough."""
    for folder in (database_files(database)[0].parent, backup_folder(database)):
        _remove_unfinished(folder)
    try:
        dailies = [copy for copy in await _own_copies(database) if copy.kind == "daily" and copy.identity is not None]
        if keep and not any(timedelta(0) <= now - copy.made < DAY for copy in dailies):
            await back_up(database, backup_path(database, now, "daily"))
    finally:
        await _delete_expired(database, keep, now)


async def keep_daily_backups(database: Path, keep: int) -> None:
    """Runs until cancelled."""
    while True:
        try:
            await back_up_if_due(database, keep, datetime.now(UTC))
            await asyncio.sleep(CHECK_SECONDS)
        except (StoreError, OSError) as error:
            log.warning("The daily backup failed, and will be tried again: %s", error)
            await asyncio.sleep(RETRY_SECONDS)


async def _delete_expired(database: Path, keep: int, now: datetime) -> None:
    # One may be dated in the future, by a clock that has since been put right.
    copies = sorted(await _own_copies(database), key=lambda copy: abs(now - copy.made))
    surplus = [copy for copy in copies if copy.kind == "daily"][keep:]
    expired = [copy for copy in copies if copy in surplus or now - copy.made >= max(keep, 1) * DAY]
    # With backups off, those from before are the operator's. The one that a migration needed gets a day.
    expired = [copy for copy in expired if keep or copy.kind == "upgrade"]
    if expired and not await _intact(database):
        # The newest sound backup is then the only good copy, however old.
        spared = await anext((copy for copy in copies if copy.kind != "replaced" and await _intact(copy.file)), None)
        expired = [copy for copy in expired if spared and copy != spared]
    for copy in expired:
        if copy.kind == "replaced":
            shutil.rmtree(copy.file.parent)
        else:
            copy.file.unlink()


async def _own_copies(database: Path) -> list[Copy]:
    """Those that the bot made of this database. If that cannot be read, it is taken for the one last copied."""
    copies = [copy for copy in await _copies(database) if copy.kind]
    identities = (await _identity(database), *(copy.identity for copy in copies))
    ours = next((identity for identity in identities if identity is not None), None)
    return [copy for copy in copies if copy.identity in (ours, None)]


async def _copies(database: Path) -> list[Copy]:
    """Newest first. Only files with the names that Freemove gives, so that nothing else is ever deleted."""
    real, stamp = database_files(database)[0], r"(\d{8}-\d{6})"
    backup = re.compile(rf"{re.escape(database.stem)}-(?:(daily|upgrade)-)?{stamp}\.db")
    named = {file: backup.fullmatch(file.name) for file in backup_folder(database).glob("*.db")}
    # Any of its files may be all that was there to replace.
    for file in real.parent.glob(f"replaced-*/{glob.escape(real.name)}*"):
        named[file.with_name(real.name)] = re.match(f"(replaced)-{stamp}-", file.parent.name)
    copies = []
    for file, name in named.items():
        with suppress(ValueError):
            if name and (made := datetime.strptime(name[2], STAMP).replace(tzinfo=UTC)):
                copies.append(Copy(file, name[1] or "", made, await _identity(file)))
    return sorted(copies, key=lambda copy: copy.made, reverse=True)


async def _version(path: Path) -> int:
    async with inspecting(path) as database:
        return await database.version()


async def _identity(path: Path) -> int | None:
    with suppress(StoreError):
        async with inspecting(path) as database:
            return await database.identity()
    return None


async def _intact(path: Path) -> bool:
    with suppress(StoreError):
        async with inspecting(path) as database:
            return await database.identity() is not None and await database.intact()
    return False


@asynccontextmanager
async def _checked_copy(source: Path, folder: Path) -> AsyncIterator[Path]:
    await asyncio.to_thread(folder.mkdir, exist_ok=True)
    _remove_unfinished(folder)
    with tempfile.TemporaryDirectory(prefix=UNFINISHED, dir=folder, ignore_cleanup_errors=True) as scratch:
        copy = Path(scratch, "copy.db")
        async with inspecting(source) as database:
            await database.copy_to(copy)
        if not await _intact(copy):
            raise StoreError("it is damaged, or is not a Freemove database")
        await asyncio.to_thread(_secure, copy)
        yield copy


def _remove_unfinished(folder: Path) -> None:
    """What a killed backup or restore left. One that was begun within the hour may still be under way."""
    for scratch in folder.glob(f"{UNFINISHED}*"):
        with suppress(OSError):
            if abs(time.time() - scratch.stat().st_mtime) > 3600:
                shutil.rmtree(scratch)


def _secure(path: Path) -> None:
    """It holds every hand, so only its owner may read it."""
    path.chmod(0o600)
    with path.open("r+b") as file:
        os.fsync(file.fileno())


def _claim(copy: Path, destination: Path) -> None:
    # Creating the name fails if something took it meanwhile, which a rename alone would overwrite.
    destination.touch(exist_ok=False)
    copy.replace(destination)
