"""The Moderate button: striking and releasing words, correcting an effect, and ruling outright."""

from collections.abc import Callable

from msgspec.structs import replace

from bot.client import Freemove
from bot.discord.interactions.click import Ack, Click
from bot.discord.interactions.cog import FreemoveCog, on_tap
from bot.domain.refusals import RefusedError, Why
from bot.domain.tables import Person, Standing
from bot.engine.anomie.events import Proposal
from bot.engine.anomie.joker.moderation import may_decide, may_edit, pending
from bot.engine.anomie.moves import Correct, Move, Ruling, Verdict
from bot.engine.anomie.view import JokerView, View
from bot.host import play
from bot.host.table import Table
from bot.show.anomie import drafting
from bot.show.anomie.joker_draft import JokerDraft
from bot.show.anomie.moderation import correction_screen, moderation_screen
from bot.show.anomie.typed_move import read_draft
from bot.show.names import seat_names
from bot.show.screen import Tap


class Moderation(FreemoveCog):
    @on_tap("mod")
    async def screen(self, click: Click) -> None:
        await self._moderator(click)
        await click.show(moderation_screen(self.scene(await self.table(click)), click.user))

    @on_tap("mod.strike")
    async def strike(self, click: Click) -> None:
        await self._judge(click, Standing.STRUCK)

    @on_tap("mod.release")
    async def release(self, click: Click) -> None:
        await self._judge(click, Standing.SHOWN)

    @on_tap("mod.rule")
    async def rule(self, click: Click) -> None:
        verdict, _, seen = click.arg.partition(".")

        def decide(view: View, seat: int | None) -> Move:
            _, proposal = _before_table(click, view, seat)
            if not may_decide(proposal, seat, view.rules):
                raise RefusedError(Why.PLAYING_MODERATOR)
            if seen != JokerDraft(proposal.effects).mark:
                raise RefusedError(Why.STALE)
            return Ruling(Verdict(verdict))

        await self._make(click, decide)

    @on_tap("mod.correct")
    async def correct(self, click: Click) -> None:
        table, joker, joker_draft = await self._correcting(click)
        await click.show(correction_screen(self.scene(table), joker, joker_draft))

    @on_tap("mod.write", Ack.LATER)
    async def write(self, click: Click) -> None:
        await click.ask(drafting.form(Tap("mod.typed", click.tap.table, click.tap.prompt)))

    @on_tap("mod.typed")
    async def typed(self, click: Click) -> None:
        table, joker, _ = await self._correcting(click)
        joker_draft = await read_draft(click.typed, table.state, joker.bounds)
        # Only the effect is wanted, and words that are not kept never need erasing.
        await self._keep(click, joker, replace(joker_draft, words=""))

    @on_tap("mod.edit")
    async def edit(self, click: Click) -> None:
        table, joker, joker_draft = await self._correcting(click)
        await self._keep(
            click, joker, joker_draft.edited(joker_draft.checked(click.arg), seat_names(table.state), joker.bounds)
        )

    @on_tap("mod.apply")
    async def apply(self, click: Click) -> None:
        _, _, joker_draft = await self._correcting(click)
        joker_draft.checked(click.arg)

        def decide(view: View, seat: int | None) -> Move:
            if _before_table(click, view, seat)[1].effects == joker_draft.effects:
                raise RefusedError(Why.UNCHANGED)
            return Correct(joker_draft.effects)

        await self._make(click, decide)

    async def _moderator(self, click: Click) -> Person:
        person = await self.official(click)
        if not person.moderator:
            raise RefusedError(Why.MODERATOR_ONLY)
        return person

    async def _make(self, click: Click, decide: Callable[[View, int | None], Move]) -> None:
        table = await self.host.apply(click.tap.table, play.rule, await self._moderator(click), decide)
        await click.show(moderation_screen(self.scene(table), click.user))

    async def _judge(self, click: Click, standing: Standing) -> None:
        person, moves = await self._moderator(click), [int(move) for move in click.arg.split(",")]
        table = await self.host.apply(click.tap.table, play.judge_words, person, moves, standing)
        await click.show(moderation_screen(self.scene(table), click.user))

    async def _correcting(self, click: Click) -> tuple[Table, JokerView, JokerDraft]:
        await self._moderator(click)
        table = await self.table(click)
        joker, proposal = _before_table(click, self.scene(table).view, table.state.sat.get(click.user))
        draft = JokerDraft.of(table.state.drafts.get(click.user), click.tap.prompt)
        return table, joker, JokerDraft(proposal.effects) if draft == JokerDraft() else draft

    async def _keep(self, click: Click, joker: JokerView, joker_draft: JokerDraft) -> None:
        draft = joker_draft.draft(click.tap.prompt or 0)
        table = await self.host.apply(click.tap.table, play.keep_correction, await self._moderator(click), draft)
        await click.show(correction_screen(self.scene(table), joker, joker_draft))


def _before_table(click: Click, view: View, seat: int | None) -> tuple[JokerView, Proposal]:
    """The proposal that this button was made for, if it is still open and not the moderator's own."""
    before = pending(view)
    if before is None or before[1].said_at[0] != click.tap.prompt:
        raise RefusedError(Why.STALE)
    if not may_edit(before[1], seat):
        raise RefusedError(Why.OWN_MOVE)
    return before


async def setup(bot: Freemove) -> None:
    await bot.add_cog(Moderation(bot))
