"""What the board and the hands of one table share."""

import asyncio
from typing import Any

from bot.client import Freemove
from bot.discord.delivery.scenes import scene_of
from bot.domain.delivery_cursor import DeliveryCursor
from bot.host.table import Table
from bot.runtime.rate_limiter import RateLimiter
from bot.show.scene import Scene
from bot.store.documents import to_json


class DeliveryContext:
    def __init__(self, bot: Freemove, limiter: RateLimiter, table: Table) -> None:
        self.bot = bot
        self.limiter = limiter
        self.table = table
        """The newest that has been committed."""
        self.presenter = bot.presenters[table.state.game]
        self.cursor = DeliveryCursor()
        self.loaded = False
        self._stored = ""
        self._saving = asyncio.Lock()

    @property
    def computers_next(self) -> bool:
        """Whether a run of computer moves is about to follow. The herald hears of the table again after it."""
        return self.table.state.live and self.bot.host.time.thinking(self.table.id)

    async def load(self) -> None:
        if not self.loaded:
            stored = await self.bot.store.cursors.get(self.table.id)
            # Another errand may have loaded it, and begun to change it, meanwhile.
            if not self.loaded:
                self.cursor, self._stored, self.loaded = stored, to_json(stored), True

    async def save(self) -> None:
        """This costs next to nothing if the telling is as it was stored."""
        # Without the lock, every errand would repeat a save that is under way.
        async with self._saving:
            kept = self.cursor.of(self.table.state.mentioned)
            if (current := to_json(kept)) != self._stored:
                await self.bot.store.cursors.put(self.table.id, kept)
                self._stored = current

    def scene(self, user: int | None = None, **extras: Any) -> Scene[Any]:
        return scene_of(self.bot.host, self.table, user, **extras)
