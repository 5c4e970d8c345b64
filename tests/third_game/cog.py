"""/duel"""

import discord
from discord import app_commands

from bot.discord.interactions.game_cog import GameCog
from bot.domain.game_spec import GameSpec
from bot.players.contract import LEVELS
from tests.third_game.face import DuelFace
from tests.third_game.game import Duel, Lay


def highest_first(view, events, company, dice):
    return Lay(view.seat, view.hand[-1])


class DuelCog(GameCog):
    @app_commands.command(description=DuelFace.blurb)
    async def duel(self, interaction: discord.Interaction, tricks: int | None = None):
        await self.open_table(interaction)


async def setup(bot):
    await bot.add_cog(DuelCog(bot, GameSpec(Duel, dict.fromkeys(LEVELS, highest_first)), DuelFace()))
