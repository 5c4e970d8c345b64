"""/privacy, and the timer for erasing what has expired."""

import math

import discord
from discord.ext import commands

from bot.discord.interactions.click import Ack, Click
from bot.discord.interactions.cog import FreemoveCog, on_tap, slash
from bot.history import forgetting, personal, retention
from bot.show import privacy


class Privacy(FreemoveCog):
    _next_sweep = math.inf

    @slash("privacy")
    @on_tap("privacy")
    async def privacy(self, click: Click) -> None:
        application = self.bot.application
        notice_url, settings = application.privacy_policy_url if application else None, self.bot.settings
        held = await personal.held_about(self.store, click.user)
        await click.show(privacy.privacy_screen(notice_url, held, settings.backups, bool(settings.model_url)))

    @on_tap("privacy.download", Ack.UPDATE)
    async def download(self, click: Click) -> None:
        await click.whisper(privacy.download_screen(*await personal.download(self.host, click.user)))

    @on_tap("forget")
    async def forget(self, click: Click) -> None:
        if click.arg:
            await forgetting.forget(self.host, click.user)
        await click.show(privacy.forgotten_screen(self.bot.settings.backups) if click.arg else privacy.forget_screen())

    @commands.Cog.listener("on_ready")
    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_remove")
    @commands.Cog.listener("on_new_expiry")
    async def sweep_soon(self, *_: object) -> None:
        self.tasks.soon("sweep", self._sweep)

    @commands.Cog.listener()
    async def on_beat(self) -> None:
        """The sweep's timer counts seconds, so it misses a sleep or a correction of the clock."""
        if discord.utils.utcnow().timestamp() >= self._next_sweep:
            await self.sweep_soon()

    async def _sweep(self) -> None:
        # While the bot is still connecting, its list of servers is incomplete.
        present = [guild.id for guild in self.bot.guilds] if self.bot.is_ready() else None
        now = discord.utils.utcnow().timestamp()
        self._next_sweep = await retention.sweep(self.store, present, now)
        self.tasks.later("sweep", self._next_sweep - now, self._sweep)
