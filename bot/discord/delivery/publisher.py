"""Updates Discord after each commit, and is the cogs' way to a table's board and hands."""

import logging
from contextlib import suppress
from functools import partial

from bot.discord import access
from bot.discord.delivery.context import Clicked, DeliveryContext, Services
from bot.discord.delivery.set_aside import tell_set_aside
from bot.discord.delivery.table_sync import TableSync
from bot.discord.transport.errors import FAILURES
from bot.discord.transport.interaction_token import InteractionToken
from bot.host.table import Table
from bot.runtime.keyed_tasks import KeyedTasks
from bot.runtime.rate_limiter import Urgency
from bot.show import refusals

log = logging.getLogger(__name__)
DRAIN_SECONDS = 2.5


class Publisher:
    def __init__(self, services: Services) -> None:
        self._services = services
        self.limiter = services.limiter
        self.tables: dict[int, TableSync] = {}
        """Every live table, and each finished one until its messages are up to date."""
        self._tasks = KeyedTasks()
        services.host.listener = lambda table: self.sync(table).update_all()

    async def close(self) -> None:
        await self._tasks.close(DRAIN_SECONDS)
        total, spare = self.limiter.granted.total(), self.limiter.granted[Urgency.SPARE]
        log.info("Requests since the start: %d essential, %d spare", total - spare, spare)

    def sync(self, table: Table) -> TableSync:
        sync = self.tables.get(table.id)
        if sync is None:
            context = DeliveryContext(self._services, table)
            sync = self.tables[table.id] = TableSync(context, self._tasks, self.tables.pop)
        elif table.state.revision > sync.context.table.state.revision:
            sync.context.table = table
        return sync

    def use_as_board(self, table: Table, click: Clicked) -> None:
        """Make a command's public answer the table's first board."""
        self.sync(table).board.token = InteractionToken(click.interaction)

    async def track(self, table: Table, click: Clicked, step: str | None = None, detailed: bool | None = None) -> None:
        """Use a click's token for the message that it is on, which must be the board or a hand."""
        # A finished table can be shelved during any wait, so it is looked up again after each.
        while not ((sync := self.tables.get(table.id)) and sync.context.loaded):
            await (sync or self.sync(await self._services.host.table(table.id))).context.load()
        sync.hold(click, step, detailed)
        if sync.blocked and not click.placeholder:
            # The click's own work comes next, and must not depend on this.
            with suppress(*FAILURES):
                await click.whisper(refusals.refusal(access.obstacle(self._services.client, table.state)))

    hold, hold_placeholder = track, use_as_board

    def post_again(self, table: Table) -> None:
        self.sync(table).post_again()

    def connected(self) -> None:
        for table_id, channel in self._services.host.unreadable.items():
            self._tasks.soon((table_id, "set aside"), partial(tell_set_aside, self._services, table_id, channel))

    def permissions_changed(self, guild: int) -> None:
        self._services.sender.forget_refusals()
        for sync in self.tables.values():
            if sync.context.table.state.guild == guild:
                sync.update_channel()

    def preferences_changed(self, user: int) -> None:
        for sync in self.tables.values():
            sync.context.preferences.pop(user, None)
            if user in sync.hands:
                # Turning DMs on is also how someone says that they have opened them.
                sync.context.cursor.dms_opened(user)
                sync.update_player(user)
