"""Small typed documents, each found by one id."""

from typing import Generic, TypeVar

import msgspec

from bot.store.database import Database

T = TypeVar("T")


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


class Documents(Generic[T]):
    """The documents of one kind. A missing one reads as its type's defaults."""

    def __init__(self, database: Database, kind: str, shape: type[T]) -> None:
        self._database, self._kind, self._shape = database, kind, shape

    async def get(self, key: int = 0) -> T:
        rows = await self._database.read("SELECT body FROM documents WHERE kind = ? AND id = ?", self._kind, key)
        return msgspec.json.decode(rows[0][0], type=self._shape) if rows else self._shape()

    async def put(self, key: int, value: T) -> None:
        await self._database.write(("REPLACE INTO documents VALUES (?, ?, ?)", (self._kind, key, to_json(value))))

    async def delete(self, key: int) -> None:
        await self._database.write(("DELETE FROM documents WHERE kind = ? AND id = ?", (self._kind, key)))
