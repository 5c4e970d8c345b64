"""/settings for a server, and /preferences for a person."""

from typing import Any

import discord
from discord import app_commands
from msgspec.structs import replace

from bot.client import Freemove
from bot.discord.interactions.click import Click
from bot.discord.interactions.cog import FreemoveCog, on_tap, slash
from bot.domain.tables import ServerSettings, Setup
from bot.show import settings as screens
from bot.show.screen import Tap
from bot.show.setup import amended, options_screen


class SettingsCog(FreemoveCog):
    @slash("settings")
    @app_commands.guild_only()
    @app_commands.default_permissions(manage_guild=True)
    async def settings_command(
        self,
        interaction: discord.Interaction,
        moderator_role: discord.Role | None = None,
        hold_words: bool | None = None,
        game_channel: discord.TextChannel | discord.ForumChannel | discord.VoiceChannel | None = None,
        lobby_role: discord.Role | None = None,
    ) -> None:
        given = {
            "moderator_role": moderator_role and moderator_role.id,
            "hold_words": hold_words,
            "lobby_role": lobby_role and lobby_role.id,
        }
        changes = {name: value for name, value in given.items() if value is not None}
        await self.command(interaction, self._set, changes, frozenset([game_channel.id] if game_channel else []))

    @slash("preferences")
    async def preferences_command(self, interaction: discord.Interaction) -> None:
        await self.command(interaction, self.preferences)

    @on_tap("settings")
    async def settings(self, click: Click) -> None:
        name, _, value = click.arg.partition("=")
        await self._set(
            click, {name: {"hold_words": value == "1", "moderator_role": None, "channels": frozenset()}[name]}
        )

    @on_tap("defaults")
    async def defaults(self, click: Click) -> None:
        guild, settings = await self._managed(click)
        game, _, choice = click.arg.partition(".")
        name, _, value = choice.partition("=")
        presenter, setup = self.bot.presenters[game], settings.defaults.get(game, Setup())
        if value:
            setup = amended(presenter, setup, {name: value})
            await self.store.servers.put(guild, replace(settings, defaults=settings.defaults | {game: setup}))
        tap, heading = Tap("defaults", arg=f"{game}."), screens.defaults_heading(presenter)
        await click.show(options_screen(presenter, setup, tap, heading, focus="" if value else name))

    @on_tap("preferences")
    async def preferences(self, click: Click) -> None:
        preferences = await self.store.preferences.get(click.user)
        name, _, value = click.arg.partition("=")
        if value:
            preferences = replace(preferences, **{name: value == "on"})
            await self.store.preferences.put(click.user, preferences)
            self.publisher.preferences_changed(click.user)
        await click.show(screens.preferences_screen(preferences))

    async def _managed(self, click: Click) -> tuple[int, ServerSettings]:
        guild = click.managed_guild()
        return guild, await self.store.servers.get(guild)

    async def _set(self, click: Click, changes: dict[str, Any], toggled: frozenset[int] = frozenset()) -> None:
        guild, settings = await self._managed(click)
        settings = replace(settings, **{"channels": settings.channels ^ toggled} | changes)
        await self.store.servers.put(guild, settings)
        await click.show(screens.server_screen(settings, self.bot.presenters.values()))


async def setup(bot: Freemove) -> None:
    await bot.add_cog(SettingsCog(bot))
