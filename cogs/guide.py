"""/help and /rules."""

from bot.discord.interactions.click import Click
from bot.discord.interactions.cog import FreemoveCog, on_tap, slash
from bot.show import guide


class Guide(FreemoveCog):
    @on_tap("rules")
    async def rules(self, click: Click) -> None:
        game, _, page = click.arg.partition(".")
        table = await self.table(click) if click.tap.table else None
        setup = table.state.setup if table else None
        await click.show(guide.rules_screen(self.bot.presenters[game], int(page or 0), click.tap.table, setup))

    @slash("help")
    async def help(self, click: Click) -> None:
        await click.show(guide.help_screen(self.bot.presenters.values(), in_server=bool(click.guild)))

    @slash("rules")
    async def rules_command(self, click: Click, game: str | None = None) -> None:
        table = click.table_here
        if table and game in (None, table.state.game):
            await click.show(guide.rules_screen(self.presenter(table), 0, table.id, table.state.setup))
        elif game:
            await click.show(guide.rules_screen(self.bot.presenters[game], 0, 0, None))
        else:
            await click.show(guide.choose_rules(self.bot.presenters.values()))
