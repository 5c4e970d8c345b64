"""/privacy, and erasing a server's data once it has removed the bot."""

import discord
from discord.ext import commands

from bot.client import Freemove
from bot.discord.interactions.click import Click
from bot.discord.interactions.cog import FreemoveCog, on_tap, slash
from bot.history import retention
from bot.runtime.keyed_tasks import KeyedTasks
from bot.show import privacy


class Privacy(FreemoveCog):
    def __init__(self, bot: Freemove) -> None:
        super().__init__(bot)
        self._tasks = KeyedTasks()

    async def cog_unload(self) -> None:
        await self._tasks.close(0)

    @slash("privacy")
    async def privacy_command(self, interaction: discord.Interaction) -> None:
        await self.command(interaction, self.privacy)

    @on_tap("privacy")
    async def privacy(self, click: Click) -> None:
        application = self.bot.application
        await click.show(privacy.privacy_screen(application.privacy_policy_url if application else None))

    @on_tap("forget")
    async def forget(self, click: Click) -> None:
        if click.arg:
            await self.host.forget(click.user)
        await click.show(privacy.FORGOTTEN if click.arg else privacy.FORGET)

    @commands.Cog.listener("on_ready")
    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_remove")
    async def servers_changed(self, *_: object) -> None:
        self._tasks.soon("sweep", self._sweep)

    async def _sweep(self) -> None:
        # While the bot is still connecting, its list of servers is incomplete.
        present = [guild.id for guild in self.bot.guilds] if self.bot.is_ready() else None
        if wait := await retention.sweep(self.store, present, discord.utils.utcnow().timestamp()):
            self._tasks.later("sweep", wait, self._sweep)


async def setup(bot: Freemove) -> None:
    await bot.add_cog(Privacy(bot))
