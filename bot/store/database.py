"""The SQLite file: opening, migrating, and one transaction at a time."""

import asyncio
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib.resources import files
from pathlib import Path
from typing import Any

import aiosqlite

Statement = tuple[str, Sequence[Any]]
BUSY_SECONDS = 1


class StoreError(Exception):
    """The database cannot be used. Whatever was being written has not been."""


def migrations() -> list[str]:
    """The scripts in order. A database's version is how many it has run."""
    folder = files("bot.store") / "migrations"
    return [script.read_text("utf-8") for script in sorted(folder.iterdir(), key=lambda script: script.name)]


def check_version(version: int) -> None:
    if version > len(migrations()):
        raise StoreError(
            f"the database is from a newer Freemove (version {version}; this one reads up to "
            f"{len(migrations())}). Upgrade Freemove, or restore a backup"
        )


@contextmanager
def store_errors() -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        raise StoreError(str(error)) from error


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._open: aiosqlite.Connection | None = None
        # Coroutines that share a connection share its transaction, so even readers take turns.
        self._turn = asyncio.Lock()
        self._times_locked_out = 0

    async def open(self) -> None:
        if self._open is not None:
            return
        try:
            with store_errors():
                self.path.parent.mkdir(parents=True, exist_ok=True)
                self._open = await aiosqlite.connect(self.path, isolation_level=None, timeout=BUSY_SECONDS)
                await self._migrate()
        except StoreError:
            await self.close()
            raise

    async def close(self) -> None:
        async with self._turn:
            if self._open is not None:
                connection, self._open = self._open, None
                await connection.close()

    async def read(self, sql: str, *values: Any) -> list[Any]:
        async with self._turn:
            with store_errors():
                return list(await self._connection.execute_fetchall(sql, values))

    async def write(self, *statements: Statement) -> None:
        """Commit all of the statements or none."""
        times_locked_out = self._times_locked_out
        async with self._turn:
            # If each write in the queue waited for the lock in turn, the last would be refused minutes late.
            if self._times_locked_out != times_locked_out:
                raise StoreError("database is locked")
            with store_errors():
                try:
                    await self._commit(statements)
                except sqlite3.OperationalError as error:
                    self._times_locked_out += error.sqlite_errorcode == sqlite3.SQLITE_BUSY
                    raise

    async def _commit(self, statements: Sequence[Statement]) -> None:
        if len(statements) > 1:
            statements = (("BEGIN IMMEDIATE", ()), *statements, ("COMMIT", ()))
        try:
            for sql, values in statements:
                await self._connection.execute_fetchall(sql, values)
        except BaseException:
            await self._connection.rollback()
            raise

    async def scrub(self) -> None:
        """The write-ahead log still holds what was erased. If it cannot be emptied now, it is overwritten in time."""
        with suppress(StoreError):
            await self.read("PRAGMA wal_checkpoint(TRUNCATE)")

    @property
    def _connection(self) -> aiosqlite.Connection:
        if self._open is None:
            raise StoreError("the database is closed")
        return self._open

    async def _migrate(self) -> None:
        [(version,)] = await self.read("PRAGMA user_version")
        check_version(version)
        # FULL keeps a confirmed move through a power cut; secure_delete overwrites struck words.
        await self._connection.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
        )
        for number, script in enumerate(migrations()[version:], version + 1):
            await self._connection.executescript(f"BEGIN; {script}; PRAGMA user_version = {number}; COMMIT;")
