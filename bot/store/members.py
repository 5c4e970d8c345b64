"""What a server's people are called, and whether they are still in it."""

from bot.store.database import Database

# Damaged preferences might have held an opt-out, so they count as one.
LISTED = (
    "present AND NOT EXISTS (SELECT 1 FROM documents WHERE kind = 'preferences' AND id = members.user_id "
    "AND CASE WHEN json_valid(body) THEN json_extract(body, '$.leaderboard') = 0 ELSE 1 END)"
)
"""Which rows of `members` others may be shown."""


class Members:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def names(self, guild: int) -> dict[int, str]:
        """By user id, unescaped. Those who keep off the leaderboard, or are known to have left, are missing."""
        rows = await self._database.read(
            f"SELECT user_id, CAST(name AS BLOB) FROM members WHERE guild_id = ? AND {LISTED}", guild
        )
        return {user: name.decode(errors="replace") for user, name in rows}

    async def unchecked(self, guild: int, since: float) -> set[int]:
        """Who has not been looked up since this Unix time."""
        rows = await self._database.read("SELECT user_id FROM members WHERE guild_id = ? AND checked < ?", guild, since)
        return {user for (user,) in rows}

    async def checked(self, guild: int, user: int, name: str | None, now: float) -> None:
        """`name` is None if they have left. Nothing is kept of someone who has no game here."""
        change = (
            "UPDATE members SET name = coalesce(?, name), present = ?, checked = ? WHERE guild_id = ? AND user_id = ?"
        )
        await self._database.write((change, (name, name is not None, int(now), guild, user)))
