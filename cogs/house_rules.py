"""A lobby's House rules button: typing rules, and a server's saved variants."""

from bot.client import Freemove
from bot.discord.interactions.authors import check_author
from bot.discord.interactions.click import Ack, Click
from bot.discord.interactions.cog import FreemoveCog, on_tap
from bot.domain.variants import SavedVariant
from bot.engine.anomie.moves import House
from bot.host import variants
from bot.host.table import Table
from bot.show.anomie import house_editor, house_rules
from bot.show.anomie.house_editor import DRAFT_PROMPT
from bot.show.anomie.joker_draft import JokerDraft
from bot.show.anomie.typed_move import read_house_rule
from bot.show.tap import Tap


class HouseRules(FreemoveCog):
    @on_tap("house")
    async def editor(self, click: Click) -> None:
        table, person = await self.table(click), await self.official(click)
        saved = await variants.offered(self.host, table, person)
        await click.show(house_editor.editor(self.scene(table), person, saved))

    @on_tap("house.write", Ack.LATER)
    async def write(self, click: Click) -> None:
        words = _draft(await self.table(click), click).words if click.arg else ""
        await click.ask(house_editor.rule_form(Tap("house.typed", click.tap.table), words))

    @on_tap("house.typed")
    async def typed(self, click: Click) -> None:
        table = await self.table(click)
        await self._add(
            click, table, await read_house_rule(click.typed, table.state, house_rules.bounds_of(table.state))
        )

    @on_tap("house.use")
    async def use(self, click: Click) -> None:
        table = await self.table(click)
        draft = _draft(table, click)
        await self._add(click, table, draft.edited(draft.checked(click.arg), (), house_rules.bounds_of(table.state)))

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

    async def _add(self, click: Click, table: Table, draft: JokerDraft) -> None:
        """Words that give no playable rule are kept as a draft, and shown with suggestions."""
        if not draft.playable(house_rules.bounds_of(table.state)):
            await self.host.apply(table.id, variants.keep_draft, click.person, draft.draft(DRAFT_PROMPT))
            return await click.show(house_editor.unread(self.scene(table), draft))
        await check_author(self, click, table)
        words = await self.host.screening.words(table.state.guild, click.user, draft.words)
        await self.host.apply(table.id, variants.add_rule, click.person, str(House(draft.effects)), words)
        return await self.editor(click)


def _draft(table: Table, click: Click) -> JokerDraft:
    return JokerDraft.of(table.state.drafts.get(click.user), DRAFT_PROMPT)


async def setup(bot: Freemove) -> None:
    await bot.add_cog(HouseRules(bot))
