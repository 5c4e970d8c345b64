"""Keeps a table's channel up to date, from a stored cursor.

The newest post is the board. Moves are added to it by editing, until the game opens a new post; it is then shrunk
to its story. A request can take effect and still fail, and the process can die at any point, so a post is recorded
before it is sent, and any step can be repeated.
"""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import Any

import discord
from msgspec import Struct

from bot.discord.access import bot_lacks
from bot.discord.delivery.context import DeliveryContext
from bot.discord.delivery.notifications import Notification
from bot.discord.transport.errors import Code, ignoring, transient
from bot.discord.transport.interaction_token import InteractionToken
from bot.discord.transport.payloads import marker_for, marker_of
from bot.domain.delivery_cursor import UNKNOWN, Post, Stamp
from bot.domain.tables import CALLS, Clearance, Notice, Status
from bot.engine.contract import Wait
from bot.runtime.rate_limiter import Urgency
from bot.show import lobby, panel, posts
from bot.show.language import speaking
from bot.show.scene import Scene
from bot.show.screen import Screen
from bot.show.story import story as tell

HISTORY_SEARCHED = 500
SLOW_SECONDS = 10
"""A request that takes this long stops the table's clocks. discord.py waits out some errors without telling us."""
EDITABLE_FOR = timedelta(minutes=55)
"""Discord rations edits to messages over an hour old."""
OUT_OF_SIGHT = 3
"""With this many messages under the board, an edit might go unseen, so news gets a new post."""


class _Version(Struct, frozen=True):
    """The board as it was at one time, or as it should be now."""

    screen: Screen
    quotes: dict[int, str]
    end: int
    story: list[str]
    phase: tuple[Status, bool]
    asked: frozenset[tuple[int | None, int]]

    def has_news_for(self, shown: "_Version") -> bool:
        """Whether play needs the difference. Ticking off who has answered, for one, is only tidying."""
        return (self.story, self.phase) != (shown.story, shown.phase) or not self.asked <= shown.asked


class Board:
    def __init__(self, context: DeliveryContext) -> None:
        self.context = context
        self.token: InteractionToken | None = None
        """From the last click on the board."""
        self.shown: _Version | None = None
        """None unless we can be sure."""
        self.wanted_again = False
        self.deleted: set[int] = set()
        self.chat_since = 0
        self._channel = context.table.state.channel
        self._moderator_role: int | None = None
        self._old_tokens: dict[int, InteractionToken] = {}
        self._uneditable: set[int] = set()
        """Old posts to leave alone until there is another."""
        self._lock = asyncio.Lock()
        self._built: tuple[object, _Version] | None = None
        self._taken: tuple[object, bool] = (None, False)

    async def catch_up(self) -> bool:
        """Make the requests that play needs. Returns False if some are left until computers have moved."""
        context, cursor = self.context, self.context.cursor
        async with self._lock:
            await self._look_up_moderators()
            await self._call_players()
            while True:
                board = cursor.board
                if misquoting := next(filter(self._misquotes, cursor.old_posts), None):
                    await self._requote(misquoting)
                elif board and self._misquotes(board) and not self.wanted_again:
                    await self._turn_and_edit(board)
                elif context.computers_next:
                    return False
                elif board and self._may_tell_more(board):
                    await self._turn_and_edit(board)
                elif await self._post_due():
                    await self._post()
                elif board and self._has_news(board):
                    await self._turn_and_edit(board)
                else:
                    return True

    async def tidy(self) -> None:
        """Shrink old posts and touch up the board, with requests that nothing else wants."""
        while untidy := self.untidy():
            paid = not self._token_for(untidy)
            if paid:
                await self.context.limiter.turn(Urgency.SPARE)
            async with self._lock:
                # The wait may have been long.
                if (post := self.untidy()) and (paid or self._token_for(post)):
                    await (self._edit if post is self.context.cursor.board else self._shrink)(post, paid)
                elif paid:
                    self.context.limiter.give_back(Urgency.SPARE)
            # A long backlog must not start again from its first post after a restart.
            await self.context.save()

    def untidy(self) -> Post | None:
        context, board = self.context, self.context.cursor.board
        if post := next((each for each in context.cursor.to_shrink if each.message not in self._uneditable), None):
            return post
        if not (board and self.shown) or self.wanted_again or context.computers_next or not self._takes_rest(board):
            return None
        wanted = self._version(board.first, len(context.table.log))
        return board if wanted.screen != self.shown.screen and not wanted.has_news_for(self.shown) else None

    async def _look_up_moderators(self) -> None:
        context = self.context
        if any(prompt.wait is Wait.REVIEW for prompt in context.table.prompts()):
            self._moderator_role = (await context.server_settings()).moderator_role

    async def _call_players(self) -> None:
        """A lobby's call to its players, or to a role, stays as a plain message with the lobby under it."""
        context = self.context
        for line, notice in enumerate(context.table.log if context.table.state.status is Status.LOBBY else ()):
            calling = isinstance(notice, Notice) and notice.news in CALLS
            if calling and context.cursor.owes(key := f"call {line}", Stamp(0)):
                assert isinstance(notice, Notice)
                call = lobby.call(context.presenter, self._scene(), notice)
                await context.limiter.turn()
                text, nonce = "\n".join(map(str, call.blocks)), f"{context.table.id:x}c{line}"
                with ignoring(Code.UNKNOWN_MESSAGE):
                    await context.sender.notify(self._channel, text, users=call.ping, role=call.ping_role, nonce=nonce)
                context.cursor.notified_of(key, Stamp(0))
                self.wanted_again = True

    def _scene(self) -> Scene[Any]:
        return self.context.scene(moderator_role=self._moderator_role, dms=self.context.settings.dms)

    def _version(self, first: int, end: int) -> _Version:
        """A post as it should now look."""
        context, state = self.context, self.context.table.state
        pictures = not bot_lacks(context.client, state, ("attach_files",))
        inputs = (state.revision, context.host.time.uptime.lost, self._moderator_role, pictures, first, end)
        if not self._built or self._built[0] != inputs:
            # A lobby's language can change while its job is running.
            with speaking(state.setup.language):
                self._built = inputs, self._build(first, end, pictures)
        return self._built[1]

    def _build(self, first: int, end: int, pictures: bool) -> _Version:
        """It is a board only if nothing is to follow."""
        presenter, scene, state = self.context.presenter, self._scene(), self.context.table.state
        newest = end == len(scene.log) or posts.next_post(presenter, self._scene(), end) is None
        compose = posts.board_post if newest else posts.past_post
        screen = compose(presenter, scene, first, end)
        if not pictures:
            screen = posts.without_pictures(screen)
        story = tell(presenter, scene, first, end)
        if state.status is Status.LOBBY:
            story = [block for block in screen.blocks if isinstance(block, str)]
        asked = frozenset((awaited.prompt.seat, awaited.prompt.id) for awaited in scene.awaited)
        return _Version(screen, scene.quoted, end, story, (state.status, state.pause is None), asked)

    def _takes_rest(self, board: Post) -> bool:
        context = self.context
        if context.cursor.sending is not None:
            # The post that has been begun starts where the board ends.
            return False
        inputs = (context.table.state.revision, board.first, board.end)
        if self._taken[0] != inputs:
            whole = board.end == len(context.table.log)
            self._taken = inputs, whole or posts.board_takes(context.presenter, self._scene(), board.first, board.end)
        return self._taken[1]

    def _has_news(self, board: Post) -> bool:
        return not self.shown or self._version(board.first, len(self.context.table.log)).has_news_for(self.shown)

    def _misquotes(self, post: Post) -> bool:
        words = self.context.table.words
        return any(move not in words or words[move].clearance != clearance for move, clearance in post.quotes.items())

    def _may_tell_more(self, board: Post) -> bool:
        """Whether an edit whose fate is unknown may have added lines, which a new post would tell again."""
        replacing = self.wanted_again or self.context.cursor.sending is not None or board.message in self.deleted
        return not (self.shown or replacing) and board.end < len(self.context.table.log)

    def _token_for(self, post: Post) -> InteractionToken | None:
        token = self.token if post is self.context.cursor.board else self._old_tokens.get(post.message)
        return token if token and token.usable else None

    @property
    def _nonce(self) -> str:
        return f"{self.context.table.id:x}-{self.context.cursor.posts}"

    async def _owed(self) -> list[Notification]:
        """The notifications for those who get no DM."""
        context = self.context
        due = context.due() if context.table.state.live else []
        return [each for each in due if (not await context.gets_dms(each.user) if each.user else self._moderator_role)]

    async def _post_due(self) -> bool:
        context, cursor = self.context, self.context.cursor
        board, live = cursor.board, context.table.state.live
        if self.wanted_again or cursor.sending is not None or await self._owed():
            return True
        if board is None:
            return live or posts.next_post(context.presenter, self._scene(), cursor.told) is not None
        if (live and board.message in self.deleted) or not self._takes_rest(board):
            return True
        old = discord.utils.utcnow() - discord.utils.snowflake_time(board.message) > EDITABLE_FOR
        unseen = old or self.chat_since >= OUT_OF_SIGHT or board.message in self.deleted
        return unseen and posts.next_post(context.presenter, self._scene(), board.end) is not None

    async def _post(self) -> None:
        context, cursor = self.context, self.context.cursor
        # A lobby is the answer to the command that opened it, which costs nothing.
        if cursor.board or not (self.token and self.token.usable):
            await context.limiter.turn()
        self.wanted_again = False
        try:
            if cursor.sending is None:
                end = posts.next_post(context.presenter, self._scene(), cursor.told)
                cursor.begin_post(end or len(context.table.log))
                await context.save()
                post, shown = await self._send()
            else:
                post, shown = await self._settle(), None
        except discord.NotFound as error:
            if error.code != Code.UNKNOWN_MESSAGE:
                raise
            cursor.post_lost()
            self.wanted_again = True
            return
        if cursor.board:
            self._old_tokens |= {cursor.board.message: self.token} if self.token else {}
            self.token = None
        cursor.post_arrived(post, shrink_last=not (cursor.board and cursor.board.message in self.deleted))
        self.shown, self.chat_since = shown, 0
        self.deleted &= {post.message}
        self._uneditable.clear()
        await context.save()

    async def _settle(self) -> Post:
        """A post's fate is unknown. Look for it; failing that, its nonce stops a recent one being doubled."""
        context, cursor = self.context, self.context.cursor
        assert cursor.sending is not None
        message = await self._find()
        if message is None:
            await context.limiter.turn()
            message = (await self._send())[0].message
        return Post(message, cursor.told, cursor.sending, dict.fromkeys(context.table.words, UNKNOWN))

    async def _find(self) -> int | None:
        client, board = self.context.client, self.context.cursor.board
        after = discord.Object(board.message) if board else None
        with self._watched(), suppress(discord.Forbidden):
            async for message in client.get_partial_messageable(self._channel).history(
                limit=HISTORY_SEARCHED, after=after
            ):
                if message.author == client.user and marker_of(message) == marker_for(self._nonce):
                    return message.id
        return None

    async def _send(self) -> tuple[Post, _Version | None]:
        """Make the post that the cursor has begun. One that notifies starts as plain text, and is then edited."""
        context, cursor = self.context, self.context.cursor
        first, end, marker = cursor.told, cursor.sending, marker_for(self._nonce)
        assert end is not None
        await self._look_up_moderators()
        if end == len(context.table.log) and (owed := await self._owed()):
            return Post(await self._notify(owed), first, end), None
        version = self._version(first, end)
        message = await self.token.edit(version.screen, marker) if self.token and not cursor.board else None
        with self._watched():
            message = message or await context.sender.send(
                self._channel, version.screen, nonce=self._nonce, marker=marker
            )
        return Post(message, first, end, dict(version.quotes)), version

    async def _notify(self, owed: list[Notification]) -> int:
        context, lines = self.context, dict[str, str]()
        for each in owed:
            text = panel.notification(context.presenter, context.scene(each.user), each.stamp.last_warning)
            lines[text] = lines.get(text, "") + (f"<@{each.user}> " if each.user else f"<@&{self._moderator_role}> ")
        with self._watched():
            message = await context.sender.notify(
                self._channel,
                "\n".join(mentions + text for text, mentions in lines.items()),
                users=[each.user for each in owed if each.user],
                role=None if all(each.user for each in owed) else self._moderator_role,
                nonce=self._nonce,
            )
        for each in owed:
            context.cursor.notified_of(each.key, each.stamp)
        return message

    async def _turn_and_edit(self, board: Post) -> None:
        if paid := not self._token_for(board):
            await self.context.limiter.turn()
        # The wait may have been long, and a new post makes the edit needless.
        if not (paid and self.shown) or self._misquotes(board) or self._takes_rest(board):
            await self._edit(board, paid)
        else:
            self.context.limiter.give_back()

    async def _edit(self, board: Post, paid: bool) -> None:
        context = self.context
        await self._look_up_moderators()
        version = self._version(board.first, len(context.table.log) if self._takes_rest(board) else board.end)
        self.shown = None
        context.cursor.begin_edit(board, version.quotes)
        if UNKNOWN in board.quotes.values():
            await context.save()
        try:
            if not await self._replace(board, version.screen, paid):
                return
        except discord.HTTPException as error:
            if error.code not in (Code.UNKNOWN_MESSAGE, Code.THREAD_ARCHIVED, Code.TOO_MANY_OLD_EDITS):
                raise
            words_remain = error.code != Code.UNKNOWN_MESSAGE and self._misquotes(board)
            if context.table.state.live or words_remain or version.end > board.end:
                self.wanted_again = True
                return
        self.shown = version
        context.cursor.board_edited(version.end, version.quotes)

    async def _replace(self, post: Post, screen: Screen, paid: bool) -> bool:
        """Returns False if no turn was taken and the token no longer works."""
        if not paid:
            return bool((token := self._token_for(post)) and await token.edit(screen))
        with self._watched():
            await self.context.sender.edit(self._channel, post.message, screen)
        return True

    async def _requote(self, post: Post) -> None:
        """Someone's words in an older post have been struck or released."""
        await self.context.limiter.turn()
        with ignoring(Code.THREAD_ARCHIVED):
            return await self._rewrite(post, paid=True)
        # Posting reopens the thread.
        await self._post()
        await self.context.limiter.turn()
        return await self._rewrite(post, paid=True)

    async def _shrink(self, post: Post, paid: bool) -> None:
        try:
            await self._rewrite(post, paid)
        except discord.HTTPException as error:
            if transient(error):
                raise
            self._uneditable.add(post.message)

    async def _rewrite(self, post: Post, paid: bool) -> None:
        """Leave an older post with only its story, or delete it if it has none."""
        context, scene = self.context, self._scene()
        story = tell(context.presenter, scene, post.first, post.end)
        with ignoring(Code.UNKNOWN_MESSAGE):
            if paid and not story:
                await context.client.http.delete_message(self._channel, post.message)
            elif not story:
                if not await self._old_tokens.pop(post.message).delete():
                    return
            else:
                try:
                    if not await self._replace(post, Screen(story, context.presenter.accent), paid):
                        return
                except discord.HTTPException as error:
                    if error.code != Code.TOO_MANY_OLD_EDITS or not self._misquotes(post):
                        raise
                    # Struck words must not stay up, even at the cost of the post.
                    if set(post.quotes.values()) != {Clearance.HELD}:
                        await context.client.http.delete_message(self._channel, post.message)
        self._old_tokens.pop(post.message, None)
        context.cursor.post_shrunk(post, scene.quoted)

    @contextmanager
    def _watched(self) -> Iterator[None]:
        # The request is not cancelled: in a global rate limit, that would leave discord.py waiting for ever.
        context = self.context
        alarm = asyncio.get_running_loop().call_later(SLOW_SECONDS, context.host.time.channel_lost, context.table.id)
        try:
            yield
        finally:
            alarm.cancel()
