"""What players thought of their games."""

from collections.abc import Callable

from bot.domain.results import Rating
from bot.store.database import Queries

_SET = (
    "INSERT INTO ratings (table_id, seat, user_id, {column}) VALUES (?, ?, ?, ?) "
    "ON CONFLICT (table_id, seat) DO UPDATE SET user_id = excluded.user_id, {column} = excluded.{column}"
)
_COUNT = (
    "INSERT INTO rating_totals SELECT guild_id, game, variant, kind, stars, ? "
    "FROM ratings JOIN result_keys USING (table_id) WHERE table_id = ? AND seat = ? AND stars NOT NULL "
    "ON CONFLICT (guild_id, game, variant, kind, stars) DO UPDATE SET given = given + excluded.given"
)


class Ratings(Queries):
    async def of(self, table: int) -> list[Rating]:
        query = "SELECT seat, stars, CAST(comment AS BLOB) FROM ratings WHERE table_id = ? ORDER BY seat"
        return [Rating(*row) for row in await self._db.read_texts(query, table)]

    async def by(self, table: int, seat: int) -> Rating:
        return next((rating for rating in await self.of(table) if rating.seat == seat), Rating(seat, None, None))

    async def rate(self, table: int, seat: int, user: int, stars: int) -> None:
        await self._db.write(
            (_COUNT, (-1, table, seat)),
            (_SET.format(column="stars"), (table, seat, user, stars)),
            (_COUNT, (1, table, seat)),
            ("DELETE FROM rating_totals WHERE NOT given", ()),
        )

    async def comment(self, table: int, seat: int, user: int, comment: str | None) -> None:
        await self._db.write((_SET.format(column="comment"), (table, seat, user, comment)))

    async def redact(self, table: int, redact: Callable[[str], str]) -> None:
        """Rewrite a game's comments."""
        for rating in await self.of(table):
            if rating.comment and (redacted := redact(rating.comment)) != rating.comment:
                change = "UPDATE ratings SET comment = ? WHERE table_id = ? AND seat = ? AND comment NOT NULL"
                await self._db.write((change, (redacted, table, rating.seat)))
