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
    async def hand(self, click: Click) -> None:
        await self._find_hand(click)

    @on_tap("hand")
    async def my_hand(self, click: Click) -> None:
        table = await self.table(click)
        await (self._find_hand(click) if table.state.teams else self._open(click, table))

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

    async def _find_hand(self, click: Click) -> None:
        here = self.host.in_channel(click.interaction.channel_id or 0)
        seated = [
            table
            for table in self.host.live.values()
            if table.state.seat_of(click.user) is not None and click.interaction.guild_id in (None, table.state.guild)
        ]
        mine = [table for table in seated if table.state.status is Status.PLAYING] or seated[:1]
        mine = [table for table in mine if table.state.parent == click.tap.table] or mine
        if here and (not mine or here.state.seat_of(click.user) is not None):
            await self._open(click, here)
        elif len(mine) == 1:
            await self._open(click, mine[0])
        elif mine:
            await click.show(choose_table([(self.presenter(table), self.scene(table)) for table in mine]))
        else:
            raise RefusedError(Why.NOT_SEATED if click.tap.table else Why.NO_TABLE)

    async def _open(self, click: Click, table: Table) -> None:
        table.require(Status.PLAYING)
        table.require_seat(click.user)
        if click.user not in table.state.people:
            table = await self.host.apply(table.id, seating.come_back, click.person)
        await self.publisher.track(table, click, step="")
