"""Drafting a Joker's move: the form, the builder, Propose, and a spree."""

import discord

from bot.client import Freemove
from bot.discord import access
from bot.discord.interactions.click import Ack, Click
from bot.discord.interactions.cog import FreemoveCog, on_tap
from bot.discord.transport.errors import FAILURES
from bot.domain.refusals import RefusedError, Why
from bot.engine.anomie.joker.free_move import Stage
from bot.engine.anomie.moves import Add, Go, Move, Propose
from bot.engine.anomie.view import JokerView
from bot.host import play, seating
from bot.host.table import Table
from bot.show.anomie import drafting
from bot.show.anomie.joker_draft import JokerDraft
from bot.show.anomie.typed_move import read_draft
from bot.show.names import seat_names
from bot.show.refusals import refusal
from bot.show.screen import Tap


class Joker(FreemoveCog):
    @on_tap("joker.write", Ack.LATER)
    async def write(self, click: Click) -> None:
        table, _, joker_draft = await self._drafting(click)
        await click.ask(drafting.form(Tap("joker.typed", table.id, click.tap.prompt), joker_draft.words))

    @on_tap("joker.typed", Ack.UPDATE)
    async def typed(self, click: Click) -> None:
        table, joker, _ = await self._drafting(click, hold=True)
        joker_draft = await read_draft(click.typed, table.state, joker.bounds)
        if joker.stage is not Stage.SPREE:
            await self._keep(click, joker_draft, step="")
        elif not joker_draft.effects:
            await click.whisper(refusal(joker_draft.remark))
        else:
            await self._submit(click, table, joker_draft.words, Add(joker.seat, joker_draft.effects))

    @on_tap("joker.edit", Ack.UPDATE)
    async def edit(self, click: Click) -> None:
        table, joker, joker_draft = await self._drafting(click, hold=True)
        edit = joker_draft.checked(click.arg)
        await self._keep(click, joker_draft.edited(edit, seat_names(table.state), joker.bounds), step="change")

    @on_tap("joker.propose", Ack.UPDATE)
    async def propose(self, click: Click) -> None:
        table, joker, joker_draft = await self._drafting(click, hold=True)
        joker_draft.checked(click.arg)
        await self._submit(click, table, joker_draft.words, Propose(joker.seat, joker_draft.effects))

    @on_tap("joker.go", Ack.UPDATE)
    async def go(self, click: Click) -> None:
        table, joker, _ = await self._drafting(click, hold=True)
        await self._submit(click, table, None, Go(joker.seat))

    async def _drafting(self, click: Click, hold: bool = False) -> tuple[Table, JokerView, JokerDraft]:
        table = await self.table(click)
        if hold:
            await self.publisher.hold(table, click)
        play.awaited_seat(table, click.user, click.tap.prompt)
        joker = self.scene(table).view.joker
        return table, joker, JokerDraft.of(table.state.drafts.get(click.user), click.tap.prompt)

    async def _keep(self, click: Click, joker_draft: JokerDraft, step: str) -> None:
        table = await self.host.apply(
            click.tap.table, play.keep_draft, click.person, joker_draft.draft(click.tap.prompt or 0)
        )
        await self.publisher.hold(table, click, step)

    async def _submit(self, click: Click, table: Table, text: str | None, move: Move) -> None:
        """`text` is None where words may follow later, as in a spree."""
        if text:
            await self._check_author(click, table)
        await self.host.propose(table, click.person, click.tap.prompt, move, text)

    async def _check_author(self, click: Click, table: Table) -> None:
        """The bot reposts these words past the server's filters, and a DM shows neither a ban nor a time-out."""
        limiter, author = self.publisher.limiter, click.interaction.user
        try:
            member = (
                author
                if isinstance(author, discord.Member)
                else await access.member_of(self.bot, limiter, table.state, author.id)
            )
            allowed = member is not None and await access.may_write(limiter, table.state, member)
        except FAILURES:
            raise RefusedError(Why.UNVERIFIED) from None
        if member is None:
            await self.host.apply(table.id, seating.leave, click.person)
            raise RefusedError(Why.NOT_A_MEMBER)
        if not allowed:
            raise RefusedError(Why.CANNOT_WRITE)


async def setup(bot: Freemove) -> None:
    await bot.add_cog(Joker(bot))
