"""Tells Discord about tables once they are committed. Each table, and each hand, is told independently."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from bot.chores import Chores
from bot.client import Freemove
from bot.host import seating
from bot.host.table import Table
from bot.model import News, Notice, Person, Status
from bot.refusals import RefusedError
from bot.show import refusals
from cogs.ui import access, trouble
from cogs.ui.audience import Audience
from cogs.ui.board import Board
from cogs.ui.click import Click
from cogs.ui.grip import Grip
from cogs.ui.hands import Hands
from cogs.ui.pacer import Pacer
from cogs.ui.trouble import SETBACKS, Code

log = logging.getLogger(__name__)
DRAIN_SECONDS = 4
EDIT_DELAY = 0.5
"""Changes to a board within this many seconds make one edit."""
BURIED_BY = 8
REPOST_DELAY = 20
BLOCKED_TRIES = 5
"""After this many refusals, a channel is tried again only when something about it changes."""


class Coverage:
    """Everything that is being kept up to date for one table."""

    def __init__(self, audience: Audience) -> None:
        self.audience = audience
        self.board = Board(audience)
        self.hands: dict[int, Hands] = {}
        self.owed: set[str] = set()
        """The jobs that have yet to succeed."""
        self.failures: dict[str, int] = {}
        """By job, until it next succeeds."""
        self.blocked = False
        self.tidy = False
        self.lines_seen = len(audience.table.log)

    def hands_of(self, user: int) -> Hands:
        if user not in self.hands:
            self.hands[user] = Hands(self.audience, user)
        return self.hands[user]


class Herald:
    def __init__(self, bot: Freemove) -> None:
        self.bot = bot
        self.pacer = Pacer() if bot.settings.pace else Pacer(per_second=None)
        self.tables: dict[int, Coverage] = {}
        self._chores = Chores()
        bot.host.listener = self.changed

    async def close(self) -> None:
        await self._chores.close(DRAIN_SECONDS)

    def changed(self, table: Table) -> None:
        coverage = self._cover(table)
        self._tell_channel(coverage)
        for user in table.state.sat:
            self._tell_player(coverage, user)
        for line in table.log[coverage.lines_seen :]:
            # Silence and closed DMs are the only signs that someone has left the server.
            if isinstance(line, Notice) and line.news in (News.REMINDED, News.NO_DMS) and line.user:
                self._chores.soon(("roll call", table.id, line.user), partial(self._roll_call, table, line.user))
        coverage.lines_seen = len(table.log)

    def hold_placeholder(self, table: Table, click: Click) -> None:
        """Make a command's public answer the table's first board."""
        self._cover(table).board.grip = Grip(click.interaction)

    async def hold(self, table: Table, click: Click, step: str | None = None) -> None:
        """Use a click's token for the message that it is on, which must be the board or a hand."""
        coverage = self._cover(table)
        await coverage.audience.load()
        board, message = coverage.audience.telling.board, click.interaction.message
        if click.on_private_message or click.placeholder:
            coverage.hands_of(click.user).hold(click, step)
            self._tell_player(coverage, click.user)
        elif board and message and board.message == message.id:
            coverage.board.grip = Grip(click.interaction)
        if coverage.blocked:
            self._tell_channel(coverage)
            if not click.placeholder:
                await click.whisper(refusals.refusal(self.obstacle(table)))
        elif not table.state.live:
            self._tell_channel(coverage)

    def obstacle(self, table: Table) -> str:
        """Why the table's channel cannot be posted in."""
        missing, channel = access.bot_lacks(self.bot, table.state), table.state.channel
        return refusals.missing_permissions(missing, channel) if missing else refusals.cannot_post(channel)

    def post_again(self, table: Table) -> None:
        coverage = self._cover(table)
        coverage.board.wanted_again = True
        self._tell_channel(coverage)

    def chat(self, table: Table) -> None:
        """Someone has written under the board."""
        board = self._cover(table).board
        board.chat_since += 1

        async def unbury() -> None:
            if board.chat_since >= BURIED_BY and (live := self.bot.host.live.get(table.id)):
                self.post_again(live)

        if board.chat_since >= BURIED_BY:
            self._chores.later(("unbury", table.id), self.bot.settings.pace and REPOST_DELAY, unbury)

    def deleted(self, table: Table, messages: set[int]) -> None:
        board = self._cover(table).audience.telling.board
        if board and board.message in messages:
            self.post_again(table)

    def permissions_changed(self, guild: int) -> None:
        for coverage in self.tables.values():
            if coverage.audience.table.state.guild == guild:
                coverage.board.pictures_refused = False
                self._tell_channel(coverage)

    def preferences_changed(self, user: int) -> None:
        for coverage in self.tables.values():
            if hands := coverage.hands.get(user):
                hands.preferences = None
                self._tell_player(coverage, user)

    def _cover(self, table: Table) -> Coverage:
        coverage = self.tables.get(table.id)
        if coverage is None:
            coverage = self.tables[table.id] = Coverage(Audience(self.bot, self.pacer, table))
        elif table.state.revision > coverage.audience.table.state.revision:
            coverage.audience.table = table
        return coverage

    def _tell_channel(self, coverage: Coverage) -> None:
        self._start(coverage, "channel", partial(self._catch_up, coverage))

    def _tell_player(self, coverage: Coverage, user: int) -> None:
        hands = coverage.hands_of(user)
        self._start(coverage, f"DM {user}", hands.refresh_dm)
        if hands.private:
            self._start(coverage, f"panel {user}", hands.refresh_private)

    def _start(self, coverage: Coverage, name: str, work: Callable[[], Awaitable[None]], delay: float = 0) -> None:
        coverage.owed.add(name)
        self._chores.later((coverage.audience.table.id, name), delay, partial(self._attempt, coverage, name, work))

    async def _attempt(self, coverage: Coverage, name: str, work: Callable[[], Awaitable[None]]) -> None:
        table_id = coverage.audience.table.id
        try:
            await coverage.audience.load()
            await work()
            coverage.failures.pop(name, None)
            if not self._chores.waiting((table_id, name)):
                coverage.owed.discard(name)
            await self._shelve_if_done(coverage)
        except RefusedError:
            pass
        except SETBACKS as error:
            failures = coverage.failures[name] = coverage.failures.get(name, 0) + 1
            log.warning("Table %s: %s not told (%s), try %d", table_id, name, trouble.describe(error), failures)
            if trouble.passing(error):
                self._start(coverage, name, work, trouble.backoff(failures))
            elif failures < BLOCKED_TRIES:
                self._start(coverage, name, work, trouble.LONGEST_WAIT)

    async def _catch_up(self, coverage: Coverage) -> None:
        audience, host = coverage.audience, self.bot.host
        table, posts = audience.table, audience.telling.posts
        tidy, coverage.tidy = coverage.tidy or not self.bot.settings.pace, False
        try:
            edit_owed = await coverage.board.catch_up(tidy)
        except SETBACKS as error:
            if await self._cope(coverage, error):
                return
            raise
        coverage.blocked = False
        await host.time.heard(table.id)
        if edit_owed:
            coverage.tidy = True
            self._start(coverage, "channel", partial(self._catch_up, coverage), EDIT_DELAY)
        if audience.telling.posts != posts:
            for user in coverage.hands:
                self._tell_player(coverage, user)

    async def _cope(self, coverage: Coverage, error: BaseException) -> bool:
        """Deal with a channel that could not be told. Returns whether to give it up for good."""
        table, host = coverage.audience.table, self.bot.host
        host.time.unheard(table.id)
        if trouble.passing(error):
            return False
        removed = self.bot.is_ready() and self.bot.get_guild(table.state.guild) is None
        if removed or trouble.code_of(error) in (Code.UNKNOWN_CHANNEL, Code.UNKNOWN_GUILD):
            await host.apply(table.id, seating.abandon)
            return True
        if not coverage.blocked and table.state.live:
            coverage.blocked = True
            await coverage.hands_of(table.state.host).warn(refusals.refusal(self.obstacle(table)))
        return table.state.status is Status.CLOSED

    async def _roll_call(self, table: Table, user: int) -> None:
        with suppress(*SETBACKS, RefusedError):
            if await access.member_of(self.bot, self.pacer, table.state, user) is None:
                await self.bot.host.apply(table.id, seating.leave, Person(user))

    async def _shelve_if_done(self, coverage: Coverage) -> None:
        """Forget a finished table once the last of its jobs has succeeded."""
        table = coverage.audience.table
        if not table.state.live and not coverage.owed and table.id in self.tables:
            del self.tables[table.id]
            await self.bot.store.tables.shelve(table.state)
