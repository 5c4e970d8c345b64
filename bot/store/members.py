"""What a server's people are called, and whether they are still in it."""

from bot.store.queries import Queries

# Damaged preferences might have held an opt-out, so they count as one.
LISTED = (
    "present AND NOT EXISTS (SELECT 1 FROM documents WHERE kind = 'preferences' AND id = members.user_id "
    "AND CASE WHEN json_valid(body) THEN json_extract(body, '$.leaderboard') = 0 ELSE 1 END)"
)
"""Which rows of `members` others may be shown."""


class Members(Queries):
    async def names(self, guild: int) -> dict[int, str]:
        """By user id, unescaped. Those who keep off the leaderboard, or are known to have left, are missing."""
        query = f"SELECT user_id, CAST(name AS BLOB) FROM members WHERE guild_id = ? AND {LISTED}"
        return dict(await self._read_texts(query, guild))

    async def unchecked(self, guild: int, since: float) -> set[int]:
        """Who has not been looked up since this Unix time."""
        rows = await self._db.read("SELECT user_id FROM members WHERE guild_id = ? AND checked < ?", guild, since)
        return {user for (user,) in rows}

    async def checked(self, guild: int, user: int, name: str | None, now: float) -> None:
        """`name` is None if they have left. Nothing is kept of someone who has no game here."""
        sql = "UPDATE members SET (name, present, checked) = (ifnull(?, name), ?, ?) WHERE (guild_id, user_id) = (?, ?)"
        await self._db.write((sql, (name, name is not None, int(now), guild, user)))
