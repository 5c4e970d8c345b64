"""The Moderate button: striking and releasing words, correcting an effect, and ruling outright."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from bot.client import Freemove
from bot.discord.interactions.click import Ack, Click
from bot.discord.interactions.cog import FreemoveCog, on_tap
from bot.domain.refusals import RefusedError, Why
from bot.domain.tables import Clearance, Person
from bot.engine.anomie.moves import Move
from bot.engine.anomie.view import JokerView, View
from bot.host import play, variants
from bot.host.table import Table
from bot.show.anomie import drafting, rulings
from bot.show.anomie.joker_draft import JokerDraft, step_after
from bot.show.anomie.moderation import confirmation, correction_screen, moderation_screen
from bot.show.anomie.typed_move import read_draft
from bot.show.names import seat_names
from bot.show.tap import Tap


class Moderation(FreemoveCog):
    @on_tap("mod")
    async def screen(self, click: Click) -> None:
        await self._moderator(click)
        await click.show(moderation_screen(self.scene(await self.table(click)), click.user))

    @on_tap("mod.strike")
    async def strike(self, click: Click) -> None:
        await self._confirm(click, Clearance.STRUCK)

    @on_tap("mod.release")
    async def release(self, click: Click) -> None:
        await self._confirm(click, Clearance.SHOWN)

    @on_tap("mod.judge")
    async def judge(self, click: Click) -> None:
        person, table = await self._moderator(click), await self.table(click)
        table = await variants.judge_words(self.host, table, person, *rulings.judged(table.words, click.arg))
        await click.show(moderation_screen(self.scene(table), click.user))

    @on_tap("mod.rule")
    async def rule(self, click: Click) -> None:
        await self._make(click, partial(rulings.ruling, click.arg, click.tap.prompt))

    @on_tap("mod.correct")
    async def correct(self, click: Click) -> None:
        table, joker, draft = await self._correcting(click)
        await click.show(correction_screen(self.scene(table), joker, draft, click.arg))

    @on_tap("mod.write", Ack.LATER)
    async def write(self, click: Click) -> None:
        await click.ask(drafting.form(Tap("mod.typed", click.tap.table, click.tap.prompt)))

    @on_tap("mod.typed")
    async def typed(self, click: Click) -> None:
        table, joker, _ = await self._correcting(click)
        draft = await read_draft(click.typed, table.state, joker.bounds)
        # Only the effect is wanted, and words that are not kept never need erasing.
        await self._keep(click, joker, replace(draft, words=""))

    @on_tap("mod.edit")
    async def edit(self, click: Click) -> None:
        table, joker, draft = await self._correcting(click)
        edit = draft.checked(click.arg)
        await self._keep(click, joker, draft.edited(edit, seat_names(table.state), joker.bounds), step_after(edit))

    @on_tap("mod.apply")
    async def apply(self, click: Click) -> None:
        _, _, draft = await self._correcting(click)
        draft.checked(click.arg)
        await self._make(click, partial(rulings.correction, draft.effects, click.tap.prompt))

    async def _moderator(self, click: Click) -> Person:
        person = await self.official(click)
        if not person.moderator:
            raise RefusedError(Why.MODERATOR_ONLY)
        return person

    async def _make(self, click: Click, decide: Callable[[View, int | None], Move]) -> None:
        table = await self.host.apply(click.tap.table, play.rule, await self._moderator(click), decide)
        await click.show(moderation_screen(self.scene(table), click.user))

    async def _confirm(self, click: Click, clearance: Clearance) -> None:
        await self._moderator(click)
        moves = [int(move) for move in click.arg.split(",")]
        await click.show(confirmation(self.scene(await self.table(click)), moves, clearance))

    async def _correcting(self, click: Click) -> tuple[Table, JokerView, JokerDraft]:
        await self._moderator(click)
        table = await self.table(click)
        joker, proposal = rulings.open_proposal(
            click.tap.prompt, self.scene(table).view, table.state.sat.get(click.user)
        )
        draft = JokerDraft.of(table.state.drafts.get(click.user), click.tap.prompt)
        return table, joker, JokerDraft(proposal.effects) if draft == JokerDraft() else draft

    async def _keep(self, click: Click, joker: JokerView, draft: JokerDraft, step: str = "") -> None:
        stored = draft.draft(click.tap.prompt or 0)
        table = await self.host.apply(click.tap.table, play.keep_correction, await self._moderator(click), stored)
        await click.show(correction_screen(self.scene(table), joker, draft, step))


async def setup(bot: Freemove) -> None:
    await bot.add_cog(Moderation(bot))
