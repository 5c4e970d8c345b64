"""Cards in words and on buttons."""

from collections.abc import Iterable
from itertools import groupby

from bot.engine.cards import JOKER, RANK_MARKS, Card, Suit
from bot.show.screen import Button, Tap, Tone

# The selector after each keeps it a letter, in the theme's colour: the emoji vanish on a dark background.
SUIT_SIGNS = {Suit.HEARTS: "♥\ufe0e", Suit.DIAMONDS: "♦\ufe0e", Suit.CLUBS: "♣\ufe0e", Suit.SPADES: "♠\ufe0e"}
# A button's label has the suit's shape, and this its colour. The spade emoji would be black on black.
SUIT_EMOJI = {Suit.HEARTS: "❤️", Suit.DIAMONDS: "🔶", Suit.CLUBS: "☘️", Suit.SPADES: "🔵", None: "🃏"}
SUIT_NAMES = {Suit.HEARTS: "hearts", Suit.DIAMONDS: "diamonds", Suit.CLUBS: "clubs", Suit.SPADES: "spades"}
RANK_NAMES = ("Joker", "Ace", *RANK_MARKS[2:11], "Jack", "Queen", "King")


def card_name(card: Card | None) -> str:
    if card is None:
        return "a face-down card"
    return "Joker" if card == JOKER or card.suit is None else RANK_MARKS[card.rank] + SUIT_SIGNS[card.suit]


def card_list(cards: Iterable[Card | None]) -> str:
    parts = []
    for face_up, run in groupby(cards, key=bool):
        names = [card_name(card) for card in run]
        parts += names if face_up else [f"({len(names)} face down)"]
    return " ".join(parts)


def suits_of_colour(suit: Suit) -> list[str]:
    """Cards are drawn in four colours, so "red" and "black" would not say which are meant."""
    return [name for other, name in SUIT_NAMES.items() if other.red == suit.red]


def card_button(card: Card, tap: Tap, tone: Tone = Tone.PLAIN) -> Button:
    return Button(card_name(card), tap, tone, SUIT_EMOJI[card.suit])
