"""/settings for a server, and /preferences for a person."""

import re
from typing import Any

import discord
from discord import app_commands
from msgspec.structs import replace

from bot.client import Freemove
from bot.discord.automod import AutoMod
from bot.discord.interactions.channel_check import ChannelCheck
from bot.discord.interactions.click import Ack, Click
from bot.discord.interactions.cog import FreemoveCog, on_tap, slash
from bot.discord.server_settings import settings_of, silent_roles
from bot.domain.days import zones_like
from bot.domain.settings import ServerSettings
from bot.domain.tables import Setup
from bot.domain.text import clean
from bot.history.daily import Daily
from bot.show import channel_check, refusals
from bot.show import settings as screens
from bot.show.language import LANGUAGES, speaking
from bot.show.screen import MENU_LENGTH
from bot.show.setup import amended


class SettingsCog(FreemoveCog):
    def __init__(self, bot: Freemove) -> None:
        super().__init__(bot)
        self._automod = AutoMod(bot)
        bot.host.screening.automod = self._automod.keywords

    @slash("settings")
    @app_commands.guild_only()
    @app_commands.default_permissions(manage_guild=True)
    async def settings_command(
        self,
        click: Click,
        moderator_role: discord.Role | None = None,
        hold_words: bool | None = None,
        game_channel: discord.TextChannel | discord.ForumChannel | discord.VoiceChannel | None = None,
        lobby_role: discord.Role | None = None,
        time_zone: str | None = None,
    ) -> None:
        given = {
            "moderator_role": moderator_role and moderator_role.id,
            "lobby_role": lobby_role and lobby_role.id,
            "hold_words": hold_words,
            "time_zone": time_zone,
        }
        changes = {name: value for name, value in given.items() if value is not None}
        await self._set(click, changes, frozenset([game_channel.id] if game_channel else []))

    @settings_command.autocomplete("time_zone")
    async def suggest_zones(self, _interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return [
            app_commands.Choice(name=zone.replace("_", " "), value=zone) for zone in zones_like(typed)[:MENU_LENGTH]
        ]

    @on_tap("settings")
    async def settings(self, click: Click) -> None:
        name, _, value = click.arg.partition("=")
        values = {"hold_words": value == "1", "channels": frozenset(), "language": _language(value)}
        await self._set(click, {name: values.get(name)} if name else {})

    @on_tap("settings.words", Ack.LATER)
    async def edit_blocked_words(self, click: Click) -> None:
        await click.ask(screens.blocked_words_form((await self._managed(click))[1]))

    @on_tap("settings.blocked")
    async def block_words(self, click: Click) -> None:
        words = dict.fromkeys(map(clean, re.split("[,\n]", click.typed)))
        await self._set(click, {"blocked_words": tuple(word for word in words if word.strip("* "))})

    @on_tap("settings.check")
    async def check(self, click: Click) -> None:
        await self.settings_for_play(click.managed_guild(), click.interaction.channel)
        faults = await ChannelCheck(click.interaction).run(self.bot.settings.dms, self.bot.settings.threads)
        await click.show(channel_check.report(click.channel, faults))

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

    @slash("preferences")
    @on_tap("preferences")
    async def preferences(self, click: Click) -> None:
        preferences = await self.store.preferences.get(click.user)
        name, _, value = click.arg.partition("=")
        if value:
            preferences = replace(preferences, **{name: _language(value) if name == "language" else value == "on"})
            await self.store.preferences.put(click.user, preferences)
            self.publisher.preferences_changed(click.user)
        # The language may have just changed.
        with speaking(await click.choose_language()):
            await click.show(screens.preferences_screen(preferences))

    async def _managed(self, click: Click) -> tuple[int, ServerSettings]:
        guild = click.managed_guild()
        return guild, await settings_of(self.bot, guild)

    async def _set(self, click: Click, changes: dict[str, Any], toggled: frozenset[int] = frozenset()) -> None:
        guild, before = await self._managed(click)
        if "time_zone" in changes:
            if len(zones := zones_like(changes["time_zone"], whole=True)) != 1:
                raise refusals.ObstacleError(screens.unknown_zone())
            changes["time_zone"] = zones[0]
            if zones[0] != before.time_zone:
                await Daily(self.host).change_zone(guild, zones[0])
        settings = replace(before, **{"channels": before.channels ^ toggled} | changes)
        await self.store.servers.put(guild, settings)
        if (before.hold_words and not settings.hold_words) or before.blocked_words != settings.blocked_words:
            await self.host.stop_holding(guild)
        silent = silent_roles(settings, self.bot.get_guild(guild), click.interaction.app_permissions)
        automod = bool(await self._automod.keywords(guild))
        await click.show(screens.server_screen(settings, self.bot.presenters.values(), silent, automod))


def _language(chosen: str) -> str | None:
    return chosen if chosen in LANGUAGES else None
