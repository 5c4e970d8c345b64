"""A server's settings, as far as they still hold."""

import discord
from msgspec.structs import replace

from bot.client import Freemove
from bot.domain.settings import ServerSettings

ROLES = ("moderator_role", "lobby_role")


async def settings_of(bot: Freemove, guild_id: int) -> ServerSettings:
    """Without deleted channels and roles. The bot may have been offline when they went, so each use checks."""
    settings, guild = await bot.store.servers.get(guild_id), bot.get_guild(guild_id)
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


def games_allowed(settings: ServerSettings, channel: object) -> bool:
    """Whether the server's settings allow games here. A thread counts as its parent channel."""
    ids = {getattr(channel, "id", None), getattr(channel, "parent_id", None)}
    return not settings.channels or not settings.channels.isdisjoint(ids)
