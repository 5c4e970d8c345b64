"""Playing cards and their notation: 7H, 10D, JOKER."""

from collections import Counter
from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from bot.engine.errors import MalformedError, excerpt

JOKER_RANK, ACE, JACK, QUEEN, KING = 0, 1, 11, 12, 13
RANKS = range(ACE, KING + 1)
RANK_MARKS = ("JOKER", "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")


class Suit(IntEnum):
    HEARTS = 1
    DIAMONDS = 2
    CLUBS = 3
    SPADES = 4

    @property
    def red(self) -> bool:
        return self <= Suit.DIAMONDS


RED = (Suit.HEARTS, Suit.DIAMONDS)
BLACK = (Suit.CLUBS, Suit.SPADES)
RANK_WORDS = {
    word: RANK_MARKS[rank]
    for rank, name in {ACE: "ace", JACK: "jack", QUEEN: "queen", KING: "king"}.items()
    for word in (name, f"{name}s", str(rank))
} | {f"{mark}s": mark for mark in RANK_MARKS[2:JACK]}
SUIT_WORDS = {
    word: name
    for name, signs in {"hearts": "♥♡", "diamonds": "♦♢", "clubs": "♣♧", "spades": "♠♤"}.items()
    for word in (name[0], name[:-1], *signs)
}
"""What people type for a rank's mark and a suit's name."""


class Card(NamedTuple):
    """Cards sort by rank, then suit. A joker has rank 0 and no suit."""

    rank: int
    suit: Suit | None

    def __str__(self) -> str:
        return RANK_MARKS[self.rank] + (self.suit.name[0] if self.suit else "")

    def __repr__(self) -> str:
        return str(self)


JOKER = Card(JOKER_RANK, None)
PACK = tuple(Card(rank, suit) for suit in Suit for rank in RANKS)
_BY_NAME = {str(card): card for card in (*PACK, JOKER)}


def parse_card(text: str) -> Card:
    try:
        return _BY_NAME[text.strip().upper()]
    except KeyError:
        raise MalformedError(f"{excerpt(text)} is not a card; cards look like 7H, 10D or JOKER.") from None


def check_supply(cards: Iterable[Card], supply: Iterable[Card]) -> None:
    """Refuse a position that holds a card more often than the game does."""
    stock = Counter(supply)
    for card in Counter(cards) - stock:
        raise MalformedError(f"The position has too many of {card}: this game holds {stock[card]}.")
