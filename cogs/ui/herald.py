"""Tells Discord about tables once they are committed. This is the cogs' way to a table's board and hands."""

from contextlib import suppress

from bot.chores import Chores
from bot.client import Freemove
from bot.host.table import Table
from bot.show import refusals
from cogs.ui import access
from cogs.ui.audience import Audience
from cogs.ui.click import Click
from cogs.ui.coverage import Coverage
from cogs.ui.grip import Grip
from cogs.ui.pacer import Pacer
from cogs.ui.trouble import FAILURES

DRAIN_SECONDS = 2.5


class Herald:
    def __init__(self, bot: Freemove) -> None:
        self.bot = bot
        self.pacer = Pacer() if bot.settings.pace else Pacer(per_second=None)
        self.tables: dict[int, Coverage] = {}
        """Every live table, and each finished one until all of it has been told."""
        self._chores = Chores()
        bot.host.listener = self.changed

    async def close(self) -> None:
        await self._chores.close(DRAIN_SECONDS)

    def changed(self, table: Table) -> None:
        self._cover(table).tell_everyone()

    def hold_placeholder(self, table: Table, click: Click) -> None:
        """Make a command's public answer the table's first board."""
        self._cover(table).board.grip = Grip(click.interaction)

    async def hold(self, table: Table, click: Click, step: str | None = None) -> None:
        """Use a click's token for the message that it is on, which must be the board or a hand."""
        # A finished table can be shelved during any wait, so it is looked up again after each.
        while not ((coverage := self.tables.get(table.id)) and coverage.audience.loaded):
            await (coverage or self._cover(await self.bot.host.table(table.id))).audience.load()
        coverage.hold(click, step)
        if coverage.blocked and not click.placeholder:
            # The click's own work comes next, and must not depend on this.
            with suppress(*FAILURES):
                await click.whisper(refusals.refusal(self.obstacle(table)))

    def obstacle(self, table: Table) -> str:
        """Why the table's channel cannot be posted in."""
        return access.obstacle(self.bot, table.state)

    def post_again(self, table: Table) -> None:
        coverage = self._cover(table)
        coverage.board.wanted_again = True
        coverage.tell_channel()

    def chat(self, table: Table) -> None:
        """Someone has written under the board."""
        self._cover(table).chat()

    def deleted(self, table: Table, messages: set[int]) -> None:
        coverage = self._cover(table)
        coverage.board.deleted |= messages
        coverage.tell_channel()

    def doubt(self, table: Table) -> None:
        """Send the board afresh. That shows whether it is still there, and stops the clocks if Discord is down."""
        coverage = self._cover(table)
        coverage.board.shown = None
        coverage.tell_everyone()

    def permissions_changed(self, guild: int) -> None:
        for coverage in self.tables.values():
            if coverage.audience.table.state.guild == guild:
                coverage.board.postbox.pictures_refused = False
                coverage.tell_channel()

    def preferences_changed(self, user: int) -> None:
        for coverage in self.tables.values():
            if hands := coverage.hands.get(user):
                hands.preferences = None
                # Turning DMs on is also how someone says that they have opened them.
                coverage.audience.telling.unreachable.discard(user)
                coverage.tell_player(user)

    def _cover(self, table: Table) -> Coverage:
        coverage = self.tables.get(table.id)
        if coverage is None:
            audience = Audience(self.bot, self.pacer, table)
            coverage = self.tables[table.id] = Coverage(audience, self._chores, self.tables.pop)
        elif table.state.revision > coverage.audience.table.state.revision:
            coverage.audience.table = table
        return coverage
