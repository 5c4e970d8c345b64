"""Keeps a table's channel up to date, from a stored cursor.

A request can take effect and still fail, and the process can die at any point. So what a request may do is
stored before it is made, and any step can be repeated.
"""

from contextlib import suppress
from typing import Any

import discord
from msgspec.structs import replace

from bot.engine.contract import Wait
from bot.model import Standing
from bot.show import posts
from bot.show.scene import Scene
from bot.show.screen import Screen
from bot.store.store import Post
from cogs.ui.audience import Audience
from cogs.ui.grip import Grip
from cogs.ui.pacer import Urgency
from cogs.ui.postbox import Postbox
from cogs.ui.sketchbook import Sketchbook
from cogs.ui.trouble import FAILURES, Code, ignoring

UNKNOWN = "unknown"
"""The standing of words that a post may or may not show. The post is then rewritten."""


class Board:
    def __init__(self, audience: Audience) -> None:
        self.audience = audience
        self.postbox = Postbox(audience)
        self.grip: Grip | None = None
        """From the last click on the board."""
        self.shown: Screen | None = None
        """What the board looks like, if we can be sure."""
        self.wanted_again = False
        self.deleted: set[int] = set()
        self.chat_since = 0
        self._moderator_role: int | None = None
        self._sketchbook = Sketchbook()

    async def catch_up(self, tidy: bool) -> bool:
        """Returns whether all is told. Computers' moves are waited for, and without `tidy` so is a costly edit."""
        audience, telling = self.audience, self.audience.telling
        await audience.save()
        await self._look_up_moderators()
        while True:
            board = telling.board
            if misquoting := next(filter(self._misquotes, telling.quoting), None):
                await self._rewrite(misquoting)
            elif board and self._misquotes(board) and not self.wanted_again:
                await self._edit(board, Urgency.PROMPT)
            elif audience.computers_next:
                return False
            elif self._post_due():
                await self._post()
            elif board is None or self._screen(board.first, board.end)[0] == self.shown:
                return True
            elif tidy or (self.grip and self.grip.holds):
                await self._edit(board, Urgency.COSMETIC)
                tidy = False
            else:
                return False

    async def _look_up_moderators(self) -> None:
        table = self.audience.table
        if any(prompt.wait is Wait.REVIEW for prompt in table.prompts()):
            self._moderator_role = (await self.audience.bot.store.servers.get(table.state.guild)).moderator_role

    def _scene(self) -> Scene[Any]:
        return self.audience.scene(moderator_role=self._moderator_role)

    def _screen(self, first: int, end: int) -> tuple[Screen, dict[int, str]]:
        """A post as it should now look, and the words that it shows. It is the board only if nothing is to follow."""
        face, scene = self.audience.face, self._scene()
        compose = posts.board_post if posts.next_post(face, self._scene(), end) is None else posts.past_post
        return self._sketchbook.reuse(self.postbox.permitted(compose(face, scene, first, end))), scene.quoted

    def _misquotes(self, post: Post) -> bool:
        words = self.audience.table.words
        return any(move not in words or words[move].standing != standing for move, standing in post.quotes.items())

    def _post_due(self) -> bool:
        audience, telling = self.audience, self.audience.telling
        missing = audience.table.state.live and (telling.board is None or telling.board.message in self.deleted)
        if missing or self.wanted_again or telling.sending is not None:
            return True
        return posts.next_post(audience.face, self._scene(), telling.told) is not None

    async def _post(self) -> None:
        telling = self.audience.telling
        await self.audience.pacer.turn()
        self.wanted_again = False
        with ignoring(Code.UNKNOWN_MESSAGE):
            await (self._post_next() if telling.sending is None else self._settle(telling.sending))
            return
        # An earlier attempt arrived and was deleted, and Discord still holds its nonce against us.
        telling.posts, telling.sending, self.wanted_again = telling.posts + 1, None, True

    async def _post_next(self) -> None:
        audience, telling = self.audience, self.audience.telling
        end = posts.next_post(audience.face, self._scene(), telling.told) or len(audience.table.log)
        telling.sending = end
        await audience.save()
        await self._advance(*await self._send(end))

    async def _settle(self, end: int) -> None:
        """A post's fate is unknown. Look for it; failing that, its nonce stops a recent one being doubled."""
        audience = self.audience
        message = await self.postbox.find()
        if message is None:
            await audience.pacer.turn()
            post, _ = await self._send(end)
            message = post.message
        unknown = dict.fromkeys(audience.table.words, UNKNOWN)
        await self._advance(Post(message, audience.telling.told, end, unknown), shown=None)

    async def _send(self, end: int) -> tuple[Post, Screen]:
        await self._look_up_moderators()
        face, telling = self.audience.face, self.audience.telling
        screen, quotes = self._screen(telling.told, end)
        # A lobby is the answer to the command that opened it.
        message = await self.grip.edit(screen, self.postbox.marker) if self.grip and not telling.board else None
        if message is None:
            # Whoever is awaited has been notified already, if the board is only being posted again.
            repeated = not posts.story(face, self._scene(), telling.told, end)
            message = await self.postbox.send(replace(screen, ping=(), ping_role=None) if repeated else screen)
        return Post(message, telling.told, end, quotes), screen

    async def _advance(self, post: Post, shown: Screen | None) -> None:
        audience, telling = self.audience, self.audience.telling
        old, grip = telling.board, self.grip
        telling.quoting += [old] if old and old.quotes else []
        telling.board, telling.told, telling.sending = post, post.end, None
        telling.posts += 1
        self.shown, self.grip, self.chat_since = shown, None if old else grip, 0
        self.deleted &= {post.message}
        await audience.save()
        # An old board loses its buttons only where that is free. They answer properly in any case.
        if old and grip:
            with suppress(*FAILURES):
                await grip.edit(posts.past_post(audience.face, self._scene(), old.first, old.end))

    async def _edit(self, board: Post, urgency: Urgency) -> None:
        grip = self.grip if self.grip and self.grip.holds else None
        if not grip:
            await self.audience.pacer.turn(urgency)
            # The wait may have been long, and a new post makes the edit needless.
            if self._post_due() and not self._misquotes(board):
                return
        screen, quotes = self._screen(board.first, board.end)
        self.shown = None
        board.quotes |= {move: UNKNOWN for move, standing in quotes.items() if board.quotes.get(move) != standing}
        await self.audience.save()
        try:
            if not grip:
                await self.postbox.edit(board.message, screen)
            elif not await grip.edit(screen):
                return
        except discord.HTTPException as error:
            if error.code not in (Code.UNKNOWN_MESSAGE, Code.THREAD_ARCHIVED, Code.TOO_MANY_OLD_EDITS):
                raise
            words_remain = error.code != Code.UNKNOWN_MESSAGE and self._misquotes(board)
            if self.audience.table.state.live or words_remain:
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
        audience = self.audience
        await audience.pacer.turn()
        scene = self._scene()
        screen = posts.past_post(audience.face, scene, post.first, post.end)
        with ignoring(Code.UNKNOWN_MESSAGE):
            try:
                await self.postbox.edit(post.message, screen)
            except discord.HTTPException as error:
                if error.code != Code.TOO_MANY_OLD_EDITS:
                    raise
                # Struck words must not stay up, even at the cost of the post.
                if set(post.quotes.values()) != {Standing.HELD}:
                    await self.postbox.delete(post.message)
        post.quotes = scene.quoted
