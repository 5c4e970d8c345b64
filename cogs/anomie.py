"""/anomie"""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.client import Freemove
from bot.engine.anomie.game import Anomie
from bot.engine.anomie.joker.moderation import latecomers, pending
from bot.engine.anomie.view import View
from bot.host.table import Kit
from bot.players.anomie import PLAYERS
from bot.show.anomie.face import AnomieFace
from cogs.ui.game_cog import GameCog, LevelName, TempoName, described

FACE = AnomieFace()


def under_review(view: View) -> tuple[int, ...]:
    before_the_table = pending(view)
    return before_the_table[1].said_at if before_the_table else ()


KIT = Kit(Anomie, PLAYERS, under_review, latecomers)


class AnomieCog(GameCog):
    @app_commands.command(description=FACE.blurb)
    @app_commands.guild_only()
    @described(FACE)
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
    await bot.add_cog(AnomieCog(bot, KIT, FACE))
