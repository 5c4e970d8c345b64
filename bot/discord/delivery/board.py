"""Keeps a table's channel up to date, from a stored cursor.

A request can take effect and still fail, and the process can die at any point. So what a request may do is
stored before it is made, and any step can be repeated.
"""

from contextlib import suppress
from typing import Any

import discord
from msgspec.structs import replace

from bot.discord.delivery.channel_requests import ChannelRequests
from bot.discord.delivery.context import DeliveryContext
from bot.discord.transport.errors import FAILURES, Code, ignoring
from bot.discord.transport.interaction_token import InteractionToken
from bot.discord.transport.picture_cache import PictureCache
from bot.domain.delivery_cursor import Post
from bot.domain.tables import Standing
from bot.engine.contract import Wait
from bot.runtime.rate_limiter import Urgency
from bot.show import posts
from bot.show.scene import Scene
from bot.show.screen import Screen

UNKNOWN = "unknown"
"""The standing of words that a post may or may not show. The post is then rewritten."""


class Board:
    def __init__(self, context: DeliveryContext) -> None:
        self.context = context
        self.requests = ChannelRequests(context)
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
        """Returns whether all is told. Computers' moves are waited for, and without `tidy` so is a costly edit."""
        context, cursor = self.context, self.context.cursor
        await context.save()
        await self._look_up_moderators()
        while True:
            board = cursor.board
            if misquoting := next(filter(self._misquotes, cursor.quoting), None):
                await self._rewrite(misquoting)
            elif board and self._misquotes(board) and not self.wanted_again:
                await self._edit(board, Urgency.PROMPT)
            elif context.computers_next:
                return False
            elif self._post_due():
                await self._post()
            elif board is None or self._screen(board.first, board.end)[0] == self.shown:
                return True
            elif tidy or (self.token and self.token.holds):
                await self._edit(board, Urgency.COSMETIC)
                tidy = False
            else:
                return False

    async def _look_up_moderators(self) -> None:
        table = self.context.table
        if any(prompt.wait is Wait.REVIEW for prompt in table.prompts()):
            self._moderator_role = (await self.context.bot.store.servers.get(table.state.guild)).moderator_role

    def _scene(self) -> Scene[Any]:
        return self.context.scene(moderator_role=self._moderator_role)

    def _screen(self, first: int, end: int) -> tuple[Screen, dict[int, str]]:
        """A post as it should now look, and the words that it shows. It is the board only if nothing is to follow."""
        presenter, scene = self.context.presenter, self._scene()
        compose = posts.board_post if posts.next_post(presenter, self._scene(), end) is None else posts.past_post
        return self._pictures.reuse(self.requests.permitted(compose(presenter, scene, first, end))), scene.quoted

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
        cursor = self.context.cursor
        await self.context.limiter.turn()
        self.wanted_again = False
        with ignoring(Code.UNKNOWN_MESSAGE):
            await (self._post_next() if cursor.sending is None else self._settle(cursor.sending))
            return
        # An earlier attempt arrived and was deleted, and Discord still holds its nonce against us.
        cursor.posts, cursor.sending, self.wanted_again = cursor.posts + 1, None, True

    async def _post_next(self) -> None:
        context, cursor = self.context, self.context.cursor
        end = posts.next_post(context.presenter, self._scene(), cursor.told) or len(context.table.log)
        cursor.sending = end
        await context.save()
        await self._advance(*await self._send(end))

    async def _settle(self, end: int) -> None:
        """A post's fate is unknown. Look for it; failing that, its nonce stops a recent one being doubled."""
        context = self.context
        message = await self.requests.find()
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
        message = await self.token.edit(screen, self.requests.marker) if self.token and not cursor.board else None
        if message is None:
            # Whoever is awaited has been notified already, if the board is only being posted again.
            repeated = not posts.story(presenter, self._scene(), cursor.told, end)
            message = await self.requests.send(replace(screen, ping=(), ping_role=None) if repeated else screen)
        return Post(message, cursor.told, end, quotes), screen

    async def _advance(self, post: Post, shown: Screen | None) -> None:
        context, cursor = self.context, self.context.cursor
        old, token = cursor.board, self.token
        cursor.quoting += [old] if old and old.quotes else []
        cursor.board, cursor.told, cursor.sending = post, post.end, None
        cursor.posts += 1
        self.shown, self.token, self.chat_since = shown, None if old else token, 0
        self.deleted &= {post.message}
        await context.save()
        # An old board loses its buttons only where that is free. They answer properly in any case.
        if old and token:
            with suppress(*FAILURES):
                await token.edit(posts.past_post(context.presenter, self._scene(), old.first, old.end))

    async def _edit(self, board: Post, urgency: Urgency) -> None:
        token = self.token if self.token and self.token.holds else None
        if not token:
            await self.context.limiter.turn(urgency)
            # The wait may have been long, and a new post makes the edit needless.
            if self._post_due() and not self._misquotes(board):
                return
        screen, quotes = self._screen(board.first, board.end)
        self.shown = None
        board.quotes |= {move: UNKNOWN for move, standing in quotes.items() if board.quotes.get(move) != standing}
        await self.context.save()
        try:
            if not token:
                await self.requests.edit(board.message, screen)
            elif not await token.edit(screen):
                return
        except discord.HTTPException as error:
            if error.code not in (Code.UNKNOWN_MESSAGE, Code.THREAD_ARCHIVED, Code.TOO_MANY_OLD_EDITS):
                raise
            words_remain = error.code != Code.UNKNOWN_MESSAGE and self._misquotes(board)
            if self.context.table.state.live or words_remain:
                self.wanted_again = True
                return
        self.shown, board.quotes = screen, quotes

    async def _rewrite(self, post: Post) -> None:
        """Older posts follow when their words are struck or released."""
        with ignoring(Code.THREAD_ARCHIVED):
            return await self._requote(post)
        # Posting reopens the thread.
        await self._post()
        return await self._requote(post)

    async def _requote(self, post: Post) -> None:
        context = self.context
        await context.limiter.turn()
        scene = self._scene()
        screen = posts.past_post(context.presenter, scene, post.first, post.end)
        with ignoring(Code.UNKNOWN_MESSAGE):
            try:
                await self.requests.edit(post.message, screen)
            except discord.HTTPException as error:
                if error.code != Code.TOO_MANY_OLD_EDITS:
                    raise
                # Struck words must not stay up, even at the cost of the post.
                if set(post.quotes.values()) != {Standing.HELD}:
                    await self.requests.delete(post.message)
        post.quotes = scene.quoted
