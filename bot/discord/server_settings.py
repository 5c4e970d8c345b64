"""A server's settings, as far as they still hold."""

import discord
from msgspec.structs import replace

from bot.domain.tables import ServerSettings

ROLES = ("moderator_role", "lobby_role")


def without_deleted(settings: ServerSettings, guild: discord.Guild | None) -> ServerSettings:
    """Checked at each use, since the bot may have been offline when a channel or a role was deleted."""
    if guild is None or guild.unavailable:
        return settings
    gone = {name: None for name in ROLES if (role := getattr(settings, name, None)) and not guild.get_role(role)}
    return replace(settings, channels=frozenset(filter(guild.get_channel, settings.channels)), **gone)
