"""The jobs that update one table's messages. Each runs apart from the others, and is retried until it is done."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from bot.discord import access
from bot.discord.delivery.board import Board
from bot.discord.delivery.context import Clicked, DeliveryContext
from bot.discord.delivery.dm_requests import open_ahead
from bot.discord.delivery.hands import Hands
from bot.discord.transport import errors
from bot.discord.transport.errors import FAILURES, Code
from bot.discord.transport.interaction_token import InteractionToken
from bot.domain.refusals import RefusedError
from bot.domain.tables import News, Notice, Person, Status
from bot.domain.tempo import MINUTE, UNREACHABLE_LIMIT
from bot.host import seating
from bot.runtime.keyed_tasks import Job, KeyedTasks
from bot.show.language import speaking

log = logging.getLogger(__name__)
EDIT_DELAY = 0.25
"""Tidying waits this long, so that changes close together make one edit."""
BURIED_BY = 8
REPOST_DELAY = 20
VOUCHED_FOR = 15 * MINUTE
"""How long someone who plays only by DM is taken to be in the server still. Asking costs a request."""


class TableSync:
    def __init__(self, context: DeliveryContext, tasks: KeyedTasks, on_shelved: Callable[[int], object]) -> None:
        self.context = context
        self.board = Board(context)
        self.hands: dict[int, Hands] = {}
        self.blocked = False
        """Whether Discord refuses to let the bot post in the channel."""
        self._host = context.host
        self._tasks = tasks
        self._on_shelved = on_shelved
        self._unfinished: set[str] = set()
        self._failing_since: dict[str, float] = {}
        self._lines_seen = len(context.table.log)
        self._in_server_at: dict[int, float] = {}

    def update_all(self) -> None:
        table = self.context.table
        for line in table.log[self._lines_seen :]:
            if line == Notice(News.RESUMED):
                for hands in self.hands.values():
                    hands.sink_panel()
            # Nobody's leaving the server is announced, but silence and closed DMs are signs of it.
            if isinstance(line, Notice) and line.news in (News.REMINDED, News.NO_DMS) and line.user:
                self._check_membership(line.user)
        self._lines_seen = len(table.log)
        self.update_channel()
        for user in {*table.state.sat, *self.hands}:
            self.update_player(user)
        self._set_alarm()
        if table.state.status is Status.LOBBY:
            for user in set(table.state.people) - self.context.preferences.keys():
                self._tasks.soon((table.id, "open DM", user), partial(open_ahead, self.context, user))

    def update_channel(self) -> None:
        self._run("channel", self._catch_up)

    def update_player(self, user: int) -> None:
        hands = self._hands_of(user)
        hands.hurry_if_needed()
        self._run(f"DM {user}", partial(self._refresh_dm, hands))
        self._update_panel(user)

    def _update_panel(self, user: int) -> None:
        hands = self._hands_of(user)
        if hands.private:
            self._run(f"panel {user}", hands.refresh_private)

    def hold(self, click: Clicked, step: str | None, detailed: bool | None) -> None:
        board, message = self.context.cursor.board, click.interaction.message
        if click.on_private_message or click.placeholder:
            hands = self._hands_of(click.user)
            hands.hold(click, step, detailed)
            # A tap that makes a move changes nothing until it is committed.
            if hands.private or not hands.dm_is_current():
                self.update_player(click.user)
            self._set_alarm()
        elif board and message and board.message == message.id:
            self.board.token = InteractionToken(click.interaction)
        now = self._host.time.now()
        if click.interaction.guild_id:
            self._in_server_at[click.user] = now
        elif now > self._in_server_at.setdefault(click.user, now) + VOUCHED_FOR:
            self._check_membership(click.user)
        if self.blocked:
            self.update_channel()
        self._shelve_if_done()

    def post_again(self) -> None:
        self.board.wanted_again = True
        self.update_channel()

    def recheck(self) -> None:
        """Edit the board. That shows whether it is still there, and stops the clocks if Discord is down."""
        self.board.shown = None
        self.update_all()

    def deleted(self, messages: set[int]) -> None:
        self.board.deleted |= messages
        self.update_channel()

    def chat(self) -> None:
        self.board.chat_since += 1
        if self.blocked or self.board.chat_since >= BURIED_BY:
            delay = REPOST_DELAY if self.context.settings.merging else 0
            self._tasks.later((self.context.table.id, "unbury"), delay, self._unbury)

    async def _unbury(self) -> None:
        if self.board.chat_since >= BURIED_BY and self.context.table.state.live:
            self.post_again()
        elif self.blocked and self.context.table.state.live:
            # Mentioning the bot is how it is added to a private thread.
            self.update_channel()

    def _set_alarm(self) -> None:
        """For the next notification. With clocks off, nobody is hurried."""
        key, now = (self.context.table.id, "notify"), self._host.time.now()
        self._tasks.cancel(key)
        if self.context.settings.clocks and (times := [each.at for each in self.context.unsent() if each.at > now]):
            # Uptime stands still in an outage, so the alarm can ring early again and again.
            self._tasks.later(key, max(min(times) - now, 1), self._ring)

    async def _ring(self) -> None:
        if self.context.table.state.live:
            self.update_all()

    def _hands_of(self, user: int) -> Hands:
        if user not in self.hands:
            self.hands[user] = Hands(self.context, user)
        return self.hands[user]

    def _run(self, name: str, job: Job, delay: float = 0) -> None:
        self._unfinished.add(name)
        self._tasks.later((self.context.table.id, name), delay, partial(self._attempt, name, job))

    async def _attempt(self, name: str, job: Job) -> None:
        context, time = self.context, self._host.time
        await context.limiter.give_way()
        try:
            await context.load()
            with speaking(context.table.state.setup.language):
                await job()
            await context.save()
        except Exception as error:
            state = context.table.state
            if isinstance(error, errors.RECOVERABLE):
                log.warning("Table %s: %s not updated (%s)", state.id, name, errors.describe(error))
            elif not isinstance(error, RefusedError):
                log.exception("Table %s: %s not updated", state.id, name)
            # The host closes a live table that cannot be reached, so retries always end.
            if state.live or time.now() - state.saved <= UNREACHABLE_LIMIT:
                now = time.uptime.wall_clock()
                self._run(name, job, errors.backoff(error, now - self._failing_since.setdefault(name, now)))
                return
        self._failing_since.pop(name, None)
        if not self._tasks.waiting((context.table.id, name)):
            self._unfinished.discard(name)
            if name == "shelf" and not self._unfinished:
                self._on_shelved(context.table.id)
            else:
                self._shelve_if_done()

    def _shelve_if_done(self) -> None:
        if not self.context.table.state.live and not self._unfinished:
            self._run("shelf", partial(self.context.store.tables.shelve, self.context.table.state))

    async def _refresh_dm(self, hands: Hands) -> None:
        await hands.refresh_dm()
        # Their notification goes to the channel instead.
        if hands.user in self.context.cursor.unreachable and self.context.due():
            self.update_channel()

    async def _catch_up(self) -> None:
        context, time = self.context, self._host.time
        posts = context.cursor.posts
        try:
            caught_up = await self.board.catch_up()
        except Exception as error:
            time.channel_lost(context.table.id)
            if self._gone(error):
                await self._lose_channel()
                return
            if isinstance(error, FAILURES) and not errors.transient(error):
                self._block()
            raise
        finally:
            # A new post pushes private panels up.
            if context.cursor.posts != posts:
                for user in self.hands:
                    self._update_panel(user)
        if caught_up:
            self.blocked = False
            if self.board.untidy():
                merging = context.settings.merging and not (self.board.token and self.board.token.usable)
                self._run("tidying", self._tidy, EDIT_DELAY if merging else 0)
            await time.channel_found(context.table.id)

    async def _tidy(self) -> None:
        try:
            await self.board.tidy()
        finally:
            if self.board.wanted_again or not self.board.shown:
                self.update_channel()

    async def _lose_channel(self) -> None:
        self.context.channel_gone = True
        await self._host.apply(self.context.table.id, seating.abandon)
        for user in self.hands:
            self.update_player(user)

    def _gone(self, error: Exception) -> bool:
        client = self.context.client
        removed = client.is_ready() and client.get_guild(self.context.table.state.guild) is None
        return removed or errors.code_of(error) in (Code.UNKNOWN_CHANNEL, Code.UNKNOWN_GUILD)

    def _block(self) -> None:
        """Tell the host why, once."""
        state = self.context.table.state
        if state.live and not self.blocked:
            warning = access.obstacle(self.context.client, state)
            self._run("warning", partial(self._hands_of(state.host).warn, warning))
        self.blocked = True

    def _check_membership(self, user: int) -> None:
        self._in_server_at[user] = self._host.time.now()
        self._tasks.soon((self.context.table.id, "membership", user), partial(self._unseat_if_gone, user))

    async def _unseat_if_gone(self, user: int) -> None:
        table = self.context.table
        with suppress(*errors.RECOVERABLE, RefusedError):
            if await access.member_of(self.context.client, self.context.limiter, table.state, user) is None:
                await self._host.apply(table.id, seating.leave, Person(user))
