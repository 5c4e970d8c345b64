"""Drafting a Joker's move: the form, suggestions, the builder, Propose, and a spree."""

from dataclasses import replace
from functools import partial

from bot.discord.interactions.click import Ack, Click
from bot.discord.interactions.cog import FreemoveCog, on_tap
from bot.drafting import proposing
from bot.drafting.editor import Editor
from bot.host import play
from bot.host.table import Table
from bot.show.anomie import drafting
from bot.show.anomie.joker_draft import JokerDraft
from bot.show.tap import Tap


class Joker(FreemoveCog):
    @on_tap("joker.lay", Ack.LATER)
    async def lay(self, click: Click) -> None:
        """A form has to be the first response, so it opens before the card is laid, for the prompt that follows."""
        table = await self.awaiting(click)
        await click.ask(drafting.form(Tap("joker.typed", table.id, table.prompts()[0].id + 1)))
        choose = partial(self.presenter(table).moves, arg=click.arg)
        await self.host.apply(table.id, play.move, click.person, click.tap.prompt, choose)

    @on_tap("joker.write", Ack.LATER)
    async def write(self, click: Click) -> None:
        table = await self.awaiting(click)
        words = self._editor(click, table).draft.words
        await click.ask(drafting.form(Tap("joker.typed", table.id, click.tap.prompt), words))

    @on_tap("joker.typed", Ack.UPDATE)
    async def typed(self, click: Click) -> None:
        table = await self._tracked(click)
        editor = await self._editor(click, table).typed(click.typed)
        await self._keep(click, table, editor)
        if (model := self.bot.language_model) and not (editor.draft.effects or editor.bounds.rules.spree):
            await proposing.ask_model(self.host, model.suggest, click.user, editor)

    @on_tap("joker.edit", Ack.UPDATE)
    async def edit(self, click: Click) -> None:
        table = await self._tracked(click)
        await self._keep(click, table, self._editor(click, table).tapped(click.arg))

    @on_tap("joker.propose", Ack.UPDATE)
    async def propose(self, click: Click) -> None:
        table = await self._tracked(click)
        editor = self._editor(click, table)
        editor.draft.checked(click.arg)
        await self._submit(click, table, editor)

    @on_tap("joker.go", Ack.UPDATE)
    async def go(self, click: Click) -> None:
        table = await self._tracked(click)
        editor = self._editor(click, table)
        earlier = JokerDraft.refused(self.scene(table)) if click.arg == "again" else []
        await proposing.begin_spree(self.host, click.person, editor, earlier, partial(self.check_author, click, table))

    async def _tracked(self, click: Click) -> Table:
        table = await self.table(click)
        await self.publisher.track(table, click)
        return table

    def _editor(self, click: Click, table: Table) -> Editor:
        seat = play.awaited_seat(table, click.user, click.tap.prompt)
        return Editor.for_joker(replace(self.scene(table), seat=seat, draft=table.state.drafts.get(click.user)))

    async def _keep(self, click: Click, table: Table, editor: Editor) -> None:
        """A spree takes a playable move at once. Anything else is stored and shown."""
        if editor.bounds.rules.spree and editor.playable:
            return await self._submit(click, table, editor)
        return await self.publisher.track(await proposing.keep(self.host, click.person, editor), click, editor.step)

    async def _submit(self, click: Click, table: Table, editor: Editor) -> None:
        check = partial(self.check_author, click, table)
        await proposing.submit(self.host, click.person, click.tap.prompt, editor, check)
