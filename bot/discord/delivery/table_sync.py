"""The jobs that update one table's messages. Each runs apart from the others, and is retried until it is done."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from math import inf

from bot.discord import access
from bot.discord.delivery.board import Board
from bot.discord.delivery.context import Clicked, DeliveryContext
from bot.discord.delivery.hands import DM, Panel
from bot.discord.delivery.owner import Owner
from bot.discord.transport import errors
from bot.discord.transport.errors import FAILURES, Code
from bot.discord.transport.interaction_token import InteractionToken
from bot.domain.refusals import RefusedError
from bot.domain.tables import News, Notice, Person, Status
from bot.domain.tempo import MINUTE, UNREACHABLE_LIMIT
from bot.host import seating
from bot.host.table import Table
from bot.runtime.keyed_tasks import Job, KeyedTasks
from bot.runtime.rate_limiter import Urgency
from bot.show.language import speaking
from bot.show.screen import Screen

log = logging.getLogger(__name__)
EDIT_DELAY = 0.25
"""Tidying waits this long, so that changes close together make one edit."""
TAP_DELAY = 0.05
"""A tapped hand waits this long for the tap's move, so that the two make one edit."""
BURIED_BY = 8
REPOST_DELAY = 20
VOUCHED_FOR = 15 * MINUTE
"""How long someone who plays only by DM is taken to be in the server still. Asking costs a request."""


class TableSync:
    def __init__(self, context: DeliveryContext, tasks: KeyedTasks, on_finished: Callable[[int], object]) -> None:
        self.context = context
        self.board = Board(context)
        self.dms: dict[int, DM] = {}
        self.blocked = False
        """Whether Discord refuses to let the bot post in the channel."""
        self._panels: dict[int, Panel] = {}
        self._host = context.host
        self._tasks = tasks
        self._on_finished = on_finished
        self._unfinished: set[str] = set()
        self._failing_since: dict[str, float] = {}
        self._lines_seen = len(context.table.log)
        self._in_server_at: dict[int, float] = {}

    def update_all(self, table: Table | None = None) -> None:
        self.context.show(table or self.context.table)
        table = self.context.table
        for line in table.log[self._lines_seen :]:
            if line == Notice(News.RESUMED):
                for panel in self._panels.values():
                    panel.bring_down()
            # Nobody's leaving the server is announced, but silence and closed DMs are signs of it.
            if isinstance(line, Notice) and line.news in (News.REMINDED, News.NO_DMS) and line.user:
                self._check_membership(line.user)
        self._lines_seen = len(table.log)
        self.update_channel()
        for user in {*table.state.sat, *self.dms}:
            self.update_player(user)
        if table.state.status is Status.LOBBY:
            for user in table.state.people:
                self._tasks.soon((table.id, "open DM", user), partial(self._open_dm, user))

    def update_channel(self) -> None:
        self.board.caught_up.clear()
        self._run("channel", self._catch_up)

    def update_player(self, user: int, delay: float = 0) -> None:
        self._restart(f"DM {user}", partial(self._update_dm, self._dm_of(user)), delay)
        if user in self._panels:
            self._restart(f"panel {user}", self._panels[user].update, delay)

    def clicked(self, click: Clicked, step: str | None, detailed: bool | None) -> None:
        board, message, now = self.context.cursor.board, click.interaction.message, self._host.time.now()
        if click.on_private_message or click.placeholder:
            if not self._dm_of(click.user).tapped(click, step, detailed):
                if click.user not in self._panels:
                    self._panels[click.user] = Panel(self.context, click.user)
                self._panels[click.user].tapped(click, step, detailed)
            self.context.tapped[click.user] = now
            self.context.typing.discard(click.user)
            self.update_player(click.user, self._merging(TAP_DELAY))
        elif board and message and board.message == message.id:
            self.board.use_token(InteractionToken(click.interaction))
        if click.interaction.guild_id:
            self._in_server_at[click.user] = now
        elif now > self._in_server_at.setdefault(click.user, now) + VOUCHED_FOR:
            self._check_membership(click.user)
        if self.blocked:
            self.update_channel()
        self._finish_if_done()

    def opening_form(self, user: int) -> None:
        self.context.typing.add(user)
        self.context.tapped[user] = self._host.time.now()

    def post_again(self) -> None:
        self.board.post_again()
        self.update_channel()

    def recheck(self) -> None:
        """Edit the board. That shows whether it is still there, and stops the clocks if Discord is down."""
        self.board.doubt()
        self.update_all()

    def deleted(self, messages: set[int]) -> None:
        self.board.deleted(messages)
        self.update_channel()

    def chat(self) -> None:
        self.board.chatted()
        if self.blocked or self.board.messages_below >= BURIED_BY:
            self._tasks.later((self.context.table.id, "unbury"), self._merging(REPOST_DELAY), self._unbury)

    async def _unbury(self) -> None:
        if self.board.messages_below >= BURIED_BY and self.context.table.state.live:
            self.post_again()
        elif self.blocked and self.context.table.state.live:
            # Mentioning the bot is how it is added to a private thread.
            self.update_channel()

    def _set_alarm(self) -> None:
        """For the next notification, link to expire, or DM to give up on. With clocks off, nobody is hurried."""
        key, now = (self.context.table.id, "alarm"), self._host.time.now()
        waits = [each.at - now for each in self.context.unsent() if each.at > now and self.context.settings.clocks]
        waits += [at - now for at in self.context.delayed.values() if at > now]
        wait = min([*waits, *(link.seconds_left for link in self.board.links)], default=inf)
        self._tasks.cancel(key)
        if self.context.table.state.live and wait < inf:
            # Uptime stands still in an outage, so the alarm can ring early again and again.
            self._tasks.later(key, max(wait, 1), self._ring)

    async def _ring(self) -> None:
        self.update_all()

    def _merging(self, delay: float) -> float:
        return delay if self.context.settings.merging else 0

    def _dm_of(self, user: int) -> DM:
        if user not in self.dms:
            self.dms[user] = DM(self.context, user, self.board)
        return self.dms[user]

    def _restart(self, name: str, job: Job, delay: float = 0) -> None:
        """Run a job even if it is waiting to be retried."""
        self._tasks.cancel((self.context.table.id, name))
        self._run(name, job, delay)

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
            if name == "finishing" and not self._unfinished:
                for owner in (self.board, *self.dms.values(), *self._panels.values()):
                    context.sender.attachments.take(owner.place().message)
                self._on_finished(context.table.id)
            else:
                self._finish_if_done()

    def _finish_if_done(self) -> None:
        if not self.context.table.state.live and not self._unfinished:
            self._run("finishing", partial(self.context.store.tables.deactivate, self.context.table.state))

    async def _open_dm(self, user: int) -> None:
        """From the lobby, so that the deal has one request fewer to wait for."""
        context = self.context

        async def needed() -> bool:
            waiting = context.table.state.status is Status.LOBBY and user in context.table.state.people
            return waiting and await context.gets_dms(user) and not await context.store.dm_channels.get(user)

        with suppress(*errors.RECOVERABLE):
            if await needed():
                async with context.limiter.turn(Urgency.SPARE, needed) as still_needed:
                    if still_needed:
                        await context.dm_channel(user)

    async def _update_dm(self, dm: DM) -> None:
        try:
            if await dm.update():
                self._run(f"tidying DM {dm.user}", partial(self._tidy, dm, partial(self.update_player, dm.user)))
        finally:
            if dm.user in self.context.delayed:
                self._set_alarm()
            # Their notification may have to go to the channel instead.
            if not await self.context.gets_dms(dm.user) and self.context.due():
                self.update_channel()

    async def _catch_up(self) -> None:
        context, time = self.context, self._host.time
        try:
            untidy = await self.board.catch_up()
        except Exception as error:
            time.channel_lost(context.table.id)
            if self._gone(error):
                await self._lose_channel()
                return
            if isinstance(error, FAILURES) and not errors.transient(error):
                self._block()
            raise
        finally:
            if not self._tasks.waiting((context.table.id, "channel")):
                self.board.caught_up.set()
            # A new post pushes panels up, and a new picture ends the links to the last.
            for user, dm in self.dms.items():
                if dm.drop_dead_links() or (user in self._panels and self._panels[user].buried):
                    self.update_player(user)
            self._set_alarm()
        if not context.computers_next:
            self.blocked = False
            if untidy:
                self._run("tidying", partial(self._tidy, untidy, self.update_channel), self._merging(EDIT_DELAY))
            await time.channel_found(context.table.id)

    async def _tidy(self, owner: Owner, carry_on: Callable[[], None]) -> None:
        try:
            await owner.tidy()
        except Exception:
            if owner is self.board:
                carry_on()
            raise
        carry_on()

    async def _lose_channel(self) -> None:
        self.context.channel_gone = True
        self.context.show(await self._host.apply(self.context.table.id, seating.abandon))
        for user in self.dms:
            self.update_player(user)

    def _gone(self, error: Exception) -> bool:
        client = self.context.client
        removed = client.is_ready() and client.get_guild(self.context.table.state.guild) is None
        return removed or errors.code_of(error) in (Code.UNKNOWN_CHANNEL, Code.UNKNOWN_GUILD)

    def _block(self) -> None:
        """Tell the host why, once."""
        state = self.context.table.state
        if state.live and not self.blocked:
            self._run("warning", partial(self._warn, state.host, access.obstacle(self.context.client, state)))
        self.blocked = True

    async def _warn(self, user: int, text: str) -> None:
        with suppress(*FAILURES):
            if await self.context.gets_dms(user):
                await self.context.sender.notify(await self.context.dm_channel(user), Screen([text]))

    def _check_membership(self, user: int) -> None:
        self._in_server_at[user] = self._host.time.now()
        self._tasks.soon((self.context.table.id, "membership", user), partial(self._unseat_if_gone, user))

    async def _unseat_if_gone(self, user: int) -> None:
        table = self.context.table
        with suppress(*errors.RECOVERABLE, RefusedError):
            if await access.member_of(self.context.client, table.state, user) is None:
                await self._host.apply(table.id, seating.leave, Person(user))
