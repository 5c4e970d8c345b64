"""What players thought of their games."""

from bot.domain.results import Rating
from bot.store.database import Database

_SET = (
    "INSERT INTO ratings (table_id, seat, user_id, {column}) VALUES (?, ?, ?, ?) "
    "ON CONFLICT (table_id, seat) DO UPDATE SET user_id = excluded.user_id, {column} = excluded.{column}"
)


class Ratings:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, table: int) -> list[Rating]:
        query = "SELECT seat, stars, comment FROM ratings WHERE table_id = ? ORDER BY seat"
        return [Rating(*row) for row in await self._database.read(query, table)]

    async def by(self, table: int, seat: int) -> Rating:
        return next((rating for rating in await self.of(table) if rating.seat == seat), Rating(seat, None, None))

    async def rate(self, table: int, seat: int, user: int, stars: int) -> None:
        await self._database.write((_SET.format(column="stars"), (table, seat, user, stars)))

    async def comment(self, table: int, seat: int, user: int, comment: str | None) -> None:
        await self._database.write((_SET.format(column="comment"), (table, seat, user, comment)))
