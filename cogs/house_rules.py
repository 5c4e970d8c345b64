"""A lobby's House rules button: typing rules and removing them."""

from functools import partial

from bot.discord.interactions.click import Ack, Click
from bot.discord.interactions.cog import FreemoveCog, on_tap
from bot.drafting import proposing
from bot.drafting.editor import Editor
from bot.host import variants
from bot.show.anomie import house_rules
from bot.show.tap import Tap


class HouseRules(FreemoveCog):
    @on_tap("house")
    async def editor(self, click: Click) -> None:
        table, person = await self.table(click), await self.official(click)
        saved = await variants.offered(self.host, table, person)
        await click.show(house_rules.editor(self.presenter(table), self.scene(table), person, saved))

    @on_tap("house.write", Ack.LATER)
    async def write(self, click: Click) -> None:
        words = (await self._editor(click)).draft.words
        await click.ask(house_rules.form(Tap("house.typed", click.tap.table), words))

    @on_tap("house.typed")
    async def typed(self, click: Click) -> None:
        await self._add(click, await (await self._editor(click)).typed(click.typed))

    @on_tap("house.use")
    async def use(self, click: Click) -> None:
        await self._add(click, (await self._editor(click)).tapped(click.arg))

    @on_tap("house.remove")
    async def remove(self, click: Click) -> None:
        rule = house_rules.chosen((await self.table(click)).state.setup.house_rules, click.arg)
        await self.host.apply(click.tap.table, variants.remove_rule, click.person, rule)
        await self.editor(click)

    async def _editor(self, click: Click) -> Editor:
        return Editor.for_house_rule((await self.table(click)).state, click.user)

    async def _add(self, click: Click, editor: Editor) -> None:
        """Words that give no playable rule are kept as a draft, and shown with suggestions."""
        if not editor.playable:
            table = await proposing.keep(self.host, click.person, editor)
            return await click.show(house_rules.unread(self.scene(table), editor.draft))
        check = partial(self.check_author, click, await self.table(click))
        await proposing.submit(self.host, click.person, None, editor, check)
        return await self.editor(click)
