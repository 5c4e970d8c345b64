"""Which servers have the bot, and erasing those that no longer do."""

from collections.abc import Collection

from bot.store.documents import to_json
from bot.store.queries import Queries

BATCH = 100
"""Tables erased in one transaction, so that live games are not kept waiting."""
_OF_A_SERVER = ("shares", "tallies", "rating_totals", "leaderboard", "members", "daily_deals", "days_off", "variants")
_LISTED = "(SELECT value FROM json_each(?))"


class Guilds(Queries):
    async def set_present(self, present: Collection[int], now: float) -> None:
        """Record that the bot is in these servers, and that any other removed it by now."""
        await self._db.write(
            ("INSERT OR IGNORE INTO guilds SELECT value, NULL FROM json_each(?)", (to_json(present),)),
            (f"UPDATE guilds SET removed = NULL WHERE removed NOT NULL AND id IN {_LISTED}", (to_json(present),)),
            (f"UPDATE guilds SET removed = ? WHERE removed IS NULL AND id NOT IN {_LISTED}", (now, to_json(present))),
        )

    async def oldest_removal(self) -> tuple[int, float] | None:
        """The server that removed the bot longest ago, and the Unix time at which it did."""
        rows = await self._db.read("SELECT id, removed FROM guilds WHERE removed NOT NULL ORDER BY 2 LIMIT 1")
        return rows[0] if rows else None

    async def erase(self, guild: int) -> None:
        while rows := await self._db.read("SELECT id FROM tables WHERE guild_id = ? LIMIT ?", guild, BATCH):
            ids = (to_json([table_id for (table_id,) in rows]),)
            await self._db.write(
                *(
                    (f"DELETE FROM {child} WHERE table_id IN {_LISTED}", ids)
                    for child in ("log", "words", "sitters", "results", "ratings", "daily_games")
                ),
                (f"DELETE FROM documents WHERE kind = 'telling' AND id IN {_LISTED}", ids),
                (f"DELETE FROM tables WHERE id IN {_LISTED}", ids),
            )
        await self._db.write(
            *((f"DELETE FROM {name} WHERE guild_id = ?", (guild,)) for name in _OF_A_SERVER),
            ("DELETE FROM documents WHERE kind IN ('server', 'role_ping') AND id = ?", (guild,)),
            ("DELETE FROM guilds WHERE id = ?", (guild,)),
        )
        await self._db.scrub()
