"""Small pieces of wording, and making people's own text safe to repeat."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from bot.domain.text import clean as clean
from bot.show.language import eliding, joined, ngettext

_SUIT_SIGN = re.compile("(?=.\ufe0e)")
"""Where a symbol is written as the bot writes a card's suit."""
_MARKUP = re.compile(r"[\\*_~`|<>\[\]#]|^[-+]|(?<=\d)\.|[.:](?=\S)")
_LINKING = re.compile(r"(?<=[@<\]|`])|(?<=[.:])(?=[^\s*])")


def escape(text: str) -> str:
    """Clean text that can neither format, link, ping, pass for a card nor reorder the line around it."""
    inert = _MARKUP.sub(r"\\\g<0>", clean(text)).replace("@", "@\u200b")
    return isolate(_SUIT_SIGN.sub("\u2060", inert))


def unlinked(text: str) -> str:
    """For a push notification, which would show backslashes: text that cannot link, ping or hide the words after it."""
    return _LINKING.sub("\u200b", text)


def isolate(text: str) -> str:
    """Keep right-to-left text from changing the order of what follows it."""
    if text.isascii() or all(unicodedata.bidirectional(character) not in ("R", "AL", "AN") for character in text):
        return text
    return f"\N{FIRST STRONG ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}"


def shorten(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[: length - 1].rstrip()}…"


def listed(items: Sequence[str], last: str = "and") -> str:
    """With "and" or "or" before the last."""
    return joined(items, "or" if last == "or" else "standard")


def channel_list(channels: Iterable[int]) -> str:
    return listed([f"<#{channel}>" for channel in sorted(channels)])


def counted(number: int, one: str, many: str) -> str:
    """Pick the form for a number, and put the number wherever it says {n}."""
    return eliding(ngettext(one, many, abs(number)).replace("{n}", str(number).replace("-", "−")))


def cards_count(number: int) -> str:
    return counted(number, "{n} card", "{n} cards")


def signed(points: int) -> str:
    return f"{points:+}".replace("-", "−") if points else "0"


def duration(seconds: float) -> str:
    if seconds >= 86400:
        return counted(round(seconds / 86400), "a day", "{n} days")
    if seconds >= 3600:
        return counted(round(seconds / 3600), "an hour", "{n} hours")
    if seconds >= 60:
        return counted(round(seconds / 60), "a minute", "{n} minutes")
    return counted(round(seconds), "a second", "{n} seconds")


def paragraphs(*groups: Sequence[str]) -> list[str]:
    """Groups of lines with a blank line between them."""
    return ["\n\n".join("\n".join(group) for group in groups if group)] if any(groups) else []


def small(text: str) -> str:
    return "\n".join(f"-# {line}" for line in text.splitlines())
