"""Small typed documents, each found by one id."""

import logging
from typing import Generic, TypeVar

import msgspec

from bot.store.database import Database, Queries

log = logging.getLogger(__name__)
T = TypeVar("T")
_MOST_CACHED = 10_000


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def from_json(body: bytes | str, shape: type[T]) -> T | None:
    """None if it is damaged. Select the column `CAST(... AS BLOB)`, or one bad byte fails the whole query."""
    try:
        return msgspec.json.decode(body, type=shape)
    except (ValueError, RecursionError):
        # The error's message may quote the content, so it goes no further.
        return None


class Documents(Queries, Generic[T]):
    """The documents of one kind. A missing or damaged one reads as its type's defaults, until it is next saved."""

    def __init__(self, database: Database, kind: str, shape: type[T], cached: bool = False) -> None:
        """`cached` is for a frozen type that every tap reads. Queries finish in order, so no read outlasts a write."""
        super().__init__(database)
        self.kind, self._shape, self._cached = kind, shape, cached
        self._cache: dict[int, T] = {}
        self._reported: set[int] = set()

    async def get(self, key: int = 0) -> T:
        if key in self._cache:
            return self._cache[key]
        value, _damaged = await self.read(key)
        if len(self._cache) >= _MOST_CACHED:
            self._cache.clear()
        if self._cached:
            self._cache[key] = value
        return value

    async def read(self, key: int = 0) -> tuple[T, bool]:
        """The document, and whether the stored one is damaged."""
        rows = await self._db.read("SELECT CAST(body AS BLOB) FROM documents WHERE kind = ? AND id = ?", self.kind, key)
        if not rows:
            return self._shape(), False
        if (value := from_json(rows[0][0], self._shape)) is not None:
            return value, False
        if key not in self._reported:
            self._reported.add(key)
            log.warning("The %s document %s is damaged; its defaults are used instead", self.kind, key)
        return self._shape(), True

    async def put(self, key: int, value: T) -> None:
        await self._db.write(("REPLACE INTO documents VALUES (?, ?, ?)", (self.kind, key, to_json(value))))
        self._cache.pop(key, None)

    async def delete(self, key: int) -> None:
        await self._db.write(("DELETE FROM documents WHERE kind = ? AND id = ?", (self.kind, key)))
        self._cache.pop(key, None)

    async def damaged(self) -> list[int]:
        rows = await self._db.read("SELECT id, CAST(body AS BLOB) FROM documents WHERE kind = ?", self.kind)
        return [key for key, body in rows if from_json(body, self._shape) is None]
