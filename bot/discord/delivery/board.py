"""A table's posts in its channel.

The newest is the board. Moves are added to it by editing, until the game opens a new post; it is then shrunk to its
story.
"""

import asyncio
from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta

import discord

from bot.discord.access import bot_lacks
from bot.discord.delivery.context import DeliveryContext
from bot.discord.delivery.notifications import Notification
from bot.discord.delivery.owner import Owner, Place
from bot.discord.delivery.plan import Content, Request, Wanted
from bot.discord.transport.errors import Code, ignoring, transient
from bot.discord.transport.interaction_token import InteractionToken
from bot.discord.transport.payloads import Link
from bot.domain.delivery_cursor import UNKNOWN, Post, Stamp
from bot.domain.tables import Clearance, Status
from bot.engine.contract import Wait
from bot.host.variants import name_in_lobby
from bot.show import lobby, posts
from bot.show.language import speaking
from bot.show.screen import Picture, Screen
from bot.show.story import story as tell

SLOW_SECONDS = 10
"""A request that takes this long stops the table's clocks. discord.py waits out some errors without telling us."""
EDITABLE_FOR = timedelta(minutes=55)
"""Discord rations edits to messages over an hour old."""
OUT_OF_SIGHT = 3
"""With this many messages under the board, an edit might go unseen, so news gets a new post."""
UPLOAD_SECONDS = 1
"""How long a hand waits for the board's picture before it uploads its own."""


class Board(Owner):
    def __init__(self, context: DeliveryContext) -> None:
        super().__init__(context)
        self.messages_below = 0
        self.caught_up = asyncio.Event()
        """Set unless the channel's job is due or under way."""
        self._channel = context.table.state.channel
        self._post_again = False
        self._deleted: set[int] = set()
        """A deletion can be announced before Discord's answer to the post."""
        self._old_posts: dict[int, OldPost] = {}
        self._content = context.cached(self._compose)
        scene = context.cached(context.scene)
        self._next_post = context.cached(lambda first: posts.next_post(context.presenter, scene(), first))
        self._takes = context.cached(lambda first, end: posts.board_takes(context.presenter, scene(), first, end))

    def post_again(self) -> None:
        self._post_again = True

    def chatted(self) -> None:
        self.messages_below += 1

    def deleted(self, messages: Collection[int]) -> None:
        self._deleted.update(messages)
        if self.place().message in self._deleted:
            self._refusal = Code.UNKNOWN_MESSAGE

    @property
    def links(self) -> list[Link]:
        """The board's pictures that another message can show."""
        return [] if self._refusal else self._context.sender.attachments.links(self.place().message)

    async def link_to(self, picture: Picture) -> Link | None:
        """The board's file of this picture. It may still be on its way."""
        if not any(map(picture.draws_like, self.links)):
            with suppress(TimeoutError):
                async with asyncio.timeout(UPLOAD_SECONDS):
                    await self.caught_up.wait()
        return next(filter(picture.draws_like, self.links), None)

    async def catch_up(self) -> Owner | None:
        """Make the requests that play needs in the channel. Returns the post to tidy first, if any."""
        await self._call_players()
        await self._requote()
        untidy = await self.update()
        await self._requote()
        old_posts = map(self._owner_of, self._context.cursor.to_shrink)
        return next((post for post in old_posts if not post.left_alone), self if untidy else None)

    async def _call_players(self) -> None:
        """A lobby's call to its players, or to a role, stays as a plain message with the lobby under it."""
        context = self._context
        for line, notice in () if context.table.state.sat else lobby.calls(scene := context.scene()):
            if context.cursor.owes(key := f"call {line}", Stamp(0)):
                call = lobby.call(context.presenter, scene, notice)
                with ignoring(Code.UNKNOWN_MESSAGE):
                    await context.sender.notify(self._channel, call, f"{context.table.id:x}c{line}")
                context.cursor.notified_of(key, Stamp(0))
                self._post_again |= context.table.state.live

    async def _requote(self) -> None:
        """Rewrite older posts whose words have been struck or released."""
        for post in filter(self._context.misquotes, self._context.cursor.old_posts):
            with ignoring(Code.THREAD_ARCHIVED):
                await self._owner_of(post).update()
                continue
            # Posting reopens the thread.
            self.post_again()
            await self.update()
            await self._owner_of(post).update()

    def _owner_of(self, post: Post) -> "OldPost":
        if post.message not in self._old_posts:
            self._old_posts[post.message] = OldPost(self._context, post.message)
        return self._old_posts[post.message]

    def place(self) -> Place:
        """A lobby is the answer to the command that opened it, so a token can send the first post."""
        cursor = self._context.cursor
        return Place(
            self._channel, cursor.board.message if cursor.board else 0, cursor.sending is not None, not cursor.board
        )

    async def wanted(self) -> Wanted | None:
        context, cursor = self._context, self._context.cursor
        role, name = await self._moderator_role(), await name_in_lobby(context.host, context.table.state)
        new_post = bool(await self._owed(role)) or self._post_again
        board, lines = cursor.board, len(context.table.log)
        misquoted = board is not None and context.misquotes(board)
        if context.computers_next and not (misquoted or self._post_again):
            return None
        if board is None:
            return Wanted(None, new_post or context.table.state.live or self._next_post(cursor.told) is not None)
        # A post that has been begun starts where the board ends.
        news = self._next_post(board.end) is not None
        takes_rest = cursor.sending is None and (not news or self._takes(board.first, board.end))
        # Lines that tell nothing leave the cursor as it is, which spares a write.
        content = self._content(board.first, lines if news and takes_rest else board.end, role, name)
        new_post = new_post or not takes_rest or self._worn_out(board, misquoted, news)
        return Wanted(content, new_post, news, misquoted)

    def _worn_out(self, board: Post, misquoted: bool, news: bool) -> bool:
        """Whether an edit would fail or go unseen. A finished table's board is replaced only for news."""
        if self._refusal and (self._context.table.state.live or (misquoted and self._refusal != Code.UNKNOWN_MESSAGE)):
            return True
        old = discord.utils.utcnow() - discord.utils.snowflake_time(board.message) > EDITABLE_FOR
        return news and (old or self._refusal is not None or self.messages_below >= OUT_OF_SIGHT)

    def _compose(self, first: int, end: int, role: int | None, variant_name: str) -> Content:
        """A post as it should now look. It is a board only if nothing is to follow."""
        context, state = self._context, self._context.table.state
        scene = context.scene(moderator_role=role, variant_name=variant_name)
        # A lobby's language can change while its job is running.
        with speaking(state.setup.language):
            newest = self._next_post(end) is None
            screen = (posts.board_post if newest else posts.past_post)(context.presenter, scene, first, end)
            if bot_lacks(context.client, state, ("attach_files",)):
                screen = posts.without_pictures(screen)
            playing = state.status is Status.PLAYING
            story = tell(context.presenter, scene, first, end) if playing else screen.blocks
        # Ticking off who has answered leaves these facts true, so it is only tidying.
        asked = ((awaited.prompt.seat, awaited.prompt.id) for awaited in scene.awaited)
        told = tuple(line for line in story if isinstance(line, str))
        return Content(screen, frozenset({(told, state.status, state.pause is None), *asked}), scene.quoted, end)

    async def _moderator_role(self) -> int | None:
        reviewing = any(prompt.wait is Wait.REVIEW for prompt in self._context.table.prompts())
        return (await self._context.server_settings()).moderator_role if reviewing else None

    async def _owed(self, role: int | None) -> list[Notification]:
        """The notifications for the moderators, and for those who get no DM."""
        context = self._context
        due = context.due() if context.table.state.live else []
        return [each for each in due if (not await context.gets_dms(each.user) if each.user else role)]

    async def _make(self, request: Request) -> None:
        # The request is not cancelled: in a global rate limit, that would leave discord.py waiting for ever.
        context = self._context
        alarm = asyncio.get_running_loop().call_later(SLOW_SECONDS, context.host.time.channel_lost, context.table.id)
        try:
            await super()._make(request)
        finally:
            alarm.cancel()

    async def _change(self, content: Content | None, token: InteractionToken | None) -> bool:
        context, board = self._context, self._context.cursor.board
        assert board and content
        # Whatever is being changed, a failure may mean that the channel is out of reach.
        self.doubt()
        context.cursor.begin_edit(board, content.quotes)
        if UNKNOWN in board.quotes.values():
            await context.save()
        if done := await super()._change(content, token):
            context.cursor.board_edited(content.end, content.quotes)
        return done

    async def _begin_send(self) -> tuple[Place, str, Content]:
        context, cursor, role = self._context, self._context.cursor, await self._moderator_role()
        name = await name_in_lobby(context.host, context.table.state)
        owed, lines, self._post_again = await self._owed(role), len(context.table.log), False
        end = cursor.begin_post(self._next_post(cursor.told) or lines)
        notifies = owed and end == lines
        content = context.notification(owed, role) if notifies else self._content(cursor.told, end, role, name)
        return self.place(), f"{context.table.id:x}-{cursor.posts}", content

    def _arrived(self, channel: int, message: int, content: Content | None) -> None:
        cursor, last, token = self._context.cursor, self._context.cursor.board, self._token
        assert cursor.sending is not None
        quotes = dict(content.quotes) if content else dict.fromkeys(self._context.table.words, UNKNOWN)
        cursor.post_arrived(Post(message, cursor.told, cursor.sending, quotes), self._refusal != Code.UNKNOWN_MESSAGE)
        super()._arrived(channel, message, content)
        # Posting reopens a thread, so whatever refused to be tidied is tried again.
        kept = {post.message for post in cursor.old_posts}
        self._old_posts = {each: post for each, post in self._old_posts.items() if each in kept and not post.left_alone}
        (self._owner_of(last) if last else self).use_token(token)
        self._deleted, self.messages_below = self._deleted & {message}, 0
        self.deleted(())


class OldPost(Owner):
    """It is left with only its story, or deleted if it has none."""

    LASTING_REFUSALS = ()

    def __init__(self, context: DeliveryContext, message: int) -> None:
        super().__init__(context)
        self.left_alone = False
        """Whether Discord has refused to let it be tidied."""
        self._message = message
        self._too_old = False

    def place(self) -> Place:
        return Place(self._context.table.state.channel, self._message)

    async def wanted(self) -> Wanted | None:
        context, post = self._context, self._context.cursor.old_post(self._message)
        misquoted = post is not None and context.misquotes(post)
        if post is None or not (misquoted or (post in context.cursor.to_shrink and not self.left_alone)):
            return None
        scene = context.scene()
        story = [] if self._too_old else tell(context.presenter, scene, post.first, post.end)
        content = Content(Screen(story, context.presenter.accent), quotes=scene.quoted) if story else None
        return Wanted(content, misquoted=misquoted)

    async def _change(self, content: Content | None, token: InteractionToken | None) -> bool:
        post, quotes = self._context.cursor.old_post(self._message), content.quotes if content else {}
        assert post
        try:
            with ignoring(Code.UNKNOWN_MESSAGE):
                if not await super()._change(content, token):
                    return False
        except discord.HTTPException as error:
            if not (transient(error) or self._context.misquotes(post)):
                self.left_alone = True
                return False
            if error.code != Code.TOO_MANY_OLD_EDITS or self._too_old:
                raise
            # Struck words must not stay up, even at the cost of the post.
            if set(post.quotes.values()) != {Clearance.HELD}:
                self._too_old = True
                return False
        self._context.cursor.post_shrunk(post, quotes)
        return True
