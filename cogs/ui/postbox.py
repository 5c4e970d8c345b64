"""The requests that a board makes of its channel."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

import discord

from bot.show import posts
from bot.show.screen import Screen
from cogs.ui.access import bot_lacks
from cogs.ui.audience import Audience
from cogs.ui.layout import Message, marker_for, marker_of, render
from cogs.ui.trouble import Code

T = TypeVar("T")
HISTORY_SEARCHED = 500
SLOW_SECONDS = 10
"""A request that takes this long stops the table's clocks. discord.py waits out some errors without telling us."""


class Postbox:
    def __init__(self, audience: Audience) -> None:
        self.pictures_refused = False
        self._audience = audience
        self._channel = audience.bot.get_partial_messageable(audience.table.state.channel)

    @property
    def _nonce(self) -> str:
        return f"{self._audience.table.id:x}-{self._audience.telling.posts}"

    @property
    def marker(self) -> int:
        return marker_for(self._nonce)

    def permitted(self, screen: Screen) -> Screen:
        blind = self.pictures_refused or bot_lacks(self._audience.bot, self._audience.table.state, ("attach_files",))
        return posts.without_pictures(screen) if blind else screen

    async def send(self, screen: Screen) -> int:
        """Make the next post. If it was made in the last few minutes, Discord returns that one instead."""
        sent = await self._deliver(screen, lambda m: self._channel.send(**m.as_new, nonce=self._nonce), self.marker)
        return sent.id

    async def find(self) -> int | None:
        """The next post, if it turns out to have been made already."""
        audience, board = self._audience, self._audience.telling.board
        after = discord.Object(board.message) if board else None
        with self._watched(), suppress(discord.Forbidden):
            async for message in self._channel.history(limit=HISTORY_SEARCHED, after=after):
                if message.author == audience.bot.user and marker_of(message) == self.marker:
                    return message.id
        return None

    async def edit(self, message: int, screen: Screen) -> None:
        await self._deliver(screen, lambda m: self._channel.get_partial_message(message).edit(**m.as_edit))

    async def delete(self, message: int) -> None:
        with self._watched():
            await self._channel.get_partial_message(message).delete()

    async def _deliver(
        self, screen: Screen, request: Callable[[Message], Awaitable[T]], marker: int | None = None
    ) -> T:
        """Do without pictures, if they are all that Discord objects to."""
        try:
            with self._watched():
                return await request(await render(screen, marker))
        except discord.Forbidden as error:
            plain = posts.without_pictures(screen)
            if error.code != Code.MISSING_PERMISSIONS or plain == screen:
                raise
        await self._audience.pacer.turn()
        result = await self._deliver(plain, request, marker)
        self.pictures_refused = True
        return result

    @contextmanager
    def _watched(self) -> Iterator[None]:
        # The request is not cancelled: in a global rate limit, that would leave discord.py waiting for ever.
        audience = self._audience
        alarm = asyncio.get_running_loop().call_later(SLOW_SECONDS, audience.bot.host.time.unheard, audience.table.id)
        try:
            yield
        finally:
            alarm.cancel()
