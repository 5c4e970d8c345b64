"""Small pieces of wording, and making people's own text safe to repeat."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

_BLANKS = set("\u115f\u1160\u2800\u3164\uffa0\u034f\u17b4\u17b5")
_JOINER = "\u200d"
_MARKUP = re.compile(r"[\\*_~`|<>\[\]#]|^[-+]|(?<=\d)\.|[.:](?=\S)")


def clean(text: str) -> str:
    """One line of visible characters."""
    kept: list[str] = []
    marks = 0
    for character in " ".join(text.split()):
        category = unicodedata.category(character)
        # Stacks of accents spill over the lines around them.
        marks = marks + 1 if category in ("Mn", "Me") or character == _JOINER else 0
        hidden = character in _BLANKS or (category in ("Cc", "Cf", "Cs", "Co") and character != _JOINER)
        if not hidden and marks <= (3 if kept else 0):
            kept.append(character)
    return " ".join("".join(kept).split())


def escape(text: str) -> str:
    """Clean text that can neither format, link nor ping."""
    return _MARKUP.sub(r"\\\g<0>", clean(text)).replace("@", "@\u200b")


def shorten(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[: length - 1].rstrip()}…"


def listed(items: Sequence[str], last: str = "and") -> str:
    return f" {last} ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


def channel_list(channels: Iterable[int]) -> str:
    return listed([f"<#{channel}>" for channel in sorted(channels)])


def counted(number: int, one: str, many: str) -> str:
    """Pick the form for a number, and put the number wherever it says {n}."""
    return (one if abs(number) == 1 else many).replace("{n}", str(number).replace("-", "−"))


def cards_count(number: int) -> str:
    return counted(number, "{n} card", "{n} cards")


def signed(points: int) -> str:
    return f"{points:+}".replace("-", "−") if points else "0"


def duration(seconds: float) -> str:
    units = ((86400, "a day", "{n} days"), (3600, "an hour", "{n} hours"), (60, "a minute", "{n} minutes"))
    for size, one, many in units:
        if seconds >= size:
            return counted(round(seconds / size), one, many)
    return counted(round(seconds), "a second", "{n} seconds")


def paragraphs(*groups: Sequence[str]) -> list[str]:
    """Groups of lines with a blank line between them."""
    return ["\n\n".join("\n".join(group) for group in groups if group)] if any(groups) else []


def small(text: str) -> str:
    return "\n".join(f"-# {line}" for line in text.splitlines())
