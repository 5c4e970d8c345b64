"""/privacy, and erasing a server's data once it has removed the bot."""

import logging

import discord
from discord.ext import commands

from bot.client import Freemove
from bot.discord.interactions.click import Click
from bot.discord.interactions.cog import FreemoveCog, on_tap, slash
from bot.domain.limits import DAYS_KEPT_AFTER_REMOVAL
from bot.domain.tempo import DAY, HOUR
from bot.runtime.keyed_tasks import KeyedTasks
from bot.show import privacy
from bot.store.database import StoreError

log = logging.getLogger(__name__)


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
        """Erase every server that has been gone long enough, and come back when the next one has."""
        guilds, now = self.store.guilds, discord.utils.utcnow().timestamp()
        try:
            # While the bot is still connecting, its list of servers is incomplete.
            if self.bot.is_ready():
                await guilds.take_roll([guild.id for guild in self.bot.guilds], now)
            while gone := await guilds.longest_gone():
                guild, removed = gone
                if (wait := removed + DAYS_KEPT_AFTER_REMOVAL * DAY - now) > 0:
                    return self._tasks.later("sweep", min(wait, DAY), self._sweep)
                await guilds.erase(guild)
                log.info("Erased the data of server %s, which removed the bot", guild)
        except StoreError as error:
            log.warning("Old servers' data could not be checked (%s); trying again in an hour", error)
            self._tasks.later("sweep", HOUR, self._sweep)
        return None


async def setup(bot: Freemove) -> None:
    await bot.add_cog(Privacy(bot))
