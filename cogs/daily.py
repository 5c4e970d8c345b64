"""/daily, and a hand's buttons when they are in the daily patient."""

from contextlib import suppress
from functools import partial

import discord
from discord import app_commands

from bot.client import Freemove
from bot.discord.access import games_allowed
from bot.discord.delivery.scenes import scene_of
from bot.discord.interactions.click import Ack, Click
from bot.discord.interactions.cog import FreemoveCog, on_tap, slash
from bot.discord.server_settings import without_deleted
from bot.domain.refusals import RefusedError
from bot.history.daily import Daily
from bot.host.table import Table
from bot.show import daily as screens
from bot.show import language, refusals
from bot.show.cards import spelled
from bot.show.tap import move_and_step


class DailyCog(FreemoveCog):
    def __init__(self, bot: Freemove) -> None:
        super().__init__(bot)
        self._daily = Daily(bot.host)

    @slash("daily")
    @app_commands.guild_only()
    async def daily_command(self, interaction: discord.Interaction) -> None:
        await self.command(interaction, self.today)

    @on_tap("daily")
    async def today(self, click: Click) -> None:
        table = await self._daily.table(click.interaction.guild_id or 0, click.person, language.current())
        await (self._show(click, table) if table else click.show(screens.already_tried(self._daily.today)))

    @on_tap("daily.look")
    async def look(self, click: Click) -> None:
        table = await self.table(click)
        prompt = table.prompt_for(table.require_seat(click.user))
        await self._show(click, table, step=click.arg if prompt and prompt.id == click.tap.prompt else "")

    @on_tap("daily.details")
    async def details(self, click: Click) -> None:
        await self._show(click, await self.table(click), detailed=click.arg == "show")

    @on_tap("daily.do")
    async def do(self, click: Click) -> None:
        table = await self.table(click)
        arg, step = move_and_step(click.arg)
        choose = partial(self.presenter(table).moves, arg=arg)
        # A button from an earlier turn only brings its message up to date.
        with suppress(RefusedError):
            table = await self._daily.move(table.id, click.person, click.tap.prompt, choose)
        await self._show(click, table, step or "")

    @on_tap("daily.share", Ack.UPDATE)
    async def share(self, click: Click) -> None:
        table = await self.table(click)
        settings = without_deleted(await self.store.servers.get(table.state.guild), click.interaction.guild)
        if not games_allowed(settings, click.interaction.channel):
            return await click.whisper(refusals.refusal(refusals.play_elsewhere(settings.channels)))
        async with self._daily.sharing(table, click.user) as first_time:
            if first_time:
                streak, _shared = await self._daily.standing(table)
                await click.post(screens.result_post(self.presenter(table), self.scene(table), streak))
        return await self._show(click, table)

    async def _show(self, click: Click, table: Table, step: str = "", detailed: bool = False) -> None:
        table.require_seat(click.user)
        if self._daily.lapsed(table):
            await self.today(click)
            return
        presenter, preferences = self.presenter(table), await self.store.preferences.get(click.user)
        scene = scene_of(self.host, table, click.user, preferences=preferences)
        with spelled(preferences.spell_cards):
            if table.state.live:
                await click.show(screens.playing_screen(presenter, scene, step, detailed))
            else:
                await click.show(screens.ending_screen(presenter, scene, *await self._daily.standing(table)))


async def setup(bot: Freemove) -> None:
    await bot.add_cog(DailyCog(bot))
