"""Which servers have the bot, who is in each, and erasing those that have removed it."""

from collections.abc import Collection

from bot.store.database import Queries
from bot.store.documents import to_json

BATCH = 100
"""Tables erased in one transaction, so that live games are not kept waiting."""
_OF_A_SERVER = ("shares", "tallies", "rating_totals", "leaderboard", "members", "daily_deals", "days_off", "variants")
_THESE = "(SELECT value FROM json_each(?))"
# Damaged preferences might have held an opt-out, so they count as one.
LISTED = (
    "present AND NOT EXISTS (SELECT 1 FROM documents WHERE kind = 'preferences' AND id = members.user_id "
    "AND CASE WHEN json_valid(body) THEN json_extract(body, '$.leaderboard') = 0 ELSE 1 END)"
)
"""Which rows of `members` others may be shown."""


class Guilds(Queries):
    async def set_present(self, present: Collection[int], now: float) -> None:
        """Record that the bot is in these servers, and that any other removed it by now."""
        await self._db.write(
            ("INSERT OR IGNORE INTO guilds SELECT value, NULL FROM json_each(?)", (to_json(present),)),
            (f"UPDATE guilds SET removed = NULL WHERE removed NOT NULL AND id IN {_THESE}", (to_json(present),)),
            (f"UPDATE guilds SET removed = ? WHERE removed IS NULL AND id NOT IN {_THESE}", (now, to_json(present))),
        )

    async def oldest_removal(self) -> tuple[int, float] | None:
        """The server that removed the bot longest ago, and the Unix time at which it did."""
        rows = await self._db.read("SELECT id, removed FROM guilds WHERE removed NOT NULL ORDER BY 2 LIMIT 1")
        return rows[0] if rows else None

    async def erase(self, guild: int) -> None:
        while tables := await self._db.column("SELECT id FROM tables WHERE guild_id = ? LIMIT ?", guild, BATCH):
            ids = (to_json(tables),)
            await self._db.write(
                *(
                    (f"DELETE FROM {child} WHERE table_id IN {_THESE}", ids)
                    for child in ("log", "words", "sitters", "results", "ratings", "daily_games")
                ),
                (f"DELETE FROM documents WHERE kind = 'telling' AND id IN {_THESE}", ids),
                (f"DELETE FROM tables WHERE id IN {_THESE}", ids),
            )
        await self._db.write(
            *((f"DELETE FROM {name} WHERE guild_id = ?", (guild,)) for name in _OF_A_SERVER),
            ("DELETE FROM documents WHERE kind IN ('server', 'role_ping') AND id = ?", (guild,)),
            ("DELETE FROM guilds WHERE id = ?", (guild,)),
        )
        await self._db.scrub()


class Members(Queries):
    async def names(self, guild: int) -> dict[int, str]:
        """By user id, unescaped. Those who keep off the leaderboard, or are known to have left, are missing."""
        query = f"SELECT user_id, CAST(name AS BLOB) FROM members WHERE guild_id = ? AND {LISTED}"
        return dict(await self._db.read_texts(query, guild))

    async def unchecked(self, guild: int, since: float) -> set[int]:
        """Who has not been looked up since this Unix time."""
        query = "SELECT user_id FROM members WHERE guild_id = ? AND checked < ?"
        return set(await self._db.column(query, guild, since))

    async def checked(self, guild: int, user: int, name: str | None, now: float) -> None:
        """`name` is None if they have left. Nothing is kept of someone who has no game here."""
        sql = "UPDATE members SET (name, present, checked) = (ifnull(?, name), ?, ?) WHERE (guild_id, user_id) = (?, ?)"
        await self._db.write((sql, (name, name is not None, int(now), guild, user)))
