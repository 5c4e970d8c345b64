"""/anomie"""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.client import Freemove
from bot.discord.interactions.game_cog import GameCog, LevelName, TempoName, described
from bot.games import GAMES

GAME = GAMES["anomie"]


class AnomieCog(GameCog):
    @app_commands.command(description=GAME.presenter.blurb)
    @app_commands.guild_only()
    @described(GAME.presenter)
    async def anomie(
        self,
        interaction: discord.Interaction,
        tempo: TempoName | None = None,
        computers: LevelName | None = None,
        invite_only: bool | None = None,
        decks: Range[int, 1, 2] | None = None,
        open_piles: bool | None = None,
        runs: Literal["off", "fixed", "any"] | None = None,
        joker: Literal["one_move", "spree"] | None = None,
        spree_seconds: Range[int, 10, 120] | None = None,
        missions: Literal["off", "classic", "all"] | None = None,
        joker_vote: Literal["majority", "moderator"] | None = None,
        joker_reach: Literal["anything", "cards"] | None = None,
    ) -> None:
        await self.open_table(interaction)


async def setup(bot: Freemove) -> None:
    await bot.add_cog(AnomieCog(bot, GAME.spec, GAME.presenter))
