"""The requests that a board makes of its channel."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

import discord

from bot.discord.delivery.context import DeliveryContext
from bot.discord.transport.access import bot_lacks
from bot.discord.transport.errors import Code
from bot.discord.transport.payloads import Message, marker_for, marker_of, render
from bot.show import posts
from bot.show.screen import Screen

T = TypeVar("T")
HISTORY_SEARCHED = 500
SLOW_SECONDS = 10
"""A request that takes this long stops the table's clocks. discord.py waits out some errors without telling us."""


class ChannelRequests:
    def __init__(self, context: DeliveryContext) -> None:
        self.pictures_refused = False
        self._context = context
        self._channel = context.bot.get_partial_messageable(context.table.state.channel)

    @property
    def _nonce(self) -> str:
        return f"{self._context.table.id:x}-{self._context.cursor.posts}"

    @property
    def marker(self) -> int:
        return marker_for(self._nonce)

    def permitted(self, screen: Screen) -> Screen:
        blind = self.pictures_refused or bot_lacks(self._context.bot, self._context.table.state, ("attach_files",))
        return posts.without_pictures(screen) if blind else screen

    async def send(self, screen: Screen) -> int:
        """Make the next post. If it was made in the last few minutes, Discord returns that one instead."""
        sent = await self._deliver(screen, lambda m: self._channel.send(**m.as_new, nonce=self._nonce), self.marker)
        return sent.id

    async def find(self) -> int | None:
        """The next post, if it turns out to have been made already."""
        context, board = self._context, self._context.cursor.board
        after = discord.Object(board.message) if board else None
        with self._watched(), suppress(discord.Forbidden):
            async for message in self._channel.history(limit=HISTORY_SEARCHED, after=after):
                if message.author == context.bot.user and marker_of(message) == self.marker:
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
        await self._context.limiter.turn()
        result = await self._deliver(plain, request, marker)
        self.pictures_refused = True
        return result

    @contextmanager
    def _watched(self) -> Iterator[None]:
        # The request is not cancelled: in a global rate limit, that would leave discord.py waiting for ever.
        context = self._context
        alarm = asyncio.get_running_loop().call_later(SLOW_SECONDS, context.bot.host.time.unheard, context.table.id)
        try:
            yield
        finally:
            alarm.cancel()
