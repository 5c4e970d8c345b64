"""The one way that a screen reaches Discord. It leaves out what Discord refuses rather than lose the message."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from typing import Any

import discord

from bot.discord.transport import errors, limits
from bot.discord.transport.attachments import Attachments, draw
from bot.discord.transport.card_emojis import CardEmojis
from bot.discord.transport.payloads import Attached, Emojis, Json, Message, mentions, parts_of
from bot.show.screen import Screen

log = logging.getLogger(__name__)
Request = Callable[[Message], Awaitable[discord.Message]]
REFUSAL_SECONDS = 600
"""How long a channel that refused a picture goes without, since each try costs a request."""


class Sender:
    """Callers take their own turns from the rate limiter."""

    def __init__(self, client: discord.Client, emojis: CardEmojis) -> None:
        self._client = client
        self._emojis = emojis
        self._attachments = Attachments()
        self._refused_until: dict[int | None, float] = {}

    async def send(self, channel: int, screen: Screen, *, nonce: str | None = None, marker: int | None = None) -> int:
        """Post silently, and return the id. Discord answers a recent nonce with the message that it made."""
        send = self._client.get_partial_messageable(channel).send
        extras: Json = {"silent": True, "nonce": nonce}
        return (await self.deliver(screen, lambda m: send(**m.as_new, **extras), channel, marker=marker)).id

    async def edit(self, channel: int, message: int, screen: Screen) -> None:
        """This also turns a message from `notify` into a screen."""
        edit = self._client.get_partial_messageable(channel).get_partial_message(message).edit
        await self.deliver(screen, lambda message: edit(**message.as_edit), channel, editing=message)

    async def notify(
        self, channel: int, text: str, *, users: Iterable[int] = (), role: int | None = None, nonce: str | None = None
    ) -> int:
        """Post plain text, and return the id. Only that puts words in a push notification."""
        extras: Json = {"allowed_mentions": mentions(users, role), "nonce": nonce}
        send = self._client.get_partial_messageable(channel).send
        return (await send(limits.clip(text, limits.PLAIN_MESSAGE), **extras)).id

    def forget_refusals(self) -> None:
        """Try pictures everywhere again, as after a change of permissions."""
        self._refused_until.clear()

    async def deliver(
        self,
        screen: Screen,
        request: Request,
        channel: int | None,
        *,
        editing: int | None = None,
        marker: int | None = None,
    ) -> discord.Message:
        """Make a request, and after each refusal of its content make it again with less."""
        now = asyncio.get_running_loop().time()
        if self._refused_until.get(channel, 0) > now:
            screen = screen.in_words()
        attached, emojis = self._attachments.take(editing), self._emojis.available()
        refused_cards: set[str] = set()
        refused_files: discord.HTTPException | None = None
        while True:
            pictures = await draw(screen, attached)
            if pictures is None:
                screen, pictures = screen.in_words(), {}
            message = Message(screen, {name: drawn.image for name, drawn in pictures.items()}, marker, emojis)
            try:
                sent = await request(message)
                break
            except discord.HTTPException as error:
                # Discord's code for an invalid body does not say which part it objects to.
                invalid = errors.invalid_body(error)
                if invalid and any(isinstance(file, Attached) for file in message.files):
                    attached = {}
                elif invalid and message.view.cards:
                    refused_cards, emojis = message.view.cards, {}
                elif message.files and (invalid or errors.files_refused(error)):
                    screen, refused_files, refused_cards = screen.in_words(downloads=True), error, set()
                else:
                    raise
        if refused_files:
            log.warning("Channel %s refused a picture or file (%s)", channel, errors.describe(refused_files))
            self._refused_until = {each: until for each, until in self._refused_until.items() if until > now}
            self._refused_until[channel] = now + REFUSAL_SECONDS
        self._attachments.record(sent, pictures)
        broken = _shown_as_names(sent, {card: emojis[card] for card in message.view.cards})
        self._emojis.withdraw(refused_cards | broken)
        if broken:
            with suppress(*errors.FAILURES):
                await self.deliver(screen, lambda m: sent.edit(**m.as_edit), channel, editing=sent.id, marker=marker)
        return sent


def sender_of(interaction: discord.Interaction[Any]) -> Sender:
    sender: Sender = interaction.client.sender
    return sender


def _shown_as_names(message: discord.Message, emojis: Emojis) -> set[str]:
    """In text, Discord does not refuse an emoji that has been deleted, but leaves `:its_name:`."""
    text = "".join(part.content for part in parts_of(message) if isinstance(part, discord.TextDisplay))
    return {card for card, emoji in emojis.items() if f":{emoji.name}:" in text and str(emoji) not in text}
