"""/bleeder, and its lobby's Night shift button."""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range
from msgspec.structs import replace

from bot.client import Freemove
from bot.discord.interactions.click import Ack, Click
from bot.discord.interactions.cog import on_tap
from bot.discord.interactions.game_cog import GameCog, LevelName, TempoName, described
from bot.engine.bleeder.shift import PATIENTS
from bot.games import GAMES
from bot.host import lobby

GAME = GAMES["bleeder"]


class BleederCog(GameCog):
    @app_commands.command(description=GAME.presenter.blurb)
    @app_commands.guild_only()
    @described(GAME.presenter)
    async def bleeder(
        self,
        interaction: discord.Interaction,
        difficulty: Literal["standard", "serious", "critical"] | None = None,
        tempo: TempoName | None = None,
        computers: LevelName | None = None,
        invite_only: bool | None = None,
        safe_hearts: Range[int, 1, 3] | None = None,
        wounds_to_close: Range[int, 1, 13] | None = None,
        bandages_to_close: Range[int, 1, 3] | None = None,
        same_turn_bandages: bool | None = None,
        win: Literal["closed", "as_printed"] | None = None,
        patient: int | None = None,
        blood: Range[int, 1, 99] | None = None,
        deep: str | None = None,
        allergy: str | None = None,
        urgent: str | None = None,
        due: Range[int, 1, 13] | None = None,
        silent: str | None = None,
        language: str | None = None,
    ) -> None:
        await self.open_table(interaction)

    @on_tap("shift", Ack.UPDATE)
    async def night_shift(self, click: Click) -> None:
        """Bring in the patient after the furthest that the host has saved, and computers good enough to help."""
        saved = await self.store.results.furthest(click.user, GAME.presenter.name, "patient")
        table = await self.table(click)
        setup = replace(table.state.setup, level="sharp", options={"patient": min(saved + 1, len(PATIENTS))})
        await self.publisher.hold(table, click)
        await self.host.apply(table.id, lobby.configure, click.person, setup)


async def setup(bot: Freemove) -> None:
    await bot.add_cog(BleederCog(bot, GAME.spec, GAME.presenter))
