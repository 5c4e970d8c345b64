"""What the board and the hands of one table share."""

import asyncio
import logging
from collections.abc import Callable
from functools import cache
from typing import Any, ParamSpec, Protocol, TypeVar, cast

import discord

from bot.client import Freemove
from bot.discord.delivery.notifications import Notification, notifications
from bot.discord.delivery.plan import Content
from bot.discord.delivery.scenes import scene_of
from bot.discord.server_settings import settings_of
from bot.domain.delivery_cursor import DeliveryCursor, Post
from bot.domain.settings import Preferences, ServerSettings
from bot.host.table import Table
from bot.show import panel
from bot.show.scene import Scene
from bot.show.screen import Screen
from bot.show.tap import Tap
from bot.store.documents import to_json

log = logging.getLogger(__name__)
P = ParamSpec("P")
T = TypeVar("T")


class Clicked(Protocol):
    """What delivery needs of an acknowledged click."""

    interaction: discord.Interaction
    tap: Tap
    user: int
    placeholder: bool
    on_private_message: bool

    async def whisper(self, screen: Screen) -> None: ...


class DeliveryContext:
    def __init__(self, bot: Freemove, table: Table) -> None:
        self.client, self.host, self.limiter = bot, bot.host, bot.limiter
        self.store, self.sender, self.settings = bot.store, bot.sender, bot.settings
        self.table = table
        """The newest that has been committed."""
        self.presenter = bot.presenters[table.state.game]
        self.cursor = DeliveryCursor()
        self.loaded = False
        self.channel_gone = False
        self.tapped: dict[int, float] = {}
        """When each player last tapped their hand, in uptime."""
        self.delayed: dict[int, float] = {}
        """For each player whose DM Discord will not yet open, when to stop counting on it."""
        self.typing: set[int] = set()
        """Those who may have a form open. Deleting the message that opened it could lose their words."""
        self._seen_live = table.state.live
        self._clear_caches: list[Callable[[], None]] = []
        self._notifications = self.cached(lambda tapped: list(notifications(self.table, dict(tapped))))
        self._stored = ""
        self._saving = asyncio.Lock()

    def cached(self, function: Callable[P, T]) -> Callable[P, T]:
        """The function, with its results remembered until the table is next shown."""
        wrapper = cache(function)
        self._clear_caches.append(wrapper.cache_clear)
        return cast(Callable[P, T], wrapper)

    def show(self, table: Table) -> None:
        self.table = max(self.table, table, key=lambda each: each.state.revision)
        for clear in self._clear_caches:
            clear()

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
        return scene_of(self.host, self.table, user, dms=self.settings.dms, **extras)

    def misquotes(self, post: Post) -> bool:
        words = self.table.words
        return any(move not in words or words[move].clearance != clearance for move, clearance in post.quotes.items())

    async def wants_dms(self, user: int) -> bool:
        return self.settings.dms and (await self.store.preferences.get(user)).dms

    async def gets_dms(self, user: int) -> bool:
        given_up = user in self.delayed and self.delayed[user] <= self.host.time.now()
        return await self.wants_dms(user) and not (given_up or user in self.cursor.unreachable)

    async def dm_channel(self, user: int) -> int:
        """Opening one costs a request, so it is stored."""
        if not (channel := await self.store.dm_channels.get(user)):
            channel = (await self.client.create_dm(discord.Object(user))).id
            await self.store.dm_channels.put(user, channel)
        return channel

    async def server_settings(self) -> ServerSettings:
        return await settings_of(self.client, self.table.state.guild)

    def unsent(self) -> list[Notification]:
        """A table that had already finished when it was loaded has no news."""
        wanted = self._notifications(tuple(self.tapped.items())) if self._seen_live else ()
        return [each for each in wanted if self.cursor.owes(each.key, each.stamp)]

    def notification(
        self, owed: list[Notification], role: int | None = None, in_dm: Preferences | None = None
    ) -> Content:
        """In a DM it follows its reader's preferences. In the channel it mentions whom it is for."""
        lines: dict[str, str] = {}
        for each in owed:
            scene = self.scene(each.user, preferences=in_dm or Preferences())
            text = panel.notification(self.presenter, scene, each.stamp.last_warning)
            lines[text] = lines.get(text, "") + ("" if in_dm else f"<@{each.user}> " if each.user else f"<@&{role}> ")
        users = tuple(each.user for each in owed if each.user)
        blocks = [mentions + text for text, mentions in lines.items()]
        screen = Screen(blocks, ping=users, ping_role=role if len(users) < len(owed) else None)
        return Content(screen, notifies=[(each.key, each.stamp) for each in owed])

    def due(self, user: int | None = None) -> list[Notification]:
        return [each for each in self.unsent() if user in (None, each.user) and each.at <= self.host.time.now()]
