"""The daily patient: each server's deal, and who has played it."""

import hashlib
import secrets

from bot.domain.results import DailyGame
from bot.domain.tables import TableState
from bot.store.database import Database, Statement


def starting(state: TableState, seed: str) -> list[Statement]:
    """The statements that use up its player's try, to commit with the new table."""
    guild, day, user = state.guild, state.daily, state.host
    return [
        ("INSERT INTO daily_tries VALUES (?, ?, ?)", (guild, day, _user_hash(seed, user))),
        ("INSERT INTO daily_games VALUES (?, ?, ?, ?, 0)", (user, guild, day, state.id)),
    ]


class Dailies:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def seed(self, guild: int, day: int) -> str:
        """Drawn at random when it is first asked for."""
        await self._database.write(
            ("INSERT OR IGNORE INTO daily_deals VALUES (?, ?, ?)", (guild, day, secrets.token_hex(16)))
        )
        [(seed,)] = await self._database.read("SELECT seed FROM daily_deals WHERE guild_id = ? AND day = ?", guild, day)
        return str(seed)

    async def tried(self, guild: int, day: int, user: int) -> bool:
        """True even of someone who has since been forgotten."""
        mark = _user_hash(await self.seed(guild, day), user)
        return bool(
            await self._database.read(
                "SELECT 1 FROM daily_tries WHERE guild_id = ? AND day = ? AND user_hash = ?", guild, day, mark
            )
        )

    async def games(self, guild: int, user: int) -> list[DailyGame]:
        """The newest first."""
        rows = await self._database.read(
            "SELECT day, table_id, results.id NOT NULL, shared FROM daily_games LEFT JOIN results USING (table_id) "
            "WHERE user_id = ? AND daily_games.guild_id = ? ORDER BY day DESC",
            user,
            guild,
        )
        return [DailyGame(day, table, bool(finished), bool(shared)) for day, table, finished, shared in rows]

    async def set_shared(self, table: int) -> None:
        await self._database.write(("UPDATE daily_games SET shared = 1 WHERE table_id = ?", (table,)))

    async def expire(self, today: int) -> None:
        """Delete earlier days' seeds, and with them the record of who tried them."""
        if await self._database.read("SELECT 1 FROM daily_deals WHERE day < ? LIMIT 1", today):
            await self._database.write(("DELETE FROM daily_deals WHERE day < ?", (today,)))
            await self._database.scrub()


def _user_hash(seed: str, user: int) -> str:
    return hashlib.sha256(f"{seed} {user}".encode()).hexdigest()
