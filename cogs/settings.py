"""/settings for a server, and /preferences for a person."""

from typing import Any

import discord
from discord import app_commands
from msgspec.structs import replace

from bot.client import Freemove
from bot.model import ServerSettings, Setup
from bot.show import settings as screens
from bot.show.screen import Tap
from bot.show.setup import amended, options_screen
from cogs.ui.click import Click
from cogs.ui.cog import FreemoveCog, on_tap


class SettingsCog(FreemoveCog):
    @app_commands.command(name="settings", description="This server's moderators, Joker words and default options.")
    @app_commands.describe(
        moderator_role="A role that moderates tables, besides people who can manage messages",
        hold_words="Hold what players type for a Joker until a moderator releases it",
    )
    @app_commands.guild_only()
    @app_commands.default_permissions(manage_guild=True)
    async def settings_command(
        self,
        interaction: discord.Interaction,
        moderator_role: discord.Role | None = None,
        hold_words: bool | None = None,
    ) -> None:
        given = {"moderator_role": moderator_role and moderator_role.id, "hold_words": hold_words}
        await self.command(interaction, self._set, {name: value for name, value in given.items() if value is not None})

    @app_commands.command(name="preferences", description="Your DMs, pictures and hints, and erasing your data.")
    async def preferences_command(self, interaction: discord.Interaction) -> None:
        await self.command(interaction, self.preferences)

    @on_tap("settings")
    async def settings(self, click: Click) -> None:
        name, _, value = click.arg.partition("=")
        await self._set(click, {"hold_words": value == "1"} if name == "hold" else {"moderator_role": None})

    @on_tap("defaults")
    async def defaults(self, click: Click) -> None:
        guild, settings = await self._managed(click)
        game, _, choice = click.arg.partition(".")
        name, _, value = choice.partition("=")
        face, setup = self.bot.faces[game], settings.defaults.get(game, Setup())
        if value:
            setup = amended(face, setup, {name: value})
            await self.store.servers.put(guild, replace(settings, defaults=settings.defaults | {game: setup}))
        tap, heading = Tap("defaults", arg=f"{game}."), screens.defaults_heading(face)
        await click.show(options_screen(face, setup, tap, heading, focus="" if value else name))

    @on_tap("preferences")
    async def preferences(self, click: Click) -> None:
        preferences = await self.store.preferences.get(click.user)
        name, _, value = click.arg.partition("=")
        if value:
            preferences = replace(preferences, **{name: value == "on"})
            await self.store.preferences.put(click.user, preferences)
            self.herald.preferences_changed(click.user)
        await click.show(screens.preferences_screen(preferences))

    @on_tap("forget")
    async def forget(self, click: Click) -> None:
        if not click.arg:
            return await click.show(screens.FORGET)
        await self.host.forget(click.user)
        return await click.show(screens.FORGOTTEN)

    async def _managed(self, click: Click) -> tuple[int, ServerSettings]:
        guild = click.managed_guild()
        return guild, await self.store.servers.get(guild)

    async def _set(self, click: Click, changes: dict[str, Any]) -> None:
        guild, settings = await self._managed(click)
        settings = replace(settings, **changes)
        await self.store.servers.put(guild, settings)
        await click.show(screens.server_screen(settings, self.bot.faces.values()))


async def setup(bot: Freemove) -> None:
    await bot.add_cog(SettingsCog(bot))
