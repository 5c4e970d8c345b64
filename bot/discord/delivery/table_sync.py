"""What is kept up to date for one table, and what it means for the table when its channel cannot be."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from bot.discord.delivery.board import Board
from bot.discord.delivery.context import DeliveryContext
from bot.discord.delivery.hands import Hands
from bot.discord.delivery.retrying_jobs import RetryingJobs
from bot.discord.interactions.click import Click
from bot.discord.transport import access, errors
from bot.discord.transport.errors import FAILURES, Code
from bot.discord.transport.interaction_token import InteractionToken
from bot.domain.refusals import RefusedError
from bot.domain.tables import News, Notice, Person
from bot.domain.tempo import MINUTE
from bot.host import seating
from bot.runtime.keyed_tasks import KeyedTasks
from bot.show import refusals

EDIT_DELAY = 0.25
"""Changes to a board that come this close together make one edit."""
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
        self._bot = context.bot
        self._tasks = tasks
        self._jobs = RetryingJobs(context, tasks, on_shelved)
        self._lines_seen = len(context.table.log)
        self._in_server_at: dict[int, float] = {}

    def tell_everyone(self) -> None:
        table = self.context.table
        self.tell_channel()
        for user in {*table.state.sat, *self.hands}:
            self.tell_player(user)
        for line in table.log[self._lines_seen :]:
            # Nobody's leaving the server is announced, but silence and closed DMs are signs of it.
            if isinstance(line, Notice) and line.news in (News.REMINDED, News.NO_DMS) and line.user:
                self._ask_after(line.user)
        self._lines_seen = len(table.log)

    def tell_channel(self) -> None:
        patient = self._bot.settings.pace and self.context.table.state.live and not self.blocked
        self._jobs.run("channel", partial(self._catch_up, tidy=not patient))

    def tell_player(self, user: int) -> None:
        hands = self._hands_of(user)
        hands.hurry_if_needed()
        self._jobs.run(f"DM {user}", hands.refresh_dm)
        self._tell_panel(user)

    def _tell_panel(self, user: int) -> None:
        hands = self._hands_of(user)
        if hands.private:
            self._jobs.run(f"panel {user}", hands.refresh_private)

    def hold(self, click: Click, step: str | None) -> None:
        board, message = self.context.cursor.board, click.interaction.message
        if click.on_private_message or click.placeholder:
            self._hands_of(click.user).hold(click, step)
            self.tell_player(click.user)
        elif board and message and board.message == message.id:
            self.board.token = InteractionToken(click.interaction)
        now = self._bot.host.time.now()
        if click.interaction.guild_id:
            self._in_server_at[click.user] = now
        elif now > self._in_server_at.setdefault(click.user, now) + VOUCHED_FOR:
            self._ask_after(click.user)
        if self.blocked:
            self.tell_channel()
        self._jobs.shelve_if_done()

    def chat(self) -> None:
        self.board.chat_since += 1
        if self.board.chat_since >= BURIED_BY:
            delay = self._bot.settings.pace and REPOST_DELAY
            self._tasks.later((self.context.table.id, "unbury"), delay, self._unbury)

    async def _unbury(self) -> None:
        if self.board.chat_since >= BURIED_BY and self.context.table.state.live:
            self.board.wanted_again = True
            self.tell_channel()

    def _hands_of(self, user: int) -> Hands:
        if user not in self.hands:
            self.hands[user] = Hands(self.context, user)
        return self.hands[user]

    async def _catch_up(self, tidy: bool) -> None:
        context, time = self.context, self._bot.host.time
        posts = context.cursor.posts
        try:
            caught_up = await self.board.catch_up(tidy)
        except Exception as error:
            time.unheard(context.table.id)
            if self._gone(error):
                await self._bot.host.apply(context.table.id, seating.abandon)
                return
            if isinstance(error, FAILURES) and not errors.passing(error):
                self._block()
            raise
        finally:
            # A new post pushes private panels up.
            if context.cursor.posts != posts:
                for user in self.hands:
                    self._tell_panel(user)
        if caught_up:
            self.blocked = False
            await time.heard(context.table.id)
        elif not context.computers_next:
            self._jobs.run("channel", partial(self._catch_up, tidy=True), self._bot.settings.pace and EDIT_DELAY)

    def _gone(self, error: Exception) -> bool:
        removed = self._bot.is_ready() and self._bot.get_guild(self.context.table.state.guild) is None
        return removed or errors.code_of(error) in (Code.UNKNOWN_CHANNEL, Code.UNKNOWN_GUILD)

    def _block(self) -> None:
        """Tell the host why, once."""
        state = self.context.table.state
        if state.live and not self.blocked:
            warning = refusals.refusal(access.obstacle(self._bot, state))
            self._jobs.run("warning", partial(self._hands_of(state.host).warn, warning))
        self.blocked = True

    def _ask_after(self, user: int) -> None:
        self._in_server_at[user] = self._bot.host.time.now()
        self._tasks.soon((self.context.table.id, "roll call", user), partial(self._roll_call, user))

    async def _roll_call(self, user: int) -> None:
        table = self.context.table
        with suppress(*errors.RECOVERABLE, RefusedError):
            if await access.member_of(self._bot, self.context.limiter, table.state, user) is None:
                await self._bot.host.apply(table.id, seating.leave, Person(user))
