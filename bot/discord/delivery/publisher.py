"""Updates Discord after each commit, and is the cogs' way to a table's board and hands."""

import logging
from contextlib import suppress
from functools import partial

from bot.client import Freemove
from bot.discord import access
from bot.discord.delivery.context import Clicked, DeliveryContext
from bot.discord.delivery.table_sync import TableSync
from bot.discord.transport.errors import FAILURES, transient
from bot.discord.transport.interaction_token import InteractionToken
from bot.host.table import Table
from bot.runtime.keyed_tasks import KeyedTasks
from bot.runtime.rate_limiter import Urgency
from bot.show import refusals
from bot.show.language import ENGLISH, _, speaking
from bot.show.screen import Screen

log = logging.getLogger(__name__)
DRAIN_SECONDS = 2.5


class Publisher:
    def __init__(self, bot: Freemove) -> None:
        self._bot = bot
        self.tables: dict[int, TableSync] = {}
        """Every live table, and each finished one until its messages are up to date."""
        self._tasks = KeyedTasks()
        bot.host.listener = lambda table: self.sync(table).update_all(table)

    async def close(self) -> None:
        await self._tasks.close(DRAIN_SECONDS)
        granted = self._bot.limiter.granted
        log.info("Requests since the start: %d essential, %d spare", granted[Urgency.PROMPT], granted[Urgency.SPARE])

    def sync(self, table: Table) -> TableSync:
        if table.id not in self.tables:
            self.tables[table.id] = TableSync(DeliveryContext(self._bot, table), self._tasks, self.tables.pop)
        return self.tables[table.id]

    def use_as_board(self, table: Table, click: Clicked) -> None:
        """Make a command's public answer the table's first board."""
        self.sync(table).board.use_token(InteractionToken(click.interaction))

    async def track(self, table: Table, click: Clicked, step: str | None = None, detailed: bool | None = None) -> None:
        """Use a click's token for the message that it is on, which must be the board or a hand."""
        # A finished table can be dropped during any wait, so it is looked up again after each.
        while not ((sync := self.tables.get(table.id)) and sync.context.loaded):
            await (sync or self.sync(await self._bot.host.table(table.id))).context.load()
        sync.clicked(click, step, detailed)
        if sync.blocked and not click.placeholder:
            # The click's own work comes next, and must not depend on this.
            with suppress(*FAILURES):
                await click.whisper(refusals.refusal(access.obstacle(self._bot, table.state)))

    def post_again(self, table: Table) -> None:
        self.sync(table).post_again()

    def connected(self) -> None:
        for table_id, channel in self._bot.host.unreadable.items():
            self._tasks.soon((table_id, "set aside"), partial(self._tell_set_aside, table_id, channel))

    def permissions_changed(self, guild: int) -> None:
        self._bot.sender.forget_refusals()
        for sync in self.tables.values():
            if sync.context.table.state.guild == guild:
                sync.update_all()

    def preferences_changed(self, user: int) -> None:
        for sync in self.tables.values():
            if user in sync.dms:
                # Turning DMs on is also how someone says that they have opened them.
                sync.context.cursor.dms_opened(user)
                sync.update_player(user)

    async def _tell_set_aside(self, table_id: int, channel: int | None) -> None:
        """Tell the players of a table that cannot be read, once. The next connection retries a transient failure."""
        bot, cursor = self._bot, await self._bot.store.cursors.get(table_id)
        if cursor.set_aside:
            return
        guild = getattr(bot.get_channel(channel or 0), "guild", None)
        settings = guild and await bot.store.servers.get(guild.id)
        with speaking((settings and settings.language) or ENGLISH):
            news = Screen([_(refusals.SET_ASIDE)])
        for number, place in enumerate(filter(None, (channel, *(dm.channel for dm in cursor.hands.values())))):
            try:
                await bot.sender.notify(place, news, f"{table_id:x}x{number}")
            except FAILURES as error:
                log.warning("Table %s: its players were not all told that it is set aside", table_id)
                if transient(error):
                    return
        cursor.told_set_aside()
        await bot.store.cursors.put(table_id, cursor)
