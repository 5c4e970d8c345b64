"""A hold on a message through an interaction's token. Such requests are free of the global limit."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

import discord

from bot.discord.transport.errors import FAILURES, passing
from bot.discord.transport.payloads import render
from bot.show.screen import Screen

LIFETIME = timedelta(minutes=14)
"""Discord allows 15."""


class InteractionToken:
    def __init__(self, interaction: discord.Interaction, followup: int | None = None) -> None:
        """Hold the interaction's own message, or one that was sent as its follow-up."""
        self.interaction = interaction
        self._followup = followup
        self._expires = discord.utils.utcnow() + LIFETIME
        self._lost = False

    @property
    def holds(self) -> bool:
        return not self._lost and discord.utils.utcnow() < self._expires

    async def edit(self, screen: Screen, marker: int | None = None) -> int | None:
        """The message's id, or None if the token or the message has gone."""
        if self.holds:
            edit = (await render(screen, marker)).as_edit
            with self._lost_if_refused():
                if self._followup:
                    return (await self.interaction.followup.edit_message(self._followup, **edit)).id
                return (await self.interaction.edit_original_response(**edit)).id
        return None

    async def follow_up(self, screen: Screen) -> "tuple[InteractionToken, int] | None":
        """Send a new private message on the same token, and hold that. None if the token has gone."""
        with self._lost_if_refused():
            sent = await self.interaction.followup.send(**(await render(screen)).as_new, ephemeral=True, wait=True)
            token = InteractionToken(self.interaction, sent.id)
            token._expires = self._expires
            return token, sent.id
        return None

    async def delete(self) -> bool:
        """Tidy the message away, and return whether that could be done."""
        if self.holds:
            with suppress(*FAILURES):
                if self._followup:
                    await self.interaction.followup.delete_message(self._followup)
                else:
                    await self.interaction.delete_original_response()
                return True
        return False

    @contextmanager
    def _lost_if_refused(self) -> Iterator[None]:
        try:
            yield
        except discord.HTTPException as error:
            if passing(error):
                raise
            self._lost = True
