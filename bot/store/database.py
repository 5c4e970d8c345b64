"""The SQLite file: opening, migrating, and one transaction at a time."""

import asyncio
import secrets
import sqlite3
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from functools import partial
from importlib.resources import files
from itertools import chain
from pathlib import Path
from typing import Any, Self

import aiosqlite

Statement = tuple[str, Sequence[Any]]
BUSY_SECONDS = 1
SCRUB_RETRY_SECONDS = 10
_MIGRATIONS = ("001_tables.sql", "002_game_night.sql", "003_every_week.sql")
"""Listed, since a folder that was unzipped over an older one can hold other files."""


class StoreError(Exception):
    """The database cannot be used. Whatever was being written has not been."""


def migrations() -> list[str]:
    """The scripts in order. A database's version is how many it has run."""
    return [(files("bot.store") / "migrations" / name).read_text("utf-8") for name in _MIGRATIONS]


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


class _JobRunner(sqlite3.Connection):
    """aiosqlite has no public way to run a function on its thread, so jobs travel as parameters of no statement."""

    def executemany(self, sql: str, parameters: Iterable[Any], /) -> sqlite3.Cursor:
        if sql:
            return super().executemany(sql, parameters)
        for job in parameters:
            job(self)
        return self.cursor()


class Connection(aiosqlite.Connection):
    """Its thread does one job at a time, in the order asked."""

    @classmethod
    async def to(cls, address: Path | str, **options: Any) -> Self:
        connection = cls(partial(sqlite3.connect, address, isolation_level=None, factory=_JobRunner, **options), 64)
        await connection
        # sqlite3's own error for text that is not UTF-8 quotes it, and passes for a fault of the whole database.
        connection.text_factory = bytes.decode
        return connection

    async def do(self, job: Callable[[sqlite3.Connection], None]) -> None:
        """Run a whole transaction in one trip to the thread. A trip for each statement would hold up every table."""
        await self.executemany("", [job])


@dataclass
class _Write:
    statements: Sequence[Statement]
    error: Exception | None = None


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._open: Connection | None = None
        self._writes: deque[_Write] = deque()
        self._erasures = 0
        self._scrub_retry: asyncio.TimerHandle | None = None
        self._scrubbing: asyncio.Task[None] | None = None

    async def open(self) -> None:
        if self._open is not None:
            return
        try:
            with store_errors():
                self.path.parent.mkdir(parents=True, exist_ok=True)
                self._open = await Connection.to(self.path, timeout=BUSY_SECONDS)
                await self._migrate()
            # The last run may have stopped between an erasure and its scrub.
            await self.scrub()
        except StoreError:
            await self.close()
            raise

    async def close(self) -> None:
        """Whatever has been asked for is done first."""
        if self._scrub_retry:
            self._scrub_retry.cancel()
        if self._open is not None:
            connection, self._open = self._open, None
            await connection.close()

    async def read(self, sql: str, *values: Any) -> list[Any]:
        with store_errors():
            return list(await self._connection.execute_fetchall(sql, values))

    async def column(self, sql: str, *values: Any) -> list[Any]:
        return [value for (value,) in await self.read(sql, *values)]

    async def number(self, sql: str, *values: Any) -> int:
        [number] = await self.column(sql, *values)
        return int(number)

    async def read_texts(self, sql: str, *values: Any) -> list[Any]:
        """For typed text. Select it `CAST(... AS BLOB)`, and a damaged byte costs one character, not the query."""
        rows = await self.read(sql, *values)
        return [tuple(x.decode(errors="replace") if isinstance(x, bytes) else x for x in row) for row in rows]

    async def version(self) -> int:
        return await self.number("PRAGMA user_version")

    async def write(self, *statements: Statement) -> None:
        """Commit all of the statements or none.

        Writes that queue up share a commit, so a slow disk or a lock costs each of them one wait, not one for each.
        """
        connection = self._connection
        self._writes.append(write := _Write(statements))
        with store_errors():
            await connection.do(lambda raw: _commit(raw, [self._writes.popleft() for _ in range(len(self._writes))]))
            if write.error:
                raise write.error

    async def scrub(self) -> None:
        """Empty the write-ahead log, which still holds what was erased: now, or soon after its last reader goes."""
        if self._erasures or self._open is None:
            return
        try:
            await self._open.do(_empty_log)
        except sqlite3.Error:
            if self._open and not self._scrub_retry:
                self._scrub_retry = asyncio.get_running_loop().call_later(SCRUB_RETRY_SECONDS, self._scrub_again)

    def _scrub_again(self) -> None:
        self._scrub_retry, self._scrubbing = None, asyncio.create_task(self.scrub())

    @asynccontextmanager
    async def erasing(self) -> AsyncIterator[None]:
        """For an erasure of many writes: every scrub that is asked for meanwhile becomes one, at the end."""
        self._erasures += 1
        try:
            yield
        finally:
            self._erasures -= 1
            await self.scrub()

    @property
    def _connection(self) -> Connection:
        if self._open is None:
            raise StoreError("the database is closed")
        return self._open

    async def _migrate(self) -> None:
        check_version(version := await self.version())
        # FULL, with fullfsync on macOS, keeps a confirmed move through a power cut.
        # secure_delete overwrites struck words.
        await self._connection.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
            "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
        )
        if not version:
            # This tells one database's backups from another's.
            await self.read(f"PRAGMA application_id = {secrets.randbits(31)}")
        for number, script in enumerate(migrations()[version:], version + 1):
            await self._connection.executescript(f"BEGIN; {script}; PRAGMA user_version = {number}; COMMIT;")


class Queries:
    """What each part of the store is built on."""

    def __init__(self, database: Database) -> None:
        self._db = database


def _commit(connection: sqlite3.Connection, writes: Sequence[_Write]) -> None:
    try:
        with connection:
            for sql, values in chain.from_iterable(write.statements for write in writes):
                if not connection.in_transaction:
                    connection.execute("BEGIN IMMEDIATE")
                connection.execute(sql, values)
    except Exception as error:
        locked = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY
        for write in writes:
            if locked or len(writes) == 1:
                write.error = error
            else:
                # One write's fault must not spoil the others.
                _commit(connection, [write])


def _empty_log(connection: sqlite3.Connection) -> None:
    # Waiting for a reader, such as a backup, would hold up every write behind this job.
    connection.execute("PRAGMA busy_timeout = 0")
    try:
        [(blocked, _, _)] = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    finally:
        connection.execute(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000}")
    if blocked:
        raise sqlite3.OperationalError("the write-ahead log is being read")
