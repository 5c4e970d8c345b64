"""What the board and the hands of one table share."""

import asyncio
import logging
from dataclasses import dataclass
from typing import Any, Protocol

import discord

from bot.discord.delivery.notifications import Notification, notifications
from bot.discord.delivery.scenes import scene_of
from bot.discord.server_settings import without_deleted
from bot.discord.transport.sender import Sender
from bot.domain.delivery_cursor import DeliveryCursor
from bot.domain.settings import Preferences, ServerSettings
from bot.host.host import Host
from bot.host.table import Table
from bot.runtime.rate_limiter import RateLimiter
from bot.settings import Settings
from bot.show.presenter import AnyPresenter
from bot.show.scene import Scene
from bot.show.screen import Screen
from bot.store.documents import to_json

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Services:
    client: discord.Client
    host: Host
    limiter: RateLimiter
    presenters: dict[str, AnyPresenter]
    sender: Sender
    settings: Settings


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
        self.store, self.sender, self.settings = services.host.store, services.sender, services.settings
        self.table = table
        """The newest that has been committed."""
        self.presenter = services.presenters[table.state.game]
        self.cursor = DeliveryCursor()
        self.loaded = False
        self.channel_gone = False
        self.tapped: dict[int, float] = {}
        """When each player last tapped their hand, in uptime."""
        self.preferences: dict[int, Preferences] = {}
        self._seen_live = table.state.live
        self._notifications: tuple[object, list[Notification]] = (None, [])
        self._stored = ""
        self._saving = asyncio.Lock()

    @property
    def computers_next(self) -> bool:
        """Whether computers are about to move. The publisher is called again after them."""
        return self.table.state.live and self.host.time.thinking(self.table.id)

    async def load(self) -> None:
        if self.loaded:
            return
        stored, damaged = await self.store.cursors.read(self.table.id)
        # Another job may have loaded it, and begun to change it, meanwhile.
        if not self.loaded:
            table = self.table
            self.cursor, self._stored, self.loaded = stored, to_json(stored), True
            if damaged or max(stored.told, stored.sending or 0) > len(table.log):
                log.warning("Table %s: its cursor is damaged, so its board is posted afresh", table.id)
                told = max(len(table.log) - 1, 0)
                self.cursor = DeliveryCursor.rebuilt(told, table.state.revision, table.state.sat)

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

    async def preferences_of(self, user: int) -> Preferences:
        if user not in self.preferences:
            self.preferences[user] = await self.store.preferences.get(user)
        return self.preferences[user]

    async def gets_dms(self, user: int) -> bool:
        return self.settings.dms and (await self.preferences_of(user)).dms and user not in self.cursor.unreachable

    async def server_settings(self) -> ServerSettings:
        guild = self.table.state.guild
        return without_deleted(await self.store.servers.get(guild), self.client.get_guild(guild))

    def unsent(self) -> list[Notification]:
        """A table that had already finished when it was loaded has no news."""
        inputs = (self.table.state.revision, *self.tapped.values())
        if self._notifications[0] != inputs:
            self._notifications = inputs, list(notifications(self.table, self.tapped)) if self._seen_live else []
        return [each for each in self._notifications[1] if self.cursor.owes(each.key, each.stamp)]

    def due(self) -> list[Notification]:
        now = self.host.time.now()
        return [each for each in self.unsent() if each.at <= now]
