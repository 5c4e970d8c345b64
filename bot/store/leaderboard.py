"""Who has won most in each server, in games that two people or more played."""

from bot.domain.results import Place
from bot.store.database import Database

# Damaged preferences might have held an opt-out, so they count as one.
_OPTED_OUT = (
    "EXISTS (SELECT 1 FROM documents WHERE kind = 'preferences' AND id = user_id "
    "AND CASE WHEN json_valid(body) THEN json_extract(body, '$.leaderboard') = 0 ELSE 1 END)"
)


class Leaderboard:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def places(self, guild: int, game: str, top: int, user: int) -> list[Place]:
        """The first few, and this user wherever they stand. Those who have opted out take no place."""
        rows = await self._database.read(
            "SELECT place, user_id, wins, games FROM ("
            "  SELECT *, rank() OVER (ORDER BY wins DESC, games) AS place,"
            "  row_number() OVER (ORDER BY wins DESC, games, user_id) AS line FROM leaderboard"
            f"  WHERE guild_id = ? AND game = ? AND wins AND NOT {_OPTED_OUT}"
            ") WHERE line <= ? OR user_id = ? ORDER BY line",
            guild,
            game,
            top,
            user,
        )
        return [Place(*row) for row in rows]
