"""/replay, and the Replay button on an ending."""

import asyncio

import discord
from discord import app_commands

from bot.client import Freemove
from bot.discord.interactions.click import Ack, Click
from bot.discord.interactions.cog import FreemoveCog, on_tap, slash
from bot.discord.interactions.visibility import Visibility
from bot.domain.refusals import RefusedError, Why
from bot.history.replay import recent_games, record_of, replay_at
from bot.host.table import Table
from bot.show import replay as screens


class Replay(FreemoveCog):
    @slash("replay")
    @app_commands.guild_only()
    async def replay_command(self, interaction: discord.Interaction) -> None:
        await self.command(interaction, self._list)

    @on_tap("replay.open")
    async def open(self, click: Click) -> None:
        await self._show(click, int(click.arg), 0)

    @on_tap("replay")
    async def step(self, click: Click) -> None:
        await self._show(click, click.tap.table, int(click.arg.partition(".")[0] or 0))

    @on_tap("replay.record", Ack.UPDATE)
    async def record(self, click: Click) -> None:
        table = await self._visible_table(click, click.tap.table)
        now = discord.utils.utcnow().timestamp()
        await click.whisper(screens.record_screen(self.presenter(table), record_of(table).to_json(), now))

    async def _list(self, click: Click) -> None:
        visibility = Visibility(click.interaction, self.publisher.limiter)
        games = await recent_games(self.host, click.interaction.guild_id or 0, visibility.reaches)
        await click.show(screens.choose_game(self.bot.presenters, games, discord.utils.utcnow().timestamp()))

    async def _show(self, click: Click, table_id: int, step: int) -> None:
        table = await self._visible_table(click, table_id)
        screen = await asyncio.to_thread(replay_at, self.presenter(table), table, step)
        preferences = await self.store.preferences.get(click.user)
        await click.show(screen if preferences.pictures else screen.without_pictures())

    async def _visible_table(self, click: Click, table_id: int) -> Table:
        """Checked on every tap, since a button outlives the permissions that it was made under."""
        table, visibility = await self.host.table(table_id), Visibility(click.interaction, self.publisher.limiter)
        if table.state.guild != click.interaction.guild_id or not await visibility.reaches(table.state.channel):
            raise RefusedError(Why.OUT_OF_SIGHT)
        return table


async def setup(bot: Freemove) -> None:
    await bot.add_cog(Replay(bot))
