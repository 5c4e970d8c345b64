"""/anomie, and claiming a dare."""

import discord
from discord import app_commands

from bot.client import Freemove
from bot.discord.interactions.click import Ack, Click
from bot.discord.interactions.cog import on_tap
from bot.discord.interactions.game_cog import GameCog, described
from bot.drafting import proposing
from bot.games import GAMES
from bot.host import play
from bot.show.anomie import in_force
from bot.show.screen import Screen

GAME = GAMES["anomie"]


class AnomieCog(GameCog):
    @app_commands.command(description=GAME.presenter.blurb)
    @app_commands.guild_only()
    @described(GAME.presenter)
    async def anomie(self, interaction: discord.Interaction, /, **_options: object) -> None:
        await self.open_table(interaction)

    @on_tap("dare", Ack.UPDATE)
    async def dare(self, click: Click) -> None:
        table = await self.table(click)
        scene, seat = self.scene(table), play.awaited_seat(table, click.user, None)
        if in_force.is_own_claim(scene.view, seat, click.arg):
            await self.host.apply(table.id, proposing.claim, click.person, int(click.arg), seat)
        else:
            await click.whisper(in_force.claim_screen(scene))

    @on_tap("dare.claim")
    async def claim(self, click: Click) -> None:
        dare, subject = map(int, click.arg.split("."))
        await self.host.apply(click.tap.table, proposing.claim, click.person, dare, subject)
        await click.show(Screen([in_force.claimed()]))


async def setup(bot: Freemove) -> None:
    await bot.add_cog(AnomieCog(bot, GAME.spec, GAME.presenter))
