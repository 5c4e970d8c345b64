"""Drafting a Joker's move: the form, the builder, Propose, and a spree."""

from collections.abc import Callable

import discord

from bot.client import Freemove
from bot.engine.anomie.joker.free_move import Stage
from bot.engine.anomie.joker.vote import electorate
from bot.engine.anomie.moves import Add, Go, Move, Panel, Propose
from bot.engine.anomie.view import JokerView, View
from bot.engine.contract import Company
from bot.host import play, seating
from bot.host.table import Table
from bot.model import Standing, Words
from bot.refusals import RefusedError, Why
from bot.show.anomie import desk
from bot.show.anomie.sketch import Sketch
from bot.show.names import seat_names
from bot.show.refusals import refusal
from bot.show.screen import Tap
from cogs.ui import access
from cogs.ui.click import Ack, Click
from cogs.ui.cog import FreemoveCog, on_tap
from cogs.ui.trouble import FAILURES
from cogs.ui.typed import sketch_of


class Joker(FreemoveCog):
    @on_tap("joker.write", Ack.LATER)
    async def write(self, click: Click) -> None:
        table, _, sketch = await self._drafting(click)
        await click.ask(desk.form(Tap("joker.typed", table.id, click.tap.prompt), sketch.words))

    @on_tap("joker.typed", Ack.UPDATE)
    async def typed(self, click: Click) -> None:
        table, joker, _ = await self._drafting(click, hold=True)
        sketch = await sketch_of(click.typed, table.state, joker.bounds)
        if joker.stage is not Stage.SPREE:
            await self._keep(click, sketch, step="")
        elif not sketch.effects:
            await click.whisper(refusal(sketch.remark))
        else:
            await self._submit(click, table, sketch.words, lambda panel: Add(joker.seat, sketch.effects))

    @on_tap("joker.edit", Ack.UPDATE)
    async def edit(self, click: Click) -> None:
        table, joker, sketch = await self._drafting(click, hold=True)
        edit = sketch.checked(click.arg)
        await self._keep(click, sketch.edited(edit, seat_names(table.state), joker.bounds), step="change")

    @on_tap("joker.propose", Ack.UPDATE)
    async def propose(self, click: Click) -> None:
        table, joker, sketch = await self._drafting(click, hold=True)
        sketch.checked(click.arg)
        await self._submit(click, table, sketch.words, lambda panel: Propose(joker.seat, sketch.effects, panel))

    @on_tap("joker.go", Ack.UPDATE)
    async def go(self, click: Click) -> None:
        table, joker, _ = await self._drafting(click, hold=True)
        await self._submit(click, table, None, lambda panel: Go(joker.seat, panel))

    async def _drafting(self, click: Click, hold: bool = False) -> tuple[Table, JokerView, Sketch]:
        table = await self.table(click)
        if hold:
            await self.herald.hold(table, click)
        play.awaited_seat(table, click.user, click.tap.prompt)
        joker = self.scene(table).view.joker
        return table, joker, Sketch.of(table.state.drafts.get(click.user), click.tap.prompt)

    async def _keep(self, click: Click, sketch: Sketch, step: str) -> None:
        table = await self.host.apply(
            click.tap.table, play.keep_draft, click.person, sketch.draft(click.tap.prompt or 0)
        )
        await self.herald.hold(table, click, step)

    async def _submit(self, click: Click, table: Table, text: str | None, move: Callable[[Panel], Move]) -> None:
        """`text` is None where words may follow later, as in a spree."""
        if text:
            await self._check_author(click, table)
        held = text != "" and (await self.store.servers.get(table.state.guild)).hold_words
        words = Words(click.user, text, Standing.HELD if held else Standing.SHOWN) if text else None

        def choose(view: View, company: Company) -> list[Move]:
            assert view.seat is not None
            return [move(Panel(electorate(view.rules, view.seat, company), held))]

        await self.host.apply(table.id, play.move, click.person, click.tap.prompt, choose, words)

    async def _check_author(self, click: Click, table: Table) -> None:
        """The bot reposts these words past the server's filters, and a DM shows neither a ban nor a time-out."""
        pacer, author = self.herald.pacer, click.interaction.user
        try:
            member = (
                author
                if isinstance(author, discord.Member)
                else await access.member_of(self.bot, pacer, table.state, author.id)
            )
            allowed = member is not None and await access.may_write(pacer, table.state, member)
        except FAILURES:
            raise RefusedError(Why.UNVERIFIED) from None
        if member is None:
            await self.host.apply(table.id, seating.leave, click.person)
            raise RefusedError(Why.NOT_A_MEMBER)
        if not allowed:
            raise RefusedError(Why.CANNOT_WRITE)


async def setup(bot: Freemove) -> None:
    await bot.add_cog(Joker(bot))
