"""/replay, and the Replay button on an ending."""

import asyncio

import discord
from discord import app_commands

from bot.client import Freemove
from bot.discord.access import Visibility
from bot.discord.interactions.click import Ack, Click
from bot.discord.interactions.cog import FreemoveCog, on_tap, slash
from bot.discord.interactions.open_replays import OpenReplays
from bot.domain.refusals import RefusedError, Why
from bot.history.replay import recent_games, record_of, replay_at, sealed_days
from bot.host.table import Table
from bot.show import language
from bot.show import replay as screens
from bot.show.cards import spelled
from bot.show.screen import Screen


class Replay(FreemoveCog):
    def __init__(self, bot: Freemove) -> None:
        super().__init__(bot)
        self._open = OpenReplays(bot.host, self.tasks)

    @slash("replay")
    @app_commands.guild_only()
    @on_tap("replay")
    async def replay(self, click: Click) -> None:
        """With no table, the games to choose from."""
        if click.tap.table:
            return await self._show(click, click.tap.table, int(click.arg.partition(".")[0] or 0))
        games = await recent_games(self.host, click.guild, Visibility(click.interaction).reaches)
        return await click.show(screens.choose_game(self.bot.presenters, games, discord.utils.utcnow().timestamp()))

    @on_tap("replay.open")
    async def open(self, click: Click) -> None:
        await self._show(click, int(click.arg), 0)

    @on_tap("replay.record", Ack.UPDATE)
    async def record(self, click: Click) -> None:
        table, now = await self._visible_table(click, click.tap.table), discord.utils.utcnow().timestamp()
        await click.whisper(screens.record_screen(self.presenter(table), record_of(table).to_json(), now))

    async def _show(self, click: Click, table_id: int, step: int) -> None:
        table, preferences = await self._visible_table(click, table_id), await self.store.preferences.get(click.user)
        spoken = language.current()

        def render(table: Table) -> Screen:
            with language.speaking(spoken), spelled(preferences.spell_cards):
                screen = replay_at(self.presenter(table), table, step, preferences.pictures)
            return screen if preferences.pictures else screen.in_words()

        await click.show(await asyncio.to_thread(render, table))
        await self._open.watch(click.interaction, table, render)

    async def _visible_table(self, click: Click, table_id: int) -> Table:
        """Checked on every tap, since a button outlives the permissions that it was made under."""
        table = await self.host.table(table_id)
        state = table.state
        if state.guild != click.interaction.guild_id or not await Visibility(click.interaction).reaches(state.channel):
            raise RefusedError(Why.OUT_OF_SIGHT)
        if state.daily in await sealed_days(self.host, state.guild):
            raise RefusedError(Why.DAY_NOT_OVER)
        return table
