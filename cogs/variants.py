"""A server's saved variants, from a lobby of any game."""

from bot.discord.interactions.click import Ack, Click
from bot.discord.interactions.cog import FreemoveCog, on_tap
from bot.domain.variants import SavedVariant
from bot.host import variants
from bot.host.table import Table
from bot.show import variants as screens
from bot.show.tap import Tap


class Variants(FreemoveCog):
    @on_tap("variants")
    async def saved(self, click: Click) -> None:
        table, person = await self.table(click), await self.official(click)
        saved = await variants.offered(self.host, table, person)
        await click.show(screens.variants_screen(self.presenter(table), self.scene(table), person, saved))

    @on_tap("house.name", Ack.LATER)
    async def name(self, click: Click) -> None:
        await click.ask(screens.name_form(Tap("house.save", click.tap.table)))

    @on_tap("house.save")
    async def save(self, click: Click) -> None:
        table = await self.table(click)
        variant = await variants.named(self.host, table, click.person, click.typed)
        if variant.id:
            await click.show(screens.confirm_overwrite(self.scene(table), variant))
        else:
            await self._save(click, table, variant)

    @on_tap("house.overwrite")
    async def overwrite(self, click: Click) -> None:
        await self._save(click, *await self._chosen(click))

    @on_tap("house.variant")
    async def variant(self, click: Click) -> None:
        (table, variant), person = await self._chosen(click), await self.official(click)
        await click.show(screens.variant_screen(self.presenter(table), self.scene(table), person, variant))

    @on_tap("house.load")
    async def load(self, click: Click) -> None:
        (table, variant), how = await self._chosen(click), click.arg.partition(".")[2]
        presenter, options = self.presenter(table), table.state.setup.options
        preset = any(options.keys() == each.options.keys() for each in presenter.presets)
        if not how and variants.would_lose(table, variant, {} if preset else options):
            return await click.show(screens.confirm_use(presenter, self.scene(table), variant))
        # This refuses options that cannot be played together.
        loaded = options | variant.options if how == "keep" else variant.options
        presenter.amend(loaded, loaded)
        async with self.host.copying(table.state.guild):
            await self.host.apply(table.id, variants.use, click.person, (await self._chosen(click))[1], how == "keep")
        return await self.run(self.presenter(table).editor, click)

    @on_tap("house.release")
    async def release(self, click: Click) -> None:
        table, variant = await self._chosen(click)
        await variants.release(self.host, table, await self.official(click), variant)
        await self.run(self.presenter(table).editor, click)

    @on_tap("house.delete")
    async def delete(self, click: Click) -> None:
        table, variant = await self._chosen(click)
        await click.show(screens.confirm_deletion(self.presenter(table), self.scene(table), variant))

    @on_tap("house.deleted")
    async def deleted(self, click: Click) -> None:
        table, variant = await self._chosen(click)
        await variants.delete(self.host, table, await self.official(click), variant)
        await self.run(self.presenter(table).editor, click)

    async def _chosen(self, click: Click) -> tuple[Table, SavedVariant]:
        table, number = await self.table(click), int(click.arg.partition(".")[0])
        return table, await variants.find(self.host, table, await self.official(click), number)

    async def _save(self, click: Click, table: Table, under: SavedVariant) -> None:
        await self.check_author(click, table)
        whole = await variants.save(self.host, table, click.person, under)
        await self.run(self.presenter(table).editor, click)
        if not whole:
            await click.whisper(screens.saved_without_words())
