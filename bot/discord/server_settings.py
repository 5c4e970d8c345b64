"""A server's settings, as far as they still hold."""

import discord
from msgspec.structs import replace

from bot.domain.settings import ServerSettings

ROLES = ("moderator_role", "lobby_role")


def without_deleted(settings: ServerSettings, guild: discord.Guild | None) -> ServerSettings:
    """Checked at each use, since the bot may have been offline when a channel or a role was deleted."""
    if guild is None or guild.unavailable:
        return settings
    gone = {name: None for name in ROLES if (role := getattr(settings, name)) and not guild.get_role(role)}
    return replace(settings, channels=frozenset(filter(guild.get_channel, settings.channels)), **gone)


def silent_roles(settings: ServerSettings, guild: discord.Guild | None, permissions: discord.Permissions) -> list[int]:
    """The chosen roles that a mention by the bot, with these permissions, would not notify."""
    if guild is None or permissions.mention_everyone:
        return []
    roles = {guild.get_role(getattr(settings, name) or 0) for name in ROLES}
    return sorted(role.id for role in roles if role and not role.mentionable)
