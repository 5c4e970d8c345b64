"""Editing a message through an interaction's token, which is exempt from the global rate limit."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

import discord

from bot.discord.transport.errors import transient
from bot.discord.transport.payloads import Message
from bot.discord.transport.sender import sender_of
from bot.show.screen import Screen

LIFETIME = timedelta(minutes=14)
"""Discord allows 15."""


def edited_by(interaction: discord.Interaction) -> int | None:
    """The message that editing the original response would change, if that is the one that was clicked."""
    new_message = interaction.response.type is discord.InteractionResponseType.deferred_channel_message
    return None if new_message or not interaction.message else interaction.message.id


class InteractionToken:
    def __init__(self, interaction: discord.Interaction, followup: int | None = None) -> None:
        """For the interaction's own message, or for the follow-up with this id."""
        self.interaction = interaction
        self._followup = followup
        self.message = followup or edited_by(interaction)
        """None until it is known."""
        self._expires = discord.utils.utcnow() + LIFETIME
        self._revoked = False

    @property
    def usable(self) -> bool:
        return not self._revoked and discord.utils.utcnow() < self._expires

    async def edit(self, screen: Screen, marker: int | None = None) -> int | None:
        """The message's id, or None if the token or the message has gone."""
        if self.usable:
            sender, channel = sender_of(self.interaction), self.interaction.channel_id
            with self._revoked_if_refused():
                sent = await sender.deliver(screen, self._edit, channel, editing=self.message, marker=marker)
                self.message = sent.id
                return sent.id
        return None

    async def follow_up(self, screen: Screen) -> "InteractionToken | None":
        """Send a new private message and return its token. None if this one no longer works."""
        with self._revoked_if_refused():
            sent = await sender_of(self.interaction).deliver(screen, self._follow_up, self.interaction.channel_id)
            token = InteractionToken(self.interaction, sent.id)
            token._expires = self._expires
            return token
        return None

    async def delete(self) -> None:
        sender_of(self.interaction).attachments.take(self.message)
        with self._revoked_if_refused():
            if self._followup:
                await self.interaction.followup.delete_message(self._followup)
            else:
                await self.interaction.delete_original_response()

    async def _edit(self, message: Message) -> discord.Message:
        if self._followup:
            return await self.interaction.followup.edit_message(self._followup, **message.as_edit)
        return await self.interaction.edit_original_response(**message.as_edit)

    async def _follow_up(self, message: Message) -> discord.Message:
        return await self.interaction.followup.send(**message.as_new, ephemeral=True, wait=True)

    @contextmanager
    def _revoked_if_refused(self) -> Iterator[None]:
        try:
            yield
        except discord.HTTPException as error:
            if transient(error):
                raise
            self._revoked = True
