"""Looking at a database from outside the bot, which may be using it."""

import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from urllib.parse import quote

from bot.store.database import Connection, Database, StoreError, store_errors


class Inspection(Database):
    """Neither creates nor migrates the file, and never holds up the bot's writes."""

    async def open(self) -> None:
        with store_errors():
            if not self.path.is_file():
                raise StoreError("there is no such file")
            address = f"file:{quote(bytes(self.path), safe='')}?{_traceless_mode(self.path)}"
            self._open = await Connection.to(address, uri=True)

    async def hold_still(self) -> None:
        """From here on, read one moment's data, whatever the bot writes."""
        await self.read("BEGIN")

    async def identity(self) -> int | None:
        """The number that a database is given when it is made and that its copies share. None if it is not ours."""
        rows = await self.read("SELECT application_id FROM pragma_application_id, sqlite_master WHERE name = 'sitters'")
        return int(rows[0][0]) if rows else None

    async def intact(self) -> bool:
        return await self.read("PRAGMA integrity_check(1)") == [("ok",)]

    async def copy_to(self, new_file: Path) -> None:
        """Write one moment's data as a single compact file."""
        await self.read("VACUUM INTO ?", str(new_file))


@asynccontextmanager
async def inspecting(path: Path) -> AsyncIterator[Inspection]:
    database = Inspection(path)
    await database.open()
    try:
        yield database
    finally:
        await database.close()


def database_files(path: Path) -> tuple[Path, Path, Path]:
    """The database, its write-ahead log and the log's index. The last two come and go."""
    real = path.resolve()
    return real, Path(f"{real}-wal"), Path(f"{real}-shm")


def lock_file(path: Path) -> Path:
    return Path(f"{path.resolve()}.lock")


def _traceless_mode(path: Path) -> str:
    """Even a reader makes a write-ahead log, which only a writer clears away; but a writer would fold an old one in."""
    file, log, _ = database_files(path)
    if log.exists():
        return "mode=ro"
    return "mode=rw" if os.access(file, os.W_OK) and os.access(file.parent, os.W_OK) else "immutable=1"
