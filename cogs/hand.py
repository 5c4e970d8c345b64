"""/hand, My hand, and the buttons in a hand."""

from functools import partial

from bot.discord.delivery.scenes import scene_of
from bot.discord.interactions.click import Ack, Click
from bot.discord.interactions.cog import FreemoveCog, on_tap, slash
from bot.domain.refusals import RefusedError, Why
from bot.domain.tables import Status
from bot.host import play, seating
from bot.host.table import Table
from bot.show.panel import choose_table, details
from bot.show.tap import move_and_step


class Hand(FreemoveCog):
    @slash("hand")
    @on_tap("hand")
    async def hand(self, click: Click) -> None:
        """A command, or a split lobby's button, has to find the person's table."""
        if click.tap.table and not (tapped := await self.table(click)).state.teams:
            return await self._open(click, tapped)
        here = click.table_here
        seated = [
            table
            for table in self.host.live.values()
            if table.state.seat_of(click.user) is not None and click.guild in (0, table.state.guild)
        ]
        mine = [table for table in seated if table.state.status is Status.PLAYING] or seated[:1]
        mine = [table for table in mine if table.state.parent == click.tap.table] or mine
        if here and (not mine or here.state.seat_of(click.user) is not None):
            mine = [here]
        if not mine:
            raise RefusedError(Why.NOT_SEATED if click.tap.table else Why.NO_TABLE)
        if len(mine) == 1:
            return await self._open(click, mine[0])
        return await click.show(choose_table([(self.presenter(table), self.scene(table)) for table in mine]))

    @on_tap("look", Ack.UPDATE)
    async def look(self, click: Click) -> None:
        await self.publisher.track(await self.awaiting(click), click, step=click.arg)

    @on_tap("do", Ack.UPDATE)
    async def do(self, click: Click) -> None:
        table = await self.table(click)
        arg, step = move_and_step(click.arg)
        choose = partial(self.presenter(table).moves, arg=arg)
        await self.publisher.track(table, click, step)
        await self.host.apply(table.id, play.move, click.person, click.tap.prompt, choose)
        await self.tell_of_one_tap(click)

    @on_tap("details", Ack.UPDATE)
    async def details(self, click: Click) -> None:
        """In a hand they open in place, above the cards."""
        table = await self.table(click)
        await self.publisher.track(table, click, detailed=click.arg == "show")
        if not click.on_private_message:
            preferences = await self.store.preferences.get(click.user)
            scene = scene_of(self.host, table, click.user, preferences=preferences)
            await click.whisper(details(self.presenter(table), scene))

    async def _open(self, click: Click, table: Table) -> None:
        table.require(Status.PLAYING)
        table.require_seat(click.user)
        if click.user not in table.state.people:
            table = await self.host.apply(table.id, seating.come_back, click.person)
        await self.publisher.track(table, click, step="")
