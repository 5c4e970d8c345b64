"""What a message looks like, as plain data. `bot.discord.transport.payloads` turns it into Discord's components."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import partial
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from bot.show.language import _, current, in_language
from bot.show.tap import Tap
from bot.show.text import escape

T = TypeVar("T")
ROW_LENGTH = 5
CARDS_ABREAST = 3
"""A fourth card's button wraps onto a line of its own on a narrow phone."""
MENU_LENGTH = 25
NEUTRAL = 0x5B6EE1


class Tone(Enum):
    PLAIN = auto()
    MAIN = auto()
    GOOD = auto()
    BAD = auto()


class Button(Struct, frozen=True):
    label: str
    tap: Tap | str
    """Or an address to open."""
    tone: Tone = Tone.PLAIN
    emoji: str | None = None
    disabled: bool = False


class Row(Struct, frozen=True):
    buttons: tuple[Button, ...]


class Choice(Struct, frozen=True):
    label: str
    value: str
    note: str | None = None
    chosen: bool = False


class Menu(Struct, frozen=True):
    """The values chosen are added, joined by commas, to the end of the tap's `arg`."""

    prompt: str
    tap: Tap
    choices: tuple[Choice, ...]
    most: int = 1


@dataclass(frozen=True)
class Picture:
    """Drawn only if it is sent, and then off the event loop."""

    name: str
    alt: str
    draw: Callable[[], bytes] = field(compare=False)
    """A `partial` is not called again while its arguments stay equal, so they must never be changed."""
    words: str = ""
    """What is shown in its place if it cannot be sent. By default, its alt text."""
    language: str = field(default_factory=current)

    def png(self) -> bytes:
        return in_language(self.language, self.draw)

    def draws_like(self, other: "Picture") -> bool:
        """Whether the two are known to look the same without drawing them."""
        return self.language == other.language and _call_of(self.draw) == _call_of(other.draw)


def _call_of(draw: Callable[[], bytes]) -> object:
    return (draw.func, draw.args, draw.keywords) if isinstance(draw, partial) else draw


class File(Struct, frozen=True):
    """Something to download."""

    name: str
    content: bytes


class Divider(Struct, frozen=True):
    pass


class Caption(str):
    """Words that introduce the controls under them, so that nothing may be put in between."""

    __slots__ = ()


Block = str | Picture | File | Row | Menu | Divider


class Screen(Struct, frozen=True):
    blocks: Sequence[Block]
    accent: int = NEUTRAL
    ping: tuple[int, ...] = ()
    """The only users whom it may notify."""
    ping_role: int | None = None

    @property
    def pictures(self) -> list[Picture]:
        return [block for block in self.blocks if isinstance(block, Picture)]

    def without_pictures(self) -> "Screen":
        return replace(self, blocks=[block for block in self.blocks if not isinstance(block, Picture)])

    def in_words(self, downloads: bool = False) -> "Screen":
        """With words in place of each picture and, if asked, of each download."""

        def words(block: Block) -> Block:
            if isinstance(block, Picture):
                return block.words or escape(block.alt)
            if isinstance(block, File) and downloads:
                return _("Discord will not let me attach `{file}` here.").format(file=block.name)
            return block

        return replace(self, blocks=[words(block) for block in self.blocks])


class Form(Struct, frozen=True):
    """One box to type in."""

    title: str
    tap: Tap
    label: str
    note: str
    example: str
    max_length: int
    text: str = ""


def chunks(items: Sequence[T], size: int) -> list[Sequence[T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def rows(buttons: Iterable[Button], length: int = ROW_LENGTH) -> list[Row]:
    return [Row(tuple(chunk)) for chunk in chunks(list(buttons), length)]


def row(*buttons: Button | None) -> Row:
    return Row(tuple(button for button in buttons if button))


def above_controls(blocks: Sequence[Block], line: str) -> list[Block]:
    """The blocks, with a line added just before the first thing to tap."""
    first = next((n for n, block in enumerate(blocks) if isinstance(block, Caption | Row | Menu)), len(blocks))
    return [*blocks[:first], line, *blocks[first:]]


def menus(prompt: str, tap: Tap, choices: Sequence[Choice], most: int = 1) -> list[Menu]:
    """As many menus as the choices need. Leading commas, which are ignored, keep their ids apart."""
    parts = chunks(choices, MENU_LENGTH)
    return [
        Menu(
            prompt if len(parts) == 1 else f"{prompt} ({number + 1}/{len(parts)})",
            Tap(tap.verb, tap.table, tap.prompt, "," * number + tap.arg),
            tuple(part),
            min(most, len(part)),
        )
        for number, part in enumerate(parts)
    ]


# People's own text has been escaped, so any other mark is ours.
_MARKUP = re.compile(r"\\(?P<literal>.)|^(?:#+|-#) |(?P<quote>^> )|[*`\u200b\ufe0e]", re.MULTILINE)


def plain(blocks: Iterable[Block]) -> str:
    """The words alone, without pictures, buttons or markdown."""
    text = "\n".join(block for block in blocks if isinstance(block, str))
    text = _MARKUP.sub(lambda mark: "    " if mark["quote"] else mark["literal"] or "", text)
    return "\n".join(line.rstrip() for line in text.splitlines())
