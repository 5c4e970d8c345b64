"""/bleeder"""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.client import Freemove
from bot.discord.interactions.game_cog import GameCog, LevelName, TempoName, described
from bot.games import GAMES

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
    ) -> None:
        await self.open_table(interaction)


async def setup(bot: Freemove) -> None:
    await bot.add_cog(BleederCog(bot, GAME.spec, GAME.presenter))
