"""Whether typed words wait for a moderator before they are shown."""

from bot.domain.tables import Clearance, Words
from bot.store.store import Store


class Screening:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def holds(self, guild: int, text: str) -> bool:
        """With no text, whether the server holds all words."""
        return (await self._store.servers.get(guild)).hold_words

    async def words(self, guild: int, author: int, text: str) -> Words:
        return Words(author, text, Clearance.HELD if await self.holds(guild, text) else Clearance.SHOWN)
