"""Keeps a table's channel up to date, from a stored cursor.

A request can take effect and still fail, and the process can die at any point. So what a request may do is
stored before it is made, and any step can be repeated.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import discord
from msgspec.structs import replace

from bot.discord.access import bot_lacks
from bot.discord.delivery.context import DeliveryContext
from bot.discord.transport.errors import FAILURES, Code, ignoring
from bot.discord.transport.interaction_token import InteractionToken
from bot.discord.transport.payloads import Message, marker_for, marker_of, render
from bot.discord.transport.picture_cache import PictureCache
from bot.domain.delivery_cursor import UNKNOWN, Post
from bot.domain.tables import Standing
from bot.engine.contract import Wait
from bot.runtime.rate_limiter import Urgency
from bot.show import posts
from bot.show.scene import Scene
from bot.show.screen import Screen

HISTORY_SEARCHED = 500
SLOW_SECONDS = 10
"""A request that takes this long stops the table's clocks. discord.py waits out some errors without telling us."""


class Board:
    def __init__(self, context: DeliveryContext) -> None:
        self.context = context
        self.pictures_refused = False
        self._channel = context.client.get_partial_messageable(context.table.state.channel)
        self.token: InteractionToken | None = None
        """From the last click on the board."""
        self.shown: Screen | None = None
        """What the board looks like, if we can be sure."""
        self.wanted_again = False
        self.deleted: set[int] = set()
        self.chat_since = 0
        self._moderator_role: int | None = None
        self._pictures = PictureCache()

    async def catch_up(self, tidy: bool) -> bool:
        """Returns False if it left work until computers have moved, or, without `tidy`, an edit that counts."""
        context, cursor = self.context, self.context.cursor
        await context.save()
        await self._look_up_moderators()
        while True:
            board = cursor.board
            if misquoting := next(filter(self._misquotes, cursor.quoting), None):
                with ignoring(Code.THREAD_ARCHIVED):
                    await self._requote(misquoting)
                    continue
                # Posting reopens the thread.
                await self._post()
                await self._requote(misquoting)
            elif board and self._misquotes(board) and not self.wanted_again:
                await self._edit(board, Urgency.PROMPT)
            elif context.computers_next:
                return False
            elif self._post_due():
                await self._post()
            elif board is None or self._screen(board.first, board.end)[0] == self.shown:
                return True
            elif tidy or (self.token and self.token.usable):
                await self._edit(board, Urgency.COSMETIC)
                tidy = False
            else:
                return False

    async def _look_up_moderators(self) -> None:
        table = self.context.table
        if any(prompt.wait is Wait.REVIEW for prompt in table.prompts()):
            self._moderator_role = (await self.context.store.servers.get(table.state.guild)).moderator_role

    def _scene(self) -> Scene[Any]:
        return self.context.scene(moderator_role=self._moderator_role)

    def _screen(self, first: int, end: int) -> tuple[Screen, dict[int, str]]:
        """A post as it should now look, and the words that it shows. It is the board only if nothing is to follow."""
        presenter, scene = self.context.presenter, self._scene()
        compose = posts.board_post if posts.next_post(presenter, self._scene(), end) is None else posts.past_post
        screen = compose(presenter, scene, first, end)
        if self.pictures_refused or bot_lacks(self.context.client, scene.state, ("attach_files",)):
            screen = posts.without_pictures(screen)
        return self._pictures.reuse(screen), scene.quoted

    @property
    def _nonce(self) -> str:
        return f"{self.context.table.id:x}-{self.context.cursor.posts}"

    def _misquotes(self, post: Post) -> bool:
        words = self.context.table.words
        return any(move not in words or words[move].standing != standing for move, standing in post.quotes.items())

    def _post_due(self) -> bool:
        context, cursor = self.context, self.context.cursor
        missing = context.table.state.live and (cursor.board is None or cursor.board.message in self.deleted)
        if missing or self.wanted_again or cursor.sending is not None:
            return True
        return posts.next_post(context.presenter, self._scene(), cursor.told) is not None

    async def _post(self) -> None:
        context, cursor = self.context, self.context.cursor
        await context.limiter.turn()
        self.wanted_again = False
        with ignoring(Code.UNKNOWN_MESSAGE):
            if cursor.sending is not None:
                return await self._settle(cursor.sending)
            end = posts.next_post(context.presenter, self._scene(), cursor.told) or len(context.table.log)
            cursor.begin_post(end)
            await context.save()
            return await self._advance(*await self._send(end))
        self.wanted_again = True
        return cursor.post_lost()

    async def _settle(self, end: int) -> None:
        """A post's fate is unknown. Look for it; failing that, its nonce stops a recent one being doubled."""
        context = self.context
        message = await self._find()
        if message is None:
            await context.limiter.turn()
            post, _ = await self._send(end)
            message = post.message
        unknown = dict.fromkeys(context.table.words, UNKNOWN)
        await self._advance(Post(message, context.cursor.told, end, unknown), shown=None)

    async def _send(self, end: int) -> tuple[Post, Screen]:
        await self._look_up_moderators()
        presenter, cursor = self.context.presenter, self.context.cursor
        screen, quotes = self._screen(cursor.told, end)
        # A lobby is the answer to the command that opened it.
        message = await self.token.edit(screen, marker_for(self._nonce)) if self.token and not cursor.board else None
        if message is None:
            # Whoever is awaited has been notified already, if the board is only being posted again.
            repeated = not posts.story(presenter, self._scene(), cursor.told, end)
            message = await self.send(replace(screen, ping=(), ping_role=None) if repeated else screen)
        return Post(message, cursor.told, end, quotes), screen

    async def _advance(self, post: Post, shown: Screen | None) -> None:
        context, cursor = self.context, self.context.cursor
        old, token = cursor.board, self.token
        cursor.post_arrived(post)
        self.shown, self.token, self.chat_since = shown, None if old else token, 0
        self.deleted &= {post.message}
        await context.save()
        # An old board loses its buttons only where that is free. They answer properly in any case.
        if old and token:
            with suppress(*FAILURES):
                await token.edit(posts.past_post(context.presenter, self._scene(), old.first, old.end))

    async def _edit(self, board: Post, urgency: Urgency) -> None:
        token = self.token if self.token and self.token.usable else None
        if not token:
            await self.context.limiter.turn(urgency)
            # The wait may have been long, and a new post makes the edit needless.
            if self._post_due() and not self._misquotes(board):
                return
        screen, quotes = self._screen(board.first, board.end)
        self.shown = None
        self.context.cursor.begin_edit(board, quotes)
        await self.context.save()
        try:
            if not token:
                await self._replace(board.message, screen)
            elif not await token.edit(screen):
                return
        except discord.HTTPException as error:
            if error.code not in (Code.UNKNOWN_MESSAGE, Code.THREAD_ARCHIVED, Code.TOO_MANY_OLD_EDITS):
                raise
            words_remain = error.code != Code.UNKNOWN_MESSAGE and self._misquotes(board)
            if self.context.table.state.live or words_remain:
                self.wanted_again = True
                return
        self.shown = screen
        self.context.cursor.edit_arrived(board, quotes)

    async def _requote(self, post: Post) -> None:
        """Edit an older post whose words have been struck or released."""
        context = self.context
        await context.limiter.turn()
        scene = self._scene()
        screen = posts.past_post(context.presenter, scene, post.first, post.end)
        with ignoring(Code.UNKNOWN_MESSAGE):
            try:
                await self._replace(post.message, screen)
            except discord.HTTPException as error:
                if error.code != Code.TOO_MANY_OLD_EDITS:
                    raise
                # Struck words must not stay up, even at the cost of the post.
                if set(post.quotes.values()) != {Standing.HELD}:
                    await self._channel.get_partial_message(post.message).delete()
        context.cursor.edit_arrived(post, scene.quoted)

    async def send(self, screen: Screen) -> int:
        """Make the next post. If it was made in the last few minutes, Discord returns that one instead."""
        marker = marker_for(self._nonce)
        return (await self._deliver(screen, lambda m: self._channel.send(**m.as_new, nonce=self._nonce), marker)).id

    async def _replace(self, message: int, screen: Screen) -> None:
        await self._deliver(screen, lambda m: self._channel.get_partial_message(message).edit(**m.as_edit))

    async def _find(self) -> int | None:
        """The next post, if it turns out to have been made already."""
        board = self.context.cursor.board
        after = discord.Object(board.message) if board else None
        with self._watched(), suppress(discord.Forbidden):
            async for message in self._channel.history(limit=HISTORY_SEARCHED, after=after):
                if message.author == self.context.client.user and marker_of(message) == marker_for(self._nonce):
                    return message.id
        return None

    async def _deliver(
        self, screen: Screen, request: Callable[[Message], Awaitable[discord.Message]], marker: int | None = None
    ) -> discord.Message:
        """Do without pictures, if they are all that Discord objects to."""
        try:
            with self._watched():
                return await request(await render(screen, marker))
        except discord.Forbidden as error:
            plain = posts.without_pictures(screen)
            if error.code != Code.MISSING_PERMISSIONS or plain == screen:
                raise
        await self.context.limiter.turn()
        result = await self._deliver(plain, request, marker)
        self.pictures_refused = True
        return result

    @contextmanager
    def _watched(self) -> Iterator[None]:
        # The request is not cancelled: in a global rate limit, that would leave discord.py waiting for ever.
        context = self.context
        alarm = asyncio.get_running_loop().call_later(SLOW_SECONDS, context.host.time.unheard, context.table.id)
        try:
            yield
        finally:
            alarm.cancel()
