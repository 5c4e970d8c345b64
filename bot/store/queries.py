"""What each part of the store is built on."""

from typing import Any

from bot.store.database import Database


class Queries:
    def __init__(self, database: Database) -> None:
        self._db = database

    async def _read_texts(self, sql: str, *values: Any) -> list[Any]:
        """For typed text. Select it `CAST(... AS BLOB)`, and a damaged byte costs one character, not the query."""
        rows = await self._db.read(sql, *values)
        return [tuple(x.decode(errors="replace") if isinstance(x, bytes) else x for x in row) for row in rows]
