"""The one way that a screen reaches Discord. It leaves out what Discord refuses rather than lose the message."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from typing import Any

import discord
from discord.app_commands import AppCommand, AppCommandGroup
from msgspec.structs import replace

from bot.discord.transport import errors
from bot.discord.transport.attachments import Attachments
from bot.discord.transport.card_emojis import CardEmojis
from bot.discord.transport.payloads import Attached, Emojis, Json, Link, Message, as_plain, parts_of
from bot.show.screen import Screen

log = logging.getLogger(__name__)
Request = Callable[[Message], Awaitable[discord.Message]]
REFUSAL_SECONDS = 600
"""How long a channel that refused a picture goes without, since each try costs a request."""
HISTORY_SEARCHED = 500


class Sender:
    def __init__(self, client: discord.Client, emojis: CardEmojis) -> None:
        self._client = client
        self._emojis = emojis
        self.attachments = Attachments()
        self._commands: dict[str, str] = {}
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

    async def notify(self, channel: int, screen: Screen, nonce: str | None = None) -> int:
        """Post as plain text, and return the id. Only that puts words in a push notification."""
        return (await self._client.get_partial_messageable(channel).send(**as_plain(screen, nonce))).id

    async def delete(self, channel: int, message: int) -> None:
        self.attachments.take(message)
        await self._client.get_partial_messageable(channel).get_partial_message(message).delete()

    async def find(self, channel: int, after: int, marker: int, screen: Screen) -> discord.Message | None:
        """Our message with this marker, or this screen's plain text. Without `after`, among the newest."""
        history, text = self._client.get_partial_messageable(channel).history, as_plain(screen)["content"]
        with suppress(discord.Forbidden, discord.NotFound):
            async for message in history(limit=HISTORY_SEARCHED, after=discord.Object(after)) if after else history():
                marked = any(isinstance(part, discord.Container) and part.id == marker for part in message.components)
                if message.author == self._client.user and (marked or (text and message.content == text)):
                    return message
        return None

    def link_commands(self, commands: Iterable[AppCommand]) -> None:
        """Make the commands that screens name tappable. A group cannot be, but its subcommands can."""
        for command in commands:
            children = {
                each.qualified_name: each.mention for each in command.options if isinstance(each, AppCommandGroup)
            }
            self._commands |= children or {command.name: command.mention}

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
        attached, emojis = self.attachments.take(editing), self._emojis.available()
        refused_cards: set[str] = set()
        refused_files: discord.HTTPException | None = None
        while True:
            pictures = await self.attachments.draw(screen, attached)
            if pictures is None:
                screen, pictures = screen.in_words(), {}
            images = {name: drawn.image for name, drawn in pictures.items()}
            message = Message(screen, images, marker, emojis, self._commands)
            try:
                sent = await request(message)
                break
            except discord.HTTPException as error:
                # Discord's code for an invalid body does not say which part it objects to.
                invalid = errors.invalid_body(error)
                if invalid and any(isinstance(each, Attached | Link) for each in (*message.files, *screen.pictures)):
                    blocks = [block.original if isinstance(block, Link) else block for block in screen.blocks]
                    screen, attached = replace(screen, blocks=blocks), {}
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
        self.attachments.record(sent, pictures)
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
