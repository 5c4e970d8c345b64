"""The Moderate button: striking and releasing words, correcting an effect, and ruling outright."""

from collections.abc import Callable
from functools import partial

from bot.discord.interactions.click import Ack, Click
from bot.discord.interactions.cog import FreemoveCog, on_tap
from bot.domain.tables import Clearance, Person
from bot.drafting import moderating
from bot.drafting.editor import Editor
from bot.engine.anomie.moves import Move
from bot.engine.anomie.view import View
from bot.host import play
from bot.show.anomie import drafting
from bot.show.anomie.moderation import confirmation, correction_screen, judged, moderation_screen
from bot.show.tap import Tap


class Moderation(FreemoveCog):
    @on_tap("mod")
    async def screen(self, click: Click) -> None:
        await self._moderator(click)
        await click.show(moderation_screen(self.scene(await self.table(click)), click.user))

    @on_tap("mod.strike")
    async def confirm(self, click: Click, clearance: Clearance = Clearance.STRUCK) -> None:
        await self._moderator(click)
        moves = [int(move) for move in click.arg.split(",")]
        await click.show(confirmation(self.scene(await self.table(click)), moves, clearance))

    @on_tap("mod.release")
    async def release(self, click: Click) -> None:
        await self.confirm(click, Clearance.SHOWN)

    @on_tap("mod.judge")
    async def judge(self, click: Click) -> None:
        person, table = await self._moderator(click), await self.table(click)
        await self.host.apply(table.id, play.judge_words, person, *judged(table.words, click.arg))
        await self.screen(click)

    @on_tap("mod.rule")
    async def rule(self, click: Click) -> None:
        await self._make(click, partial(moderating.ruling, click.arg, click.tap.prompt))

    @on_tap("mod.correct")
    async def correct(self, click: Click) -> None:
        draft = (await self._editor(click)).draft
        await click.show(correction_screen(self.scene(await self.table(click)), draft, click.arg))

    @on_tap("mod.write", Ack.LATER)
    async def write(self, click: Click) -> None:
        await click.ask(drafting.form(Tap("mod.typed", click.tap.table, click.tap.prompt)))

    @on_tap("mod.typed")
    async def typed(self, click: Click) -> None:
        await self._keep(click, await moderating.typed(await self._editor(click), click.typed))

    @on_tap("mod.edit")
    async def edit(self, click: Click) -> None:
        await self._keep(click, (await self._editor(click)).tapped(click.arg))

    @on_tap("mod.apply")
    async def apply(self, click: Click) -> None:
        editor = await self._editor(click)
        editor.draft.checked(click.arg)
        await self._make(click, partial(moderating.correction, editor))

    async def _moderator(self, click: Click) -> Person:
        return play.require_moderator(await self.official(click))

    async def _make(self, click: Click, decide: Callable[[View, int | None], Move]) -> None:
        await self.host.apply(click.tap.table, play.rule, await self._moderator(click), decide)
        await self.screen(click)

    async def _editor(self, click: Click) -> Editor:
        await self._moderator(click)
        table = await self.table(click)
        return moderating.correcting(table.state, self.scene(table).view, click.user, click.tap.prompt)

    async def _keep(self, click: Click, editor: Editor) -> None:
        moderator = await self._moderator(click)
        table = await self.host.apply(click.tap.table, play.keep_correction, moderator, editor.stored)
        # The vote may have closed meanwhile.
        moderating.open_proposal(editor.prompt, self.scene(table).view, table.state.sat.get(click.user))
        await click.show(correction_screen(self.scene(table), editor.draft, editor.step))
