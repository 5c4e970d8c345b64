"""The daily patient: each server's deal, and who has played it. Times are Unix times."""

import hashlib

from bot.domain.results import DailyGame, DailyScore, Deal, Result
from bot.domain.tables import TableState
from bot.store.database import Queries, Statement
from bot.store.documents import from_json
from bot.store.guilds import LISTED


def starting(state: TableState, seed: str) -> list[Statement]:
    """The statements that use up its player's try, to commit with the new table."""
    guild, day, user = state.guild, state.daily, state.host
    ends = "SELECT ends FROM daily_deals WHERE guild_id = ?2 AND day = ?3"
    return [
        ("INSERT INTO daily_tries VALUES (?, ?, ?)", (guild, day, _user_hash(seed, user))),
        (f"INSERT INTO daily_games VALUES (?, ?, ?, ?, 0, ({ends}))", (user, guild, day, state.id)),
    ]


class Dailies(Queries):
    async def deal(self, guild: int, now: float) -> Deal | None:
        """The deal of the day that is under way, if it has been drawn."""
        rows = await self._db.read(
            "SELECT day, seed, ends FROM daily_deals WHERE guild_id = ? AND ends > ? ORDER BY day DESC", guild, now
        )
        return Deal(*rows[0]) if rows else None

    async def put(self, guild: int, deal: Deal) -> Deal:
        """Returns the deal as stored: if its day has one already, only the end changes."""
        key = (guild, deal.day)
        await self._db.write(
            (
                "INSERT INTO daily_deals VALUES (?, ?, ?, ?4) ON CONFLICT (guild_id, day) DO UPDATE SET ends = ?4",
                (*key, deal.seed, deal.ends),
            ),
            ("UPDATE daily_games SET until = ? WHERE guild_id = ? AND day = ?", (deal.ends, *key)),
        )
        [seed] = await self._db.column("SELECT seed FROM daily_deals WHERE guild_id = ? AND day = ?", *key)
        return Deal(deal.day, seed, deal.ends)

    async def tried(self, guild: int, deal: Deal, user: int) -> bool:
        """True even of someone who has since been forgotten."""
        query = "SELECT 1 FROM daily_tries WHERE guild_id = ? AND day = ? AND user_hash = ?"
        return bool(await self._db.read(query, guild, deal.day, _user_hash(deal.seed, user)))

    async def games(self, guild: int, user: int) -> list[DailyGame]:
        """The newest first."""
        rows = await self._db.read(
            "SELECT day, table_id, results.id NOT NULL, shared, until FROM daily_games "
            "LEFT JOIN results USING (table_id) WHERE user_id = ? AND daily_games.guild_id = ? ORDER BY day DESC",
            user,
            guild,
        )
        return [DailyGame(day, table, bool(over), bool(shared), until) for day, table, over, shared, until in rows]

    async def keep_open(self, table: int, now: float, seconds: int) -> bool:
        """Let a game be played for at least this much longer. False if it is too late."""
        change = "UPDATE daily_games SET until = ?3 WHERE table_id = ?1 AND until > ?2 AND until < ?3"
        await self._db.write((change, (table, now, int(now) + seconds)))
        return bool(await self._db.read("SELECT 1 FROM daily_games WHERE table_id = ? AND until > ?", table, now))

    async def sealed(self, guild: int, now: float) -> set[int]:
        """The days whose deal someone may still play, so that no game of it may be given out."""
        query = (
            "SELECT day FROM daily_deals WHERE guild_id = ?1 AND ends > ?2 UNION SELECT day FROM daily_games AS d "
            "WHERE guild_id = ?1 AND until > ?2 AND NOT EXISTS (SELECT 1 FROM results WHERE table_id = d.table_id)"
        )
        return set(await self._db.column(query, guild, now))

    async def scores(self, guild: int, day: int) -> list[DailyScore]:
        """Of the games that were finished, the best first and then the earliest."""
        rows = await self._db.read_texts(
            f"SELECT user_id, CASE WHEN {LISTED} THEN CAST(name AS BLOB) END, CAST(result AS BLOB) FROM daily_games "
            "JOIN members USING (guild_id, user_id) JOIN results USING (guild_id, table_id) "
            "WHERE guild_id = ? AND day = ? ORDER BY results.id",
            guild,
            day,
        )
        scores = [
            DailyScore(bool(result.winners), result.scores[0], user, name)
            for user, name, stored in rows
            if (result := from_json(stored, Result))
        ]
        return sorted(scores, key=lambda each: each.merit, reverse=True)

    async def set_shared(self, table: int) -> None:
        await self._db.write(("UPDATE daily_games SET shared = 1 WHERE table_id = ?", (table,)))

    async def last_played(self) -> dict[int, int]:
        """By server, the latest day on which someone began a game."""
        return dict(await self._db.read("SELECT guild_id, max(day) FROM daily_games GROUP BY 1"))

    async def add_days_off(self, guild: int, first: int, last: int) -> None:
        await self._db.write(("REPLACE INTO days_off VALUES (?, ?, ?)", (guild, first, last)))

    async def days_off(self, guild: int) -> set[int]:
        rows = await self._db.read("SELECT first, last FROM days_off WHERE guild_id = ?", guild)
        return {day for first, last in rows for day in range(first, last + 1)}

    async def expire(self, now: float) -> float | None:
        """Delete past days' seeds, and with them the record of who tried them. Returns when the next day ends."""
        while (ends := (await self._db.column("SELECT min(ends) FROM daily_deals"))[0]) and ends <= now:
            await self._db.write(("DELETE FROM daily_deals WHERE ends <= ?", (now,)))
            await self._db.scrub()
        return float(ends) if ends else None


def _user_hash(seed: str, user: int) -> str:
    return hashlib.sha256(f"{seed} {user}".encode()).hexdigest()
