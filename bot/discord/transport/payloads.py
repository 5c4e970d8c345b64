"""Screens and forms as Discord's Components V2."""

import io
import zlib
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

import discord
from discord import ui
from msgspec.structs import astuple

from bot.discord.transport.picture_cache import drawn
from bot.show.screen import Block, Button, Divider, File, Form, Menu, Picture, Row, Screen, Tap, Tone
from bot.show.text import shorten

TEXT_LIMIT = 4000
FORM_FIELD = "text"
STYLES = {
    Tone.PLAIN: discord.ButtonStyle.secondary,
    Tone.MAIN: discord.ButtonStyle.primary,
    Tone.GOOD: discord.ButtonStyle.success,
    Tone.BAD: discord.ButtonStyle.danger,
}


class Message:
    """A screen, ready to send once: discord.py closes its files."""

    def __init__(self, screen: Screen, images: dict[str, bytes], marker: int | None) -> None:
        self.files = [discord.File(io.BytesIO(image), f"{name}.png") for name, image in images.items()]
        self.files += [discord.File(io.BytesIO(b.content), b.name) for b in screen.blocks if isinstance(b, File)]
        self.view = ui.LayoutView(timeout=None)
        self.view.add_item(ui.Container(*_items(screen.blocks), accent_colour=screen.accent, id=marker))
        # Clicks are routed by their ids. A stopped view is not kept in memory by discord.py.
        self.view.stop()
        roles = [discord.Object(screen.ping_role)] if screen.ping_role else False
        self.mentions = discord.AllowedMentions(everyone=False, users=[*map(discord.Object, screen.ping)], roles=roles)

    @property
    def as_edit(self) -> dict[str, Any]:
        return {"view": self.view, "attachments": self.files, "allowed_mentions": discord.AllowedMentions.none()}

    @property
    def as_new(self) -> dict[str, Any]:
        return {"view": self.view, "files": self.files, "allowed_mentions": self.mentions}


async def render(screen: Screen, marker: int | None = None) -> Message:
    """`marker` is a number by which the message can be recognised in a channel's history."""
    pictures = [block for block in screen.blocks if isinstance(block, Picture)]
    return Message(screen, {picture.name: await drawn(picture.draw) for picture in pictures}, marker)


def marker_for(nonce: str) -> int:
    """Channel history omits nonces, so each message also carries a hash of its nonce as a component id."""
    return zlib.crc32(nonce.encode()) >> 2 | 1 << 30


def marker_of(message: discord.Message) -> int | None:
    return next((part.id for part in message.components if isinstance(part, discord.Container)), None)


def modal(form: Form) -> ui.Modal:
    dialog = ui.Modal(title=form.title, custom_id=str(form.tap))
    box: ui.TextInput[ui.Modal] = ui.TextInput(
        custom_id=FORM_FIELD,
        style=discord.TextStyle.paragraph,
        placeholder=form.example,
        default=form.text or None,
        max_length=form.max_length,
    )
    dialog.add_item(ui.Label(text=form.label, description=form.note, component=box))
    dialog.stop()
    return dialog


def _items(blocks: Sequence[Block]) -> Iterator[ui.Item[Any]]:
    merged: list[Block] = []
    for is_text, group in groupby(blocks, key=lambda block: isinstance(block, str)):
        run = list(group)
        merged += ["\n".join(map(str, run))] if is_text else run
    for block in _fitted(merged):
        match block:
            case str():
                yield ui.TextDisplay(block)
            case Picture():
                image = discord.MediaGalleryItem(f"attachment://{block.name}.png", description=block.alt)
                yield ui.MediaGallery(image)
            case File():
                yield ui.File(f"attachment://{block.name}")
            case Row():
                yield ui.ActionRow(*map(_button, block.buttons))
            case Menu():
                yield ui.ActionRow(_select(block))
            case Divider():
                yield ui.Separator()


def _fitted(blocks: list[Block]) -> list[Block]:
    """A message that is too long would be refused, and stop its game. Cut its longest lines instead."""
    lines = [line for block in blocks if isinstance(block, str) for line in block.split("\n")]
    if _length("\n".join(lines)) <= TEXT_LIMIT:
        return blocks
    widths = range(max(map(len, lines)), 1, -4)
    width = next((w for w in widths if sum(_length(shorten(line, w)) + 1 for line in lines) <= TEXT_LIMIT), 2)
    return ["\n".join(shorten(line, width) for line in b.split("\n")) if isinstance(b, str) else b for b in blocks]


def _length(text: str) -> int:
    """In UTF-16 units, the stricter of the two ways that Discord might count."""
    return len(text.encode("utf-16-le")) // 2


def _button(button: Button) -> ui.Button[Any]:
    label, tap, tone, emoji, disabled = astuple(button)
    if isinstance(tap, Tap):
        return ui.Button(label=label, custom_id=str(tap), style=STYLES[tone], emoji=emoji, disabled=disabled)
    return ui.Button(label=label, url=tap)


def _select(menu: Menu) -> ui.Select[Any]:
    options = [
        discord.SelectOption(label=shorten(c.label, 100), value=c.value, description=c.note, default=c.chosen)
        for c in menu.choices
    ]
    return ui.Select(custom_id=str(menu.tap), placeholder=menu.prompt, options=options, max_values=menu.most)
