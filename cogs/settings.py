"""/settings for a server, and /preferences for a person."""

from typing import Any

import discord
from discord import app_commands
from msgspec.structs import replace

from bot.client import Freemove
from bot.discord.access import games_allowed
from bot.discord.interactions.channel_check import ChannelCheck
from bot.discord.interactions.click import Click
from bot.discord.interactions.cog import FreemoveCog, on_tap, slash
from bot.discord.server_settings import silent_roles, without_deleted
from bot.domain.settings import ServerSettings
from bot.domain.tables import Setup
from bot.show import channel_check, refusals
from bot.show import settings as screens
from bot.show.language import ENGLISH, LANGUAGES, for_locale, speaking
from bot.show.setup import amended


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
            "lobby_role": lobby_role and lobby_role.id,
            "hold_words": hold_words,
        }
        changes = {name: value for name, value in given.items() if value is not None}
        await self.command(interaction, self._set, changes, frozenset([game_channel.id] if game_channel else []))

    @slash("preferences")
    async def preferences_command(self, interaction: discord.Interaction) -> None:
        await self.command(interaction, self.preferences)

    @on_tap("settings")
    async def settings(self, click: Click) -> None:
        name, _, value = click.arg.partition("=")
        values = {"hold_words": value == "1", "channels": frozenset(), "language": _language(value)}
        await self._set(click, {name: values.get(name)} if name else {})

    @on_tap("settings.check")
    async def check(self, click: Click) -> None:
        _guild, settings = await self._managed(click)
        if not games_allowed(settings, click.interaction.channel):
            return await click.whisper(refusals.refusal(refusals.play_elsewhere(settings.channels)))
        check = ChannelCheck(click.interaction, self.bot.limiter)
        faults = await check.run(self.bot.settings.dms, self.bot.settings.threads)
        return await click.show(channel_check.report(click.interaction.channel_id or 0, faults))

    @on_tap("defaults")
    async def defaults(self, click: Click) -> None:
        guild, settings = await self._managed(click)
        game, _, choice = click.arg.partition(".")
        name, _, value = choice.partition("=")
        presenter, setup = self.bot.presenters[game], settings.defaults.get(game, Setup())
        if value:
            setup = amended(presenter, setup, {name: value})
            await self.store.servers.put(guild, replace(settings, defaults=settings.defaults | {game: setup}))
        await click.show(screens.defaults_screen(presenter, setup, focus="" if value else name))

    @on_tap("preferences")
    async def preferences(self, click: Click) -> None:
        preferences = await self.store.preferences.get(click.user)
        name, _, value = click.arg.partition("=")
        if value:
            preferences = replace(preferences, **{name: _language(value) if name == "language" else value == "on"})
            await self.store.preferences.put(click.user, preferences)
            self.publisher.preferences_changed(click.user)
        # The language may have just changed.
        with speaking(preferences.language or for_locale(click.interaction.locale) or ENGLISH):
            await click.show(screens.preferences_screen(preferences))

    async def _managed(self, click: Click) -> tuple[int, ServerSettings]:
        guild = click.managed_guild()
        return guild, without_deleted(await self.store.servers.get(guild), self.bot.get_guild(guild))

    async def _set(self, click: Click, changes: dict[str, Any], toggled: frozenset[int] = frozenset()) -> None:
        guild, before = await self._managed(click)
        settings = replace(before, **{"channels": before.channels ^ toggled} | changes)
        await self.store.servers.put(guild, settings)
        if before.hold_words and not settings.hold_words:
            await self.host.stop_holding(guild)
        silent = silent_roles(settings, self.bot.get_guild(guild), click.interaction.app_permissions)
        await click.show(screens.server_screen(settings, self.bot.presenters.values(), silent))


def _language(chosen: str) -> str | None:
    return chosen if chosen in LANGUAGES else None


async def setup(bot: Freemove) -> None:
    await bot.add_cog(SettingsCog(bot))
