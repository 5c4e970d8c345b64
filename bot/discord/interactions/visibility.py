"""Which of a server's channels the person who clicked can see."""

import discord

from bot.discord.access import in_thread, lacking, members_only, to_read

MOST_REQUESTS = 20
"""For one click. Each archived or private thread costs a request; those past this limit count as not visible."""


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
