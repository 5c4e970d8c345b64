"""Drafting a Joker's move: the form, suggestions, the builder, Propose, and a spree."""

from dataclasses import replace

from bot.client import Freemove
from bot.discord.interactions.authors import check_author
from bot.discord.interactions.click import Ack, Click
from bot.discord.interactions.cog import FreemoveCog, on_tap
from bot.drafting import proposing
from bot.engine.anomie.joker.free_move import Stage
from bot.engine.anomie.moves import Add, Go, Propose
from bot.engine.anomie.view import JokerView
from bot.history.anonymous import Anonymiser
from bot.host import play
from bot.host.table import Table
from bot.show.anomie import drafting
from bot.show.anomie.joker_draft import JokerDraft, step_after
from bot.show.anomie.typed_move import read_draft, seating_of
from bot.show.names import seat_names
from bot.show.tap import Tap


class Joker(FreemoveCog):
    @on_tap("joker.write", Ack.LATER)
    async def write(self, click: Click) -> None:
        table, _, draft = await self._drafting(click)
        await click.ask(drafting.form(Tap("joker.typed", table.id, click.tap.prompt), draft.words))

    @on_tap("joker.typed", Ack.UPDATE)
    async def typed(self, click: Click) -> None:
        table, joker, before = await self._drafting(click, hold=True)
        draft = await read_draft(click.typed, table.state, joker.bounds)
        draft = draft if joker.stage is Stage.SPREE else before.retyped(draft)
        await self._settle(click, table, joker, draft, step="")
        if not draft.effects and joker.stage is Stage.DRAFT:
            await self._ask_model(click, table, joker, draft)

    @on_tap("joker.edit", Ack.UPDATE)
    async def edit(self, click: Click) -> None:
        table, joker, draft = await self._drafting(click, hold=True)
        edit = draft.checked(click.arg)
        edited = draft.edited(edit, seat_names(table.state), joker.bounds)
        await self._settle(click, table, joker, edited, step_after(edit))

    @on_tap("joker.propose", Ack.UPDATE)
    async def propose(self, click: Click) -> None:
        table, joker, draft = await self._drafting(click, hold=True)
        draft.checked(click.arg)
        await self._submit(click, table, draft.words, Propose(joker.seat, draft.effects))

    @on_tap("joker.go", Ack.UPDATE)
    async def go(self, click: Click) -> None:
        table, joker, _ = await self._drafting(click, hold=True)
        earlier = JokerDraft.refused(self.scene(table)) if click.arg == "again" else []
        if any(part.words for part in earlier):
            await check_author(self, click, table)
        await self._submit(click, table, None, Go(joker.seat))
        for part in earlier:
            await proposing.submit(self.host, table, click.person, None, Add(joker.seat, part.effects), part.words)

    async def _drafting(self, click: Click, hold: bool = False) -> tuple[Table, JokerView, JokerDraft]:
        table = await self.table(click)
        if hold:
            await self.publisher.track(table, click)
        seat = play.awaited_seat(table, click.user, click.tap.prompt)
        scene = replace(self.scene(table), seat=seat, draft=table.state.drafts.get(click.user))
        return table, scene.view.joker, JokerDraft.current(scene)

    async def _settle(self, click: Click, table: Table, joker: JokerView, draft: JokerDraft, step: str) -> None:
        """A spree takes a playable move at once. Anything else is stored and shown."""
        if joker.stage is Stage.SPREE and draft.playable(joker.bounds):
            return await self._submit(click, table, draft.words, Add(joker.seat, draft.effects))
        # In a spree, a tap may carry an earlier prompt than the one that the hand now shows.
        table = await self.host.apply(table.id, play.keep_draft, click.person, draft.draft(table.prompts()[0].id))
        return await self.publisher.track(table, click, step)

    async def _ask_model(self, click: Click, table: Table, joker: JokerView, draft: JokerDraft) -> None:
        """Add its suggestion, unless the player has moved on while it thought."""
        model, prompt = self.bot.language_model, table.prompts()[0].id
        if not model:
            return
        # The seating has only today's names, not those of leavers or from before a change of nickname.
        words = Anonymiser(table.state)(draft.words)
        if effects := await model.suggest(words, seating_of(table.state, joker.bounds), joker.bounds):
            extended = draft.suggesting(effects).draft(prompt)
            await self.host.apply(table.id, play.replace_draft, click.user, draft.draft(prompt), extended)

    async def _submit(self, click: Click, table: Table, text: str | None, move: proposing.Invented) -> None:
        """`text` is None where words may follow later, as in a spree."""
        if text:
            await check_author(self, click, table)
        await proposing.submit(self.host, table, click.person, click.tap.prompt, move, text)


async def setup(bot: Freemove) -> None:
    await bot.add_cog(Joker(bot))
