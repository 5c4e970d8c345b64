"""Tells Discord about tables once they are committed. This is the cogs' way to a table's board and hands."""

from contextlib import suppress

from bot.client import Freemove
from bot.discord.delivery.context import DeliveryContext
from bot.discord.delivery.table_sync import TableSync
from bot.discord.interactions.click import Click
from bot.discord.transport import access
from bot.discord.transport.errors import FAILURES
from bot.discord.transport.interaction_token import InteractionToken
from bot.host.table import Table
from bot.runtime.keyed_tasks import KeyedTasks
from bot.runtime.rate_limiter import RateLimiter
from bot.show import refusals

DRAIN_SECONDS = 2.5


class Publisher:
    def __init__(self, bot: Freemove) -> None:
        self.bot = bot
        self.limiter = RateLimiter() if bot.settings.pace else RateLimiter(per_second=None)
        self.tables: dict[int, TableSync] = {}
        """Every live table, and each finished one until all of it has been told."""
        self._tasks = KeyedTasks()
        bot.host.listener = self.changed

    async def close(self) -> None:
        await self._tasks.close(DRAIN_SECONDS)

    def changed(self, table: Table) -> None:
        self._sync_for(table).tell_everyone()

    def hold_placeholder(self, table: Table, click: Click) -> None:
        """Make a command's public answer the table's first board."""
        self._sync_for(table).board.token = InteractionToken(click.interaction)

    async def hold(self, table: Table, click: Click, step: str | None = None) -> None:
        """Use a click's token for the message that it is on, which must be the board or a hand."""
        # A finished table can be shelved during any wait, so it is looked up again after each.
        while not ((sync := self.tables.get(table.id)) and sync.context.loaded):
            await (sync or self._sync_for(await self.bot.host.table(table.id))).context.load()
        sync.hold(click, step)
        if sync.blocked and not click.placeholder:
            # The click's own work comes next, and must not depend on this.
            with suppress(*FAILURES):
                await click.whisper(refusals.refusal(self.obstacle(table)))

    def obstacle(self, table: Table) -> str:
        """Why the table's channel cannot be posted in."""
        return access.obstacle(self.bot, table.state)

    def post_again(self, table: Table) -> None:
        sync = self._sync_for(table)
        sync.board.wanted_again = True
        sync.tell_channel()

    def chat(self, table: Table) -> None:
        """Someone has written under the board."""
        self._sync_for(table).chat()

    def deleted(self, table: Table, messages: set[int]) -> None:
        sync = self._sync_for(table)
        sync.board.deleted |= messages
        sync.tell_channel()

    def doubt(self, table: Table) -> None:
        """Send the board afresh. That shows whether it is still there, and stops the clocks if Discord is down."""
        sync = self._sync_for(table)
        sync.board.shown = None
        sync.tell_everyone()

    def permissions_changed(self, guild: int) -> None:
        for sync in self.tables.values():
            if sync.context.table.state.guild == guild:
                sync.board.requests.pictures_refused = False
                sync.tell_channel()

    def preferences_changed(self, user: int) -> None:
        for sync in self.tables.values():
            if hands := sync.hands.get(user):
                hands.preferences = None
                # Turning DMs on is also how someone says that they have opened them.
                sync.context.cursor.unreachable.discard(user)
                sync.tell_player(user)

    def _sync_for(self, table: Table) -> TableSync:
        sync = self.tables.get(table.id)
        if sync is None:
            context = DeliveryContext(self.bot, self.limiter, table)
            sync = self.tables[table.id] = TableSync(context, self._tasks, self.tables.pop)
        elif table.state.revision > sync.context.table.state.revision:
            sync.context.table = table
        return sync
