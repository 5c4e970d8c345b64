"""Reading messages as a person would."""

import re

import msgspec

from bot.show.tap import Tap
from tests.loopback.components import texts, walk

SEPARATOR = 14
RANK = "(10|[2-9AJQK])"
SUITS = dict(zip("♥♦♣♠", "HDCS", strict=True))
IN_SIGNS = re.compile(rf"{RANK}([♥♦♣♠])")
IN_LETTERS = re.compile(rf"(?<![^\W_]){RANK}([HDCS])(?![^\W_])")
IN_WORDS = re.compile(r"\b(10|[2-9]|Ace|Jack|Queen|King) of (hearts|diamonds|clubs|spades)", re.IGNORECASE)
AS_EMOJI = re.compile(rf"<?:?\b(?:{RANK}_of_(hearts|diamonds|clubs|spades)|joker)_[0-9a-f]{{8}}\b(?::\d+>|:)?")
ANY_CARD = re.compile(rf"{RANK}([♥♦♣♠])|🃏|Joker")
HEARTS = rf"{RANK}♥(?:(?:,| and|) {RANK}♥)*"
NOT_SIGHTINGS = re.compile(
    rf"(?:Not opened yet|Lost): {HEARTS}|Unless {HEARTS} comes|{HEARTS} is (?:not open yet|lost already)"
    rf"|[Cc]lose {HEARTS} by|one more bandage to close {HEARTS}|as in “King of spades”"
)
"""Bleeder names each wound by its heart, wherever that card is, and `/preferences` gives an example."""
PLAYS = re.compile(
    r"^(?:[🩸💥🩹✅👌🗑🤧]\ufe0f? [^\n]+?: (?P<revealed>\w+[♥♦♣♠]) [a-z]"
    r"|-# Turn \d+: (?P<finished_early>.*)"
    r"|\*\*.+?\*\* lays (?P<laid>.+?) on (?:IN|OUT)\."
    r"|🃏 \*\*.+?\*\* plays (?:(?P<as_joker>\S+) as )?a \*\*Joker\*\*)",
    re.MULTILINE,
)


def readable(text):
    """With cards as plain signs, whether they were sent as text or as emojis."""

    def sign(emoji):
        return emoji[1] + "♥♦♣♠"["hdcs".index(emoji[2][0])] if emoji[1] else "🃏"

    return AS_EMOJI.sub(sign, text).replace("\ufe0e", "")


def taps(message):
    """What each usable button or menu is for, by its id."""
    controls = message.controls.items() if message else ()
    return {custom_id: Tap.parse(custom_id) for custom_id, control in controls if not control.get("disabled")}


def offering(message, *verbs):
    return [custom_id for custom_id, tap in taps(message).items() if tap.verb in verbs]


def board_in(channel):
    """The newest post with buttons."""
    return next((message for message in reversed(channel.history()) if message.author.bot and message.controls), None)


def describe(message):
    """For a finding."""
    return f"{readable(message.text)!r} with {list(taps(message))}." if message else "missing."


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
    everything = readable(f"{message.text} {names} {alt} {msgspec.json.encode(parts).decode()}")
    return cards_in(NOT_SIGHTINGS.sub("", everything))


def cards_listed(text):
    """In order, Jokers included."""
    return [rank + SUITS[sign] if rank else "JOKER" for rank, sign in ANY_CARD.findall(readable(text))]


def plays_in(post):
    """The cards that a post says were played. On a board, the story is what stands above the line."""
    parts = list(walk(post.components))
    line = next((n for n, part in enumerate(parts) if part["type"] == SEPARATOR), None)
    if line is None and offering(post, "hand", "start", "rematch"):
        return []
    story = readable("\n".join(texts(parts[1:line])))
    plays = [
        (cards_listed("".join(play.groups("")) or "Joker"), play["finished_early"]) for play in PLAYS.finditer(story)
    ]
    # A turn that is told in brief groups its cards by what they did.
    return [card for cards, in_brief in plays for card in (sorted(cards) if in_brief else cards)]
