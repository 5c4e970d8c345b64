"""What the model is asked. It restates a Joker in plain English, and the reader makes the effects of that."""

import re
from collections.abc import Iterator

from msgspec import Struct

from bot.reader import Seating
from bot.reader.spelling import pieces
from bot.reader.words import roster_of

INSTRUCTIONS = """\
In a card game there are two piles, IN and OUT, and a deck. Each player has a hand, a secret objective and a score. \
Players are called Seat1, Seat2 and so on. A player has typed a free move, in any language. Restate it in the plainest \
English, like the examples. If it does nothing to cards, scores or turns, the move is "". Answer in JSON."""
EXAMPLES = {
    "Seat2's cards are belong to us": "I take Seat2's hand",
    "OUT sleeps with the fishes": "destroy the OUT pile",
    "Seat3 makes the tea": "",
    "cinco puntos menos para Seat4": "Seat4 loses 5 points",
    "a trio of hot ones off the press for Seat3": "Seat3 draws 3 cards",
    "Seat2 can have a little lie down": "skip Seat2",
    "love conquers all, hearts migrate inward": "move the hearts from OUT to IN",
    "Seat4 and me do a mission transplant": "I swap objectives with Seat4",
    "royalty tax: 2 a queen": "whoever plays a queen loses 2 points",
}
_ID = re.compile(r"<@[!&]?(\d+)>|<[#:a/][^>]*\d+>|\d{15,}")
_SPACED_SEAT = re.compile(r"Seat (?=\d)")


class Answer(Struct, forbid_unknown_fields=True):
    move: str


def seat_label(seat: int | None) -> str:
    return "someone" if seat is None else f"Seat{seat + 1}"


def messages(text: str) -> list[dict[str, str]]:
    """The text comes last, so that a server can cache all that goes before it."""
    shown = [
        {"role": role, "content": content}
        for typed, move in EXAMPLES.items()
        for role, content in (("user", typed), ("assistant", f'{{"move": "{move}"}}'))
    ]
    return [{"role": "system", "content": INSTRUCTIONS}, *shown, {"role": "user", "content": text}]


def without_names(text: str, table: Seating) -> str:
    """With a seat for every name that the reader would know, and with no Discord id."""

    def mentioned(found: re.Match[str]) -> str:
        seat = table.mentions.get(found[1] or "")
        return "someone" if seat is None else seat_label(seat)

    seated = _SPACED_SEAT.sub("Seat", _ID.sub(mentioned, text)).replace("[someone]", "someone")
    return " ".join(_words(seated, table)).replace(" 's", "'s")


def _words(text: str, table: Seating) -> Iterator[str]:
    roster, spelt, start = roster_of(tuple(table.names)), pieces(text), 0
    plain = [word for word, _ in spelt]
    while start < len(plain):
        word, typed = spelt[start]
        length, seats = roster.in_full(plain, start)
        # "Jos hand", "d'Ana" and "sam2" hold a name too.
        forms = (word, word.removesuffix("s"), typed.casefold().rpartition("'")[2], re.sub(r"[\d_]", "", word))
        seats = seats or next(filter(None, map(roster.loosely, forms)), frozenset())
        if word != "@":
            yield typed if not seats else seat_label(min(seats)) if len(seats) == 1 else "someone"
        start += length or 1
