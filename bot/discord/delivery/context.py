"""What the board and the hands of one table share."""

import asyncio
from dataclasses import dataclass
from typing import Any, Protocol

import discord

from bot.discord.delivery.scenes import scene_of
from bot.domain.delivery_cursor import DeliveryCursor
from bot.host.host import Host
from bot.host.table import Table
from bot.runtime.rate_limiter import RateLimiter
from bot.show.presenter import AnyPresenter
from bot.show.scene import Scene
from bot.show.screen import Screen
from bot.store.documents import to_json


@dataclass(frozen=True)
class Services:
    client: discord.Client
    host: Host
    limiter: RateLimiter
    presenters: dict[str, AnyPresenter]
    merging: bool


class Clicked(Protocol):
    """What delivery needs of an acknowledged click."""

    interaction: discord.Interaction
    user: int
    placeholder: bool
    on_private_message: bool

    async def whisper(self, screen: Screen) -> None: ...


class DeliveryContext:
    def __init__(self, services: Services, table: Table) -> None:
        self.client, self.host, self.limiter = services.client, services.host, services.limiter
        self.store, self.merging = services.host.store, services.merging
        self.table = table
        """The newest that has been committed."""
        self.presenter = services.presenters[table.state.game]
        self.cursor = DeliveryCursor()
        self.loaded = False
        self._stored = ""
        self._saving = asyncio.Lock()

    @property
    def computers_next(self) -> bool:
        """Whether computers are about to move. The publisher is called again after them."""
        return self.table.state.live and self.host.time.thinking(self.table.id)

    async def load(self) -> None:
        if not self.loaded:
            stored = await self.store.cursors.get(self.table.id)
            # Another job may have loaded it, and begun to change it, meanwhile.
            if not self.loaded:
                self.cursor, self._stored, self.loaded = stored, to_json(stored), True

    async def save(self) -> None:
        """Writes only if the cursor has changed."""
        # Without the lock, every job would repeat a save that is under way.
        async with self._saving:
            kept = self.cursor.of(self.table.state.mentioned)
            if (current := to_json(kept)) != self._stored:
                await self.store.cursors.put(self.table.id, kept)
                self._stored = current

    def scene(self, user: int | None = None, **extras: Any) -> Scene[Any]:
        return scene_of(self.host, self.table, user, **extras)
