"""Reading messages as a person would."""

import re

import msgspec

from bot.show.screen import Tap
from tests.loopback.components import texts, walk

SEPARATOR = 14
RANK = "(10|[2-9AJQK])"
SUITS = dict(zip("♥♦♣♠", "HDCS", strict=True))
IN_SIGNS = re.compile(rf"{RANK}([♥♦♣♠])")
IN_LETTERS = re.compile(rf"(?<![^\W_]){RANK}([HDCS])(?![^\W_])")
IN_WORDS = re.compile(r"\b(10|[2-9]|Ace|Jack|Queen|King) of (hearts|diamonds|clubs|spades)", re.IGNORECASE)
IN_BOLD = re.compile(rf"\*\*(?:{RANK}([♥♦♣♠])\ufe0e?|Joker)\*\*")
WOUNDS = re.compile(rf"^[^:\n]+:(?: {RANK}♥\ufe0e?)+$", re.MULTILINE)
"""Bleeder lists every wound by its heart, wherever that card is."""


def taps(message):
    """What each usable button or menu is for, by its id."""
    controls = message.controls.items() if message else ()
    return {custom_id: Tap.parse(custom_id) for custom_id, control in controls if not control.get("disabled")}


def offering(message, *verbs):
    return [custom_id for custom_id, tap in taps(message).items() if tap.verb in verbs]


def board_in(channel):
    """The newest post with buttons."""
    return next((message for message in reversed(channel.history()) if message.author.bot and message.controls), None)


def cards_in(text):
    """Every card that is named, however it is written, in the notation of records."""
    return {
        *(rank + SUITS[sign] for rank, sign in IN_SIGNS.findall(text)),
        *map("".join, IN_LETTERS.findall(text)),
        *((rank if rank.isdecimal() else rank[0]).upper() + suit[0].upper() for rank, suit in IN_WORDS.findall(text)),
    }


def cards_anywhere_in(message):
    """In its text, labels, menus, alt text, ids and file names."""
    names = " ".join([*message.controls, *(file.filename for file in message.attachments)]).upper()
    alt = " ".join(file.description or "" for file in message.attachments)
    parts = [part for part in walk(message.components) if "components" not in part and "content" not in part]
    return cards_in(f"{WOUNDS.sub('', message.text)} {names} {alt} {msgspec.json.encode(parts).decode()}")


def bold_cards(text):
    return [rank + SUITS[sign] if rank else "JOKER" for rank, sign in IN_BOLD.findall(text)]


def plays_in(post):
    """The cards that a post says were played. On a board, the story is what stands above the line."""
    parts = list(walk(post.components))
    line = next((n for n, part in enumerate(parts) if part["type"] == SEPARATOR), None)
    if line is not None:
        return bold_cards("\n".join(texts(parts[1:line])))
    return [] if offering(post, "hand", "start", "rematch") else bold_cards(post.text)
