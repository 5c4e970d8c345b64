"""/anomie, and claiming a dare."""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.client import Freemove
from bot.discord.interactions.click import Ack, Click
from bot.discord.interactions.cog import on_tap
from bot.discord.interactions.game_cog import GameCog, LevelName, TempoName, described
from bot.drafting import proposing
from bot.games import GAMES
from bot.host import play
from bot.show.anomie import dares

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
        joker_deal: Literal["deck", "each"] | None = None,
        length: Literal["full", "short"] | None = None,
        language: str | None = None,
    ) -> None:
        await self.open_table(interaction)

    @on_tap("dare", Ack.UPDATE)
    async def dare(self, click: Click) -> None:
        table = await self.table(click)
        scene, seat = self.scene(table), play.awaited_seat(table, click.user, None)
        if dares.is_own_claim(scene.view, seat, click.arg):
            await self.host.apply(table.id, proposing.claim, click.person, int(click.arg), seat)
        else:
            await click.whisper(dares.claim_screen(scene))

    @on_tap("dare.claim")
    async def claim(self, click: Click) -> None:
        dare, subject = map(int, click.arg.split("."))
        await self.host.apply(click.tap.table, proposing.claim, click.person, dare, subject)
        await click.show(dares.claimed())


async def setup(bot: Freemove) -> None:
    await bot.add_cog(AnomieCog(bot, GAME.spec, GAME.presenter))
