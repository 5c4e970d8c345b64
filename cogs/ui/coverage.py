"""What is kept up to date for one table, and what it means for the table when its channel cannot be."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from bot.chores import Chores
from bot.host import seating
from bot.model import News, Notice, Person
from bot.refusals import RefusedError
from bot.show import refusals
from bot.tempo import MINUTE
from cogs.ui import access, trouble
from cogs.ui.audience import Audience
from cogs.ui.board import Board
from cogs.ui.click import Click
from cogs.ui.errands import Errands
from cogs.ui.grip import Grip
from cogs.ui.hands import Hands
from cogs.ui.trouble import FAILURES, Code

EDIT_DELAY = 0.25
"""Changes to a board that come this close together make one edit."""
BURIED_BY = 8
REPOST_DELAY = 20
VOUCHED_FOR = 15 * MINUTE
"""How long someone who plays only by DM is taken to be in the server still. Asking costs a request."""


class Coverage:
    def __init__(self, audience: Audience, chores: Chores, on_shelved: Callable[[int], object]) -> None:
        self.audience = audience
        self.board = Board(audience)
        self.hands: dict[int, Hands] = {}
        self.blocked = False
        """Whether Discord refuses to let the bot post in the channel."""
        self._bot = audience.bot
        self._chores = chores
        self._errands = Errands(audience, chores, on_shelved)
        self._lines_seen = len(audience.table.log)
        self._in_server_at: dict[int, float] = {}

    def tell_everyone(self) -> None:
        table = self.audience.table
        self.tell_channel()
        for user in {*table.state.sat, *self.hands}:
            self.tell_player(user)
        for line in table.log[self._lines_seen :]:
            # Nobody's leaving the server is announced, but silence and closed DMs are signs of it.
            if isinstance(line, Notice) and line.news in (News.REMINDED, News.NO_DMS) and line.user:
                self._ask_after(line.user)
        self._lines_seen = len(table.log)

    def tell_channel(self) -> None:
        patient = self._bot.settings.pace and self.audience.table.state.live and not self.blocked
        self._errands.run("channel", partial(self._catch_up, tidy=not patient))

    def tell_player(self, user: int) -> None:
        hands = self._hands_of(user)
        hands.hurry_if_needed()
        self._errands.run(f"DM {user}", hands.refresh_dm)
        self._tell_panel(user)

    def _tell_panel(self, user: int) -> None:
        hands = self._hands_of(user)
        if hands.private:
            self._errands.run(f"panel {user}", hands.refresh_private)

    def hold(self, click: Click, step: str | None) -> None:
        board, message = self.audience.telling.board, click.interaction.message
        if click.on_private_message or click.placeholder:
            self._hands_of(click.user).hold(click, step)
            self.tell_player(click.user)
        elif board and message and board.message == message.id:
            self.board.grip = Grip(click.interaction)
        now = self._bot.host.time.now()
        if click.interaction.guild_id:
            self._in_server_at[click.user] = now
        elif now > self._in_server_at.setdefault(click.user, now) + VOUCHED_FOR:
            self._ask_after(click.user)
        if self.blocked:
            self.tell_channel()
        self._errands.shelve_if_done()

    def chat(self) -> None:
        self.board.chat_since += 1
        if self.board.chat_since >= BURIED_BY:
            delay = self._bot.settings.pace and REPOST_DELAY
            self._chores.later((self.audience.table.id, "unbury"), delay, self._unbury)

    async def _unbury(self) -> None:
        if self.board.chat_since >= BURIED_BY and self.audience.table.state.live:
            self.board.wanted_again = True
            self.tell_channel()

    def _hands_of(self, user: int) -> Hands:
        if user not in self.hands:
            self.hands[user] = Hands(self.audience, user)
        return self.hands[user]

    async def _catch_up(self, tidy: bool) -> None:
        audience, time = self.audience, self._bot.host.time
        posts = audience.telling.posts
        try:
            caught_up = await self.board.catch_up(tidy)
        except Exception as error:
            time.unheard(audience.table.id)
            if self._gone(error):
                await self._bot.host.apply(audience.table.id, seating.abandon)
                return
            if isinstance(error, FAILURES) and not trouble.passing(error):
                self._block()
            raise
        finally:
            # A new post pushes private panels up.
            if audience.telling.posts != posts:
                for user in self.hands:
                    self._tell_panel(user)
        if caught_up:
            self.blocked = False
            await time.heard(audience.table.id)
        elif not audience.computers_next:
            self._errands.run("channel", partial(self._catch_up, tidy=True), self._bot.settings.pace and EDIT_DELAY)

    def _gone(self, error: Exception) -> bool:
        removed = self._bot.is_ready() and self._bot.get_guild(self.audience.table.state.guild) is None
        return removed or trouble.code_of(error) in (Code.UNKNOWN_CHANNEL, Code.UNKNOWN_GUILD)

    def _block(self) -> None:
        """Tell the host why, once."""
        state = self.audience.table.state
        if state.live and not self.blocked:
            warning = refusals.refusal(access.obstacle(self._bot, state))
            self._errands.run("warning", partial(self._hands_of(state.host).warn, warning))
        self.blocked = True

    def _ask_after(self, user: int) -> None:
        self._in_server_at[user] = self._bot.host.time.now()
        self._chores.soon((self.audience.table.id, "roll call", user), partial(self._roll_call, user))

    async def _roll_call(self, user: int) -> None:
        table = self.audience.table
        with suppress(*trouble.SETBACKS, RefusedError):
            if await access.member_of(self._bot, self.audience.pacer, table.state, user) is None:
                await self._bot.host.apply(table.id, seating.leave, Person(user))
