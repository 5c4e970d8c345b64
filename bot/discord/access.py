"""What the bot, and a member, may see and do in a channel."""

from contextlib import suppress

import discord

from bot.discord.transport.errors import Code, ignoring
from bot.domain.tables import TableState
from bot.show import refusals

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
)
"""What the invite link asks for."""
MOST_REQUESTS = 20
"""For one click. Each archived or private thread costs a request; those past this limit count as not visible."""


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS)


def to_read(channel: object) -> tuple[str, ...]:
    """The chat of a voice or stage channel also takes Connect."""
    voice = isinstance(channel, discord.VoiceChannel | discord.StageChannel)
    return ("view_channel", "connect") if voice else ("view_channel",)


def to_write(channel: object) -> tuple[str, ...]:
    return (*to_read(channel), "send_messages_in_threads" if isinstance(channel, discord.Thread) else "send_messages")


def lacking(permissions: discord.Permissions, needed: tuple[str, ...]) -> list[str]:
    return [name for name in needed if not getattr(permissions, name)]


def bot_lacks(client: discord.Client, state: TableState, needed: tuple[str, ...] | None = None) -> list[str]:
    """Which of these permissions (by default, those to post) the bot lacks, according to the cache."""
    guild = client.get_guild(state.guild)
    channel = guild and guild.get_channel_or_thread(state.channel)
    if not guild or not channel or not guild.me:
        return []
    return lacking(channel.permissions_for(guild.me), needed or to_write(channel))


def obstacle(client: discord.Client, state: TableState) -> str:
    """Why the bot cannot post in a table's channel. The cache cannot say what is wrong with a thread."""
    missing = bot_lacks(client, state)
    if missing:
        return refusals.missing_permissions(missing, state.channel)
    return refusals.closed_thread(state.channel, client.user.id if client.user else 0)


async def obstacle_here(interaction: discord.Interaction, new_thread: bool = False) -> str | None:
    """What would stop the bot from showing a table in this channel, or in a new thread beside it, and the cure."""
    channel, permissions = interaction.channel, interaction.app_permissions
    if interaction.guild_id is None or channel is None:
        return None
    guild = interaction.client.get_guild(interaction.guild_id)
    if guild is None:
        return refusals.no_bot_scope(invite_link(interaction.application_id))
    threading = ("create_public_threads", "send_messages_in_threads") if new_thread else ()
    if missing := lacking(permissions, tuple(dict.fromkeys(to_write(channel) + threading))):
        return refusals.missing_permissions(missing, channel.id)
    if new_thread or not isinstance(channel, discord.Thread):
        return None
    if channel.locked and not permissions.manage_threads:
        return refusals.cannot_post(channel.id)
    # discord.py keeps a thread in its cache after the bot is removed from it, so this takes a request.
    if members_only(channel, permissions) and not await in_thread(channel, guild.me):
        return refusals.not_in_thread(channel.id, guild.me.id)
    return None


async def member_of(client: discord.Client, state: TableState, user: int) -> discord.Member | None:
    """Ask Discord, since without a privileged intent nobody's leaving is announced. None if they have left."""
    guild = client.get_guild(state.guild)
    if guild is None or guild.unavailable:
        raise ConnectionError("The server is not available.")
    with ignoring(Code.UNKNOWN_MEMBER):
        return await guild.fetch_member(user)
    return None


async def may_write(state: TableState, member: discord.Member) -> bool:
    # An archived thread is not in the cache.
    channel = member.guild.get_channel_or_thread(state.channel) or await member.guild.fetch_channel(state.channel)
    permissions = channel.permissions_for(member)
    locked = isinstance(channel, discord.Thread) and channel.locked and not permissions.manage_threads
    if locked or member.is_timed_out() or lacking(permissions, to_write(channel)):
        return False
    thread = members_only(channel, permissions)
    return not thread or await in_thread(thread, member)


def members_only(channel: object, permissions: discord.Permissions) -> discord.Thread | None:
    """The channel, if it is a private thread that these permissions are not enough for."""
    if isinstance(channel, discord.Thread) and channel.is_private() and not permissions.manage_threads:
        return channel
    return None


async def in_thread(thread: discord.Thread, member: discord.Member) -> bool:
    with suppress(discord.NotFound, discord.Forbidden):
        return bool(await thread.fetch_member(member.id))
    return False


class Visibility:
    def __init__(self, interaction: discord.Interaction) -> None:
        self._member = interaction.user
        # A daily patient is played in channel 0, which is no channel.
        self._known = {interaction.channel_id: True, 0: True}
        self._requests = 0

    async def reaches(self, channel: int) -> bool:
        if channel not in self._known:
            try:
                self._known[channel] = await self._can_see(channel)
            except (discord.NotFound, discord.Forbidden):
                self._known[channel] = False
        return self._known[channel]

    async def _can_see(self, channel_id: int) -> bool:
        member = self._member
        if not isinstance(member, discord.Member):
            return False
        channel = member.guild.get_channel_or_thread(channel_id)
        if channel is None:
            if not self._may_request():
                return False
            channel = await member.guild.fetch_channel(channel_id)
        permissions = channel.permissions_for(member)
        if lacking(permissions, to_read(channel)):
            return False
        thread = members_only(channel, permissions)
        return not thread or (self._may_request() and await in_thread(thread, member))

    def _may_request(self) -> bool:
        self._requests += 1
        return self._requests <= MOST_REQUESTS
