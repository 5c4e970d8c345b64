"""A lobby's House rules button: typing rules, and a server's saved variants."""

from bot.client import Freemove
from bot.discord.interactions.authors import check_author
from bot.discord.interactions.click import Ack, Click
from bot.discord.interactions.cog import FreemoveCog, on_tap
from bot.domain.variants import SavedVariant
from bot.drafting import proposing
from bot.drafting.editor import Editor
from bot.host import variants
from bot.host.table import Table
from bot.show.anomie import house_editor, house_rules
from bot.show.tap import Tap


class HouseRules(FreemoveCog):
    @on_tap("house")
    async def editor(self, click: Click) -> None:
        table, person = await self.table(click), await self.official(click)
        saved = await variants.offered(self.host, table, person)
        await click.show(house_editor.editor(self.scene(table), person, saved))

    @on_tap("house.write", Ack.LATER)
    async def write(self, click: Click) -> None:
        words = (await self._editor(click)).draft.words if click.arg else ""
        await click.ask(house_editor.rule_form(Tap("house.typed", click.tap.table), words))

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

    @on_tap("house.name", Ack.LATER)
    async def name(self, click: Click) -> None:
        await click.ask(house_editor.name_form(Tap("house.save", click.tap.table)))

    @on_tap("house.save")
    async def save(self, click: Click) -> None:
        table = await self.table(click)
        await check_author(self, click, table)
        whole = await variants.save(self.host, table, click.person, click.typed)
        await self.editor(click)
        if not whole:
            await click.whisper(house_editor.saved_without_words())

    @on_tap("house.variant")
    async def variant(self, click: Click) -> None:
        table, variant = await self._chosen(click)
        await click.show(house_editor.variant_screen(self.scene(table), await self.official(click), variant))

    @on_tap("house.load")
    async def load(self, click: Click) -> None:
        table, variant = await self._chosen(click)
        await self.host.apply(table.id, variants.use, click.person, variant)
        await self.editor(click)

    @on_tap("house.release")
    async def release(self, click: Click) -> None:
        table, variant = await self._chosen(click)
        await variants.release(self.host, table, await self.official(click), variant)
        await self.editor(click)

    @on_tap("house.delete")
    async def delete(self, click: Click) -> None:
        table, variant = await self._chosen(click)
        await click.show(house_editor.confirm_deletion(self.scene(table), variant))

    @on_tap("house.deleted")
    async def deleted(self, click: Click) -> None:
        table, variant = await self._chosen(click)
        await variants.delete(self.host, table, await self.official(click), variant)
        await self.editor(click)

    async def _chosen(self, click: Click) -> tuple[Table, SavedVariant]:
        table = await self.table(click)
        return table, await variants.find(self.host, table, await self.official(click), int(click.arg))

    async def _editor(self, click: Click) -> Editor:
        return Editor.for_house_rule((await self.table(click)).state, click.user)

    async def _add(self, click: Click, editor: Editor) -> None:
        """Words that give no playable rule are kept as a draft, and shown with suggestions."""
        if not editor.playable:
            table = await self.host.apply(click.tap.table, variants.keep_draft, click.person, editor.stored)
            return await click.show(house_editor.unread(self.scene(table), editor.draft))
        await check_author(self, click, await self.table(click))
        await proposing.submit(self.host, click.person, None, editor)
        return await self.editor(click)


async def setup(bot: Freemove) -> None:
    await bot.add_cog(HouseRules(bot))
