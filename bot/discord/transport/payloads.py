"""Screens and forms as Discord's Components V2, within its limits."""

import io
import math
import re
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import discord
from discord import ComponentType, ui
from yarl import URL

from bot.discord.transport import limits
from bot.discord.transport.limits import clip, length
from bot.runtime.render_pool import render_pool
from bot.show.cards import MARK
from bot.show.screen import Block, Button, Choice, Divider, File, Form, Menu, Picture, Row, Screen, Tone
from bot.show.tap import Tap

Json = dict[str, Any]
FORM_FIELD = "text"
COMMAND = re.compile(r"(?<!\\)`/([a-z ]+)`")
"""A command as our own text names it. In what people type, every backtick is escaped."""
EXPIRY = re.compile(r"[?&]ex=([0-9a-f]+)")
"""Discord signs a file's address until this time."""
STYLES = {
    Tone.PLAIN: discord.ButtonStyle.secondary,
    Tone.MAIN: discord.ButtonStyle.primary,
    Tone.GOOD: discord.ButtonStyle.success,
    Tone.BAD: discord.ButtonStyle.danger,
}


class Attached(NamedTuple):
    """A file that the message being edited already has. discord.py needs only `to_dict` of it."""

    id: int
    checksum: int
    url: str

    def to_dict(self) -> Json:
        return {"id": self.id, "filename": URL(self.url).name}


@dataclass(frozen=True, kw_only=True)
class Link(Picture):
    """A picture that is shown from another message's file."""

    url: str
    original: Picture

    @property
    def seconds_left(self) -> float:
        expires = EXPIRY.search(self.url)
        return int(expires[1], 16) - discord.utils.utcnow().timestamp() if expires else math.inf


Images = Mapping[str, bytes | Attached]
"""Each picture's PNG or attachment, by its name."""
Emojis = Mapping[str, discord.PartialEmoji]
"""By the name of the card that each shows."""
Commands = Mapping[str, str]
"""The markup that makes each command tappable, by its name."""


class Message:
    """A screen, ready to send once: discord.py closes its files.

    `marker` is a number by which the message can be recognised in a channel's history.
    """

    def __init__(self, screen: Screen, images: Images, marker: int | None, emojis: Emojis, commands: Commands) -> None:
        self.files = [_file(f"{name}.png", image) for name, image in images.items()]
        self.files += [_file(block.name, block.content) for block in screen.blocks if isinstance(block, File)]
        self.view = _View(screen, images, marker, emojis, commands)
        self.mentions = _mentions(screen)

    @property
    def as_edit(self) -> Json:
        """An edit notifies nobody, but it takes the highlight off any mention that it does not allow."""
        return {"content": None, "view": self.view, "attachments": self.files, "allowed_mentions": self.mentions}

    @property
    def as_new(self) -> Json:
        return {"view": self.view, "files": self.files, "allowed_mentions": self.mentions}


class _View(ui.LayoutView):
    """Holds its components as JSON, which takes a fraction of the time of discord.py's objects."""

    def __init__(self, screen: Screen, images: Images, marker: int | None, emojis: Emojis, commands: Commands) -> None:
        super().__init__(timeout=None)
        # Clicks are routed by their ids. A stopped view is not kept in memory by discord.py.
        self.stop()
        self._images, self._emojis = images, emojis
        self.cards: set[str] = set()
        """Those that it shows as emojis."""
        parts = [self._component(block) for block in self._marked_up(_fitted(_merged(screen.blocks)), commands)]
        self._container = _part(ComponentType.container, components=parts, accent_color=screen.accent, id=marker)

    def to_components(self) -> list[Json]:
        return [self._container]

    def has_components_v2(self) -> bool:
        return True

    def _marked_up(self, blocks: list[Block], commands: Commands) -> list[Block]:
        """With card emojis and tappable commands. Their markup is long, so a long message goes without."""
        cards = set()

        def swap(card: re.Match[str]) -> str:
            cards.add(card[0])
            return str(self._emojis.get(card[0], card[0]))

        def mark_up(text: str) -> str:
            return COMMAND.sub(lambda name: commands.get(name[1], name[0]), MARK.sub(swap, text))

        swapped = [mark_up(block) if isinstance(block, str) else block for block in blocks]
        if _text_length(swapped) > limits.MESSAGE_TEXT:
            return blocks
        self.cards |= cards & self._emojis.keys()
        return swapped

    def _component(self, block: Block) -> Json:
        match block:
            case str():
                return _part(ComponentType.text_display, content=block)
            case Row():
                return _part(ComponentType.action_row, components=[self._button(each) for each in block.buttons])
            case Picture():
                url = block.url if isinstance(block, Link) else f"attachment://{block.name}.png"
                image = self._images.get(block.name, url.encode())
                id_ = image.checksum if isinstance(image, Attached) else checksum(block.name, image)
                item = {"media": {"url": url}, "description": clip(block.alt, limits.ALT_TEXT)}
                return _part(ComponentType.media_gallery, id=id_, items=[item])
            case File():
                return _part(ComponentType.file, file={"url": f"attachment://{block.name}"})
            case Menu():
                return _part(ComponentType.action_row, components=[_select(block)])
            case Divider():
                return _part(ComponentType.separator, divider=True)

    def _button(self, button: Button) -> Json:
        label = clip(button.label, limits.BUTTON_LABEL)
        part: Json = {"type": ComponentType.button.value, "label": label, "disabled": button.disabled}
        if emoji := self._emoji(button.emoji):
            part["emoji"] = emoji
        if isinstance(button.tap, Tap):
            part["custom_id"], part["style"] = str(button.tap), STYLES[button.tone].value
        else:
            part["url"], part["style"] = button.tap, discord.ButtonStyle.link.value
        return part

    def _emoji(self, text: str | None) -> Json | None:
        if text and text in self._emojis:
            self.cards.add(text)
            return {"id": str(self._emojis[text].id), "name": self._emojis[text].name}
        return {"name": text} if text and not MARK.fullmatch(text) else None


def as_plain(screen: Screen, nonce: str | None = None) -> Json:
    """A screen's text and buttons as an ordinary message."""
    view, text = ui.View(timeout=None), "\n".join(block for block in screen.blocks if isinstance(block, str))
    view.stop()
    for button in (button for block in screen.blocks if isinstance(block, Row) for button in block.buttons):
        view.add_item(ui.Button(label=button.label, emoji=button.emoji, custom_id=str(button.tap)))
    return {
        "content": clip(text, limits.PLAIN_MESSAGE),
        "view": view,
        "allowed_mentions": _mentions(screen),
        "nonce": nonce,
    }


def _mentions(screen: Screen) -> discord.AllowedMentions:
    roles = [discord.Object(screen.ping_role)] if screen.ping_role else False
    return discord.AllowedMentions(everyone=False, users=[discord.Object(user) for user in screen.ping], roles=roles)


def marker_for(nonce: str) -> int:
    """Channel history omits nonces, so each message also carries a hash of its nonce as a component id."""
    return zlib.crc32(nonce.encode()) >> 2 | 1 << 30


def checksum(name: str, content: bytes) -> int:
    """A component id that changes with what the component shows. It is clear of markers and of Discord's own ids."""
    return zlib.crc32(content, zlib.crc32(name.encode())) >> 3 | 1 << 29


def parts_of(message: discord.Message) -> list[discord.Component]:
    return [part for top in message.components if isinstance(top, discord.Container) for part in top.children]


def modal(form: Form) -> ui.Modal:
    dialog = ui.Modal(title=clip(form.title, limits.FORM_TITLE), custom_id=str(form.tap))
    box: ui.TextInput[ui.Modal] = ui.TextInput(
        custom_id=FORM_FIELD,
        style=discord.TextStyle.paragraph,
        placeholder=clip(form.example, limits.FORM_NOTE),
        default=form.text or None,
        # Discord refuses a form that opens with more text than it takes.
        max_length=max(form.max_length, length(form.text)),
    )
    label, note = clip(form.label, limits.FORM_TITLE), clip(form.note, limits.FORM_NOTE)
    dialog.add_item(ui.Label(text=label, description=note, component=box))
    dialog.stop()
    return dialog


def _part(kind: ComponentType, **fields: object) -> Json:
    return {"type": kind.value} | {name: value for name, value in fields.items() if value is not None}


def _file(name: str, content: bytes | Attached) -> discord.File | Attached:
    return discord.File(io.BytesIO(content), name) if isinstance(content, bytes) else content


def _select(menu: Menu) -> Json:
    prompt, options = clip(menu.prompt, limits.MENU_PROMPT), [_option(choice) for choice in menu.choices]
    return _part(
        ComponentType.select,
        # A client may keep showing the last choice for as long as the id stays the same.
        id=checksum(str(menu.tap), repr([choice.value for choice in menu.choices if choice.chosen]).encode()),
        custom_id=str(menu.tap),
        placeholder=prompt,
        options=options,
        min_values=1,
        max_values=menu.most,
    )


def _option(choice: Choice) -> Json:
    option = {"label": clip(choice.label, limits.OPTION_TEXT), "value": choice.value, "default": choice.chosen}
    return option | {"description": clip(choice.note, limits.OPTION_TEXT)} if choice.note else option


def _merged(blocks: Sequence[Block]) -> list[Block]:
    """Lines that follow each other make one text display."""
    merged: list[Block] = []
    for block in blocks:
        if isinstance(block, str) and merged and isinstance(merged[-1], str):
            merged[-1] = f"{merged[-1]}\n{block}"
        else:
            merged.append(block)
    return merged


def _fitted(blocks: list[Block]) -> list[Block]:
    """A message that is too long would be refused, and stop its game. Cut its longest lines instead."""
    if _text_length(blocks) <= limits.MESSAGE_TEXT:
        return blocks
    lengths = [length(line) for block in blocks if isinstance(block, str) for line in block.split("\n")]
    widths = range(max(lengths), 1, -4)
    width = next((w for w in widths if sum(min(each, w) + 1 for each in lengths) <= limits.MESSAGE_TEXT), 2)
    return ["\n".join(clip(line, width) for line in b.split("\n")) if isinstance(b, str) else b for b in blocks]


def _text_length(blocks: list[Block]) -> int:
    return length("\n".join(block for block in blocks if isinstance(block, str)))


async def render(screen: Screen, kept: Attached | None = None) -> Message:
    """The screen in full, with cards as text. `Sender` is the way to send one whatever Discord refuses."""
    images: Images = {each.name: kept or await render_pool.paint(each.png) for each in screen.pictures}
    return Message(screen, images, None, {}, {})
