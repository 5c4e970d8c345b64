"""Keeps a table's channel up to date, from a stored cursor. Any step can be repeated after a failure."""

import zlib
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import discord

from bot.engine.contract import Wait
from bot.show import posts
from bot.show.scene import Scene
from bot.show.screen import Screen
from bot.store.store import Post
from cogs.ui.access import bot_lacks
from cogs.ui.audience import Audience
from cogs.ui.grip import Grip
from cogs.ui.layout import Message, marker_of, render
from cogs.ui.pacer import Urgency
from cogs.ui.trouble import Code

T = TypeVar("T")
HISTORY_SEARCHED = 500
UNKNOWN = "unknown"
"""The standing of words in a post whose content we cannot be sure of. It is then rewritten."""


class Board:
    def __init__(self, audience: Audience) -> None:
        self.audience = audience
        self.grip: Grip | None = None
        """From the last click on the board."""
        self.wanted_again = False
        self.chat_since = 0
        self.pictures_refused = False
        self._shown: Screen | None = None
        self._moderator_role: int | None = None
        self._channel = audience.bot.get_partial_messageable(audience.table.state.channel)

    async def catch_up(self, tidy: bool) -> bool:
        """Post whatever is untold. Returns whether an edit is still owed, which only happens without `tidy`."""
        audience, telling = self.audience, self.audience.telling
        if any(prompt.wait is Wait.REVIEW for prompt in audience.table.prompts()):
            self._moderator_role = (await audience.bot.store.servers.get(audience.table.state.guild)).moderator_role
        if telling.sending is not None:
            await self._settle(telling.sending)
        if telling.board is None and self.grip:
            await self._fill_placeholder(self.grip)
        await self._rewrite_quotes()

        # A run of computer moves is about to follow, and belongs in the same post.
        while not audience.bot.host.time.thinking(audience.table.id):
            if self._post_due():
                await audience.pacer.turn()
                await self._post_next()
            elif self._board()[0] == self._shown or not telling.board or await self._edit_by_grip():
                break
            elif not tidy and not self._stale(telling.board):
                return True
            else:
                await audience.pacer.turn(Urgency.COSMETIC)
                # The wait may have been long, and a new post makes the edit needless.
                await (self._post_next() if self._post_due() else self._edit(telling.board))
                tidy = False
        await self._rewrite_quotes()
        return False

    def _scene(self) -> Scene[Any]:
        return self.audience.scene(moderator_role=self._moderator_role)

    def _board(self) -> tuple[Screen, dict[int, str]]:
        """The current board as it should now look, and the words that it shows."""
        post, scene = self.audience.telling.board or Post(0, 0, 0), self._scene()
        return self._permitted(posts.board_post(self.audience.face, scene, post.first, post.end)), scene.quoted

    def _permitted(self, screen: Screen) -> Screen:
        blind = self.pictures_refused or bot_lacks(self.audience.bot, self.audience.table.state, ("attach_files",))
        return posts.without_pictures(screen) if blind else screen

    def _post_due(self) -> bool:
        audience, telling = self.audience, self.audience.telling
        missing = telling.board is None and audience.table.state.live
        return missing or self.wanted_again or posts.next_post(audience.face, self._scene(), telling.told) is not None

    async def _post_next(self) -> None:
        audience, telling = self.audience, self.audience.telling
        end = posts.next_post(audience.face, self._scene(), telling.told)
        telling.sending = len(audience.table.log) if end is None else end
        await audience.save()
        await self._send(telling.sending)

    @property
    def _nonce(self) -> str:
        return f"{self.audience.table.id:x}-{self.audience.telling.posts}"

    @property
    def _marker(self) -> int:
        """History does not give nonces back, so each post also carries its own as a component id."""
        return zlib.crc32(self._nonce.encode()) >> 2 | 1 << 30

    async def _send(self, end: int) -> Post:
        face, first, scene = self.audience.face, self.audience.telling.told, self._scene()
        last = posts.next_post(face, self._scene(), end) is None
        screen = self._permitted((posts.board_post if last else posts.past_post)(face, scene, first, end))
        self.wanted_again = False
        sent = await self._deliver(screen, lambda m: self._channel.send(**m.as_new, nonce=self._nonce), self._marker)
        post = Post(sent.id, first, end, scene.quoted)
        await self._advance(post, screen)
        return post

    async def _settle(self, end: int) -> None:
        """A post's fate is unknown. Look for it; failing that, its nonce stops a recent one being doubled."""
        audience, telling = self.audience, self.audience.telling
        unknown = dict.fromkeys(audience.table.words, UNKNOWN)
        if found := await self._find_in_history():
            await self._advance(Post(found, telling.told, end, unknown), None)
        else:
            await audience.pacer.turn()
            post = await self._send(end)
            post.quotes, self._shown = unknown, None

    async def _find_in_history(self) -> int | None:
        audience, board = self.audience, self.audience.telling.board
        await audience.pacer.turn()
        after = discord.Object(board.message) if board else None
        try:
            async for message in self._channel.history(limit=HISTORY_SEARCHED if after else 100, after=after):
                if message.author == audience.bot.user and marker_of(message) == self._marker:
                    return message.id
        except discord.Forbidden:
            pass
        return None

    async def _advance(self, post: Post, shown: Screen | None) -> None:
        audience, telling = self.audience, self.audience.telling
        old, grip = telling.board, self.grip
        telling.quoting += [old] if old and old.quotes else []
        telling.board, telling.told, telling.sending = post, post.end, None
        telling.posts += 1
        self._shown, self.grip, self.chat_since = shown, None, 0
        await audience.save()
        # An old board loses its buttons only where that is free. They answer properly in any case.
        if old and grip:
            scene = self._scene()
            if await grip.edit(posts.past_post(audience.face, scene, old.first, old.end)):
                old.quotes = scene.quoted

    async def _fill_placeholder(self, grip: Grip) -> None:
        """A lobby is the answer to the command that opened it."""
        screen, _ = self._board()
        if message := await grip.edit(screen):
            self.audience.telling.board, self._shown = Post(message, 0, 0), screen
            await self.audience.save()

    async def _edit_by_grip(self) -> bool:
        screen, quotes = self._board()
        edited = self.grip is not None and await self.grip.edit(screen) is not None
        if edited:
            await self._note_shown(screen, quotes)
        return edited

    async def _edit(self, post: Post) -> None:
        screen, quotes = self._board()
        try:
            await self._deliver(screen, lambda m: self._channel.get_partial_message(post.message).edit(**m.as_edit))
        except discord.HTTPException as error:
            if error.code not in (Code.UNKNOWN_MESSAGE, Code.THREAD_ARCHIVED, Code.TOO_MANY_OLD_EDITS):
                raise
            self.wanted_again = True
        else:
            await self._note_shown(screen, quotes)

    async def _note_shown(self, screen: Screen, quotes: dict[int, str]) -> None:
        self._shown = screen
        if (post := self.audience.telling.board) and post.quotes != quotes:
            post.quotes = quotes
            await self.audience.save()

    def _stale(self, post: Post) -> bool:
        words = self.audience.table.words
        return any(words[move].standing != standing for move, standing in post.quotes.items())

    async def _rewrite_quotes(self) -> None:
        """Older posts follow when their words are struck or released."""
        audience = self.audience
        for post in filter(self._stale, list(audience.telling.quoting)):
            await audience.pacer.turn()
            scene = self._scene()
            edit = (await render(posts.past_post(audience.face, scene, post.first, post.end))).as_edit
            try:
                await self._channel.get_partial_message(post.message).edit(**edit)
            except discord.HTTPException as error:
                if error.code == Code.THREAD_ARCHIVED:
                    # Posting reopens the thread.
                    self.wanted_again = True
                    return
                if error.code != Code.UNKNOWN_MESSAGE:
                    raise
            post.quotes = scene.quoted
            await audience.save()

    async def _deliver(
        self, screen: Screen, request: Callable[[Message], Awaitable[T]], marker: int | None = None
    ) -> T:
        try:
            return await request(await render(screen, marker))
        except discord.Forbidden as error:
            plain = posts.without_pictures(screen)
            if error.code != Code.MISSING_PERMISSIONS or plain == screen:
                raise
        await self.audience.pacer.turn()
        result = await request(await render(plain, marker))
        self.pictures_refused = True
        return result
