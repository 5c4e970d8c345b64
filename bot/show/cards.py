"""Cards in words and on buttons."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import groupby

from bot.engine.cards import ACE, BLACK, JACK, JOKER_RANK, KING, QUEEN, RANK_MARKS, RED, Card, Suit
from bot.show.language import N_, _, pgettext
from bot.show.screen import Button, Tone
from bot.show.tap import Tap
from bot.show.text import counted, listed

# The selector after each keeps it a letter, in the theme's colour: the emoji vanish on a dark background.
SUIT_SIGNS = {Suit.HEARTS: "♥\ufe0e", Suit.DIAMONDS: "♦\ufe0e", Suit.CLUBS: "♣\ufe0e", Suit.SPADES: "♠\ufe0e"}
SUIT_NAMES = {
    Suit.HEARTS: N_("hearts"),
    Suit.DIAMONDS: N_("diamonds"),
    Suit.CLUBS: N_("clubs"),
    Suit.SPADES: N_("spades"),
}
RANK_NAMES = (N_("Joker"), N_("Ace"), *RANK_MARKS[2:11], N_("Jack"), N_("Queen"), N_("King"))
MARK = re.compile(r"(?:(?:10|[^\W_])[♥♦♣♠]|🃏)\ufe0e")
"""Matches what `card_mark` returns. As a message is sent, each match gives way to its card's emoji, if there is one."""

_SPELLED_OUT = {
    Suit.HEARTS: N_("{rank} of hearts"),
    Suit.DIAMONDS: N_("{rank} of diamonds"),
    Suit.CLUBS: N_("{rank} of clubs"),
    Suit.SPADES: N_("{rank} of spades"),
}
_spelling = ContextVar("spell_cards", default=False)


@contextmanager
def spelled(on: bool) -> Iterator[None]:
    """While this is on, `card_name` says "King of spades"."""
    token = _spelling.set(on)
    try:
        yield
    finally:
        _spelling.reset(token)


def rank_mark(rank: int) -> str:
    """The letter or number in a card's corner."""
    if rank == ACE:
        # Translators: this and J, Q and K are the one letter in the corner of the card, as in your language's packs.
        return pgettext("Ace, as one letter", "A")
    if rank == JACK:
        return pgettext("Jack, as one letter", "J")
    if rank == QUEEN:
        return pgettext("Queen, as one letter", "Q")
    return pgettext("King, as one letter", "K") if rank == KING else RANK_MARKS[rank]


def rank_name(rank: int) -> str:
    return _(RANK_NAMES[rank])


def suit_name(suit: Suit) -> str:
    return _(SUIT_NAMES[suit])


def card_mark(card: Card) -> str:
    """The shortest text for a card, which also stands for its emoji."""
    return rank_mark(card.rank) + SUIT_SIGNS[card.suit] if card.suit else "🃏\ufe0e"


def card_name(card: Card | None) -> str:
    if card is None:
        return counted(1, "a face-down card", "{n} face-down cards")
    if card.suit is None:
        return rank_name(JOKER_RANK)
    return _(_SPELLED_OUT[card.suit]).format(rank=rank_name(card.rank)) if _spelling.get() else card_mark(card)


def card_list(cards: Iterable[Card | None]) -> str:
    parts = []
    for face_up, run in groupby(cards, key=bool):
        names = [card_name(card) for card in run]
        parts += names if face_up else [counted(len(names), "({n} face down)", "({n} face down)")]
    return (", " if _spelling.get() else " ").join(parts)


def suits_named(suits: Sequence[Suit]) -> str:
    """The two suits of a colour go by that colour."""
    colours: dict[tuple[Suit, ...], str] = {RED: _("red cards"), BLACK: _("black cards")}
    return colours.get(tuple(suits)) or listed([suit_name(suit) for suit in suits])


def card_button(card: Card, tap: Tap, tone: Tone = Tone.PLAIN) -> Button:
    return Button(card_name(card), tap, tone, card_mark(card))
