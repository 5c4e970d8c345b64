"""The reader's input and output."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from msgspec import Struct

from bot.engine.anomie.fouls import Doubt
from bot.engine.anomie.joker.bounds import Bounds
from bot.engine.anomie.joker.effects import Effects, Party, Who, Zone

T = TypeVar("T")
PILE_ZONES = (Zone.IN, Zone.OUT, Zone.PILES, Zone.BIGGER_PILE, Zone.SMALLER_PILE)
MAY_TIE = (Party.MOST_CARDS, Party.LEAST_CARDS, Party.MOST_POINTS, Party.LEAST_POINTS)


def is_several(who: Who | None) -> bool:
    return who in (Party.EACH, Party.OTHERS, Party.ALL_BUT_ACTOR) or (isinstance(who, tuple) and len(who) > 1)


class Seating(Struct, frozen=True):
    names: tuple[str, ...]
    """Display names as they are, by seat."""
    seat: int
    """Who played the Joker."""
    mentions: Mapping[str, int] = {}
    """The seat of each Discord user id, for `<@123>`."""
    hand_sizes: tuple[int, ...] = ()
    """Public, and needed for "a new hand", "as many" and "until she has five". Without them a hand is three cards."""
    pile_sizes: Mapping[Zone, int] = {}
    """Of IN, OUT and the deck. Public too, and without them "the top half" is left unread."""
    language: str = "en"
    """The table's. English is read at any table."""
    round: tuple[int, ...] = ()
    """The order of play, from the Joker's left round to its own seat. Without it, the order is that of `names`."""

    @classmethod
    def of(cls, names: tuple[str, ...], bounds: Bounds, language: str, mentions: Mapping[str, int]) -> "Seating":
        return cls(names, bounds.seat, mentions, bounds.hand_sizes, bounds.pile_sizes, language, bounds.round)

    def seats(self, who: object) -> tuple[int, ...]:
        """Those of a party that need no view of the game, from the Joker's left. No seats for any other."""
        if who not in (Party.ME, Party.EACH, Party.OTHERS):
            return who if isinstance(who, tuple) else ()
        others = self.round[:-1] or (*range(self.seat + 1, len(self.names)), *range(self.seat))
        return (self.seat,) if who is Party.ME else others if who is Party.OTHERS else (*others, self.seat)

    def all_but(self, spared: Sequence[object], among: Who = Party.EACH) -> Who:
        out = {seat for who in spared for seat in given(self.seats(who) or None)}
        rest = given(tuple(seat for seat in self.seats(among) if seat not in out) or None)
        return Party.OTHERS if rest == self.seats(Party.OTHERS) else rest


class Reading(Struct, frozen=True):
    """One effect for each move, or else none and a doubt."""

    effects: Effects = ()
    doubt: Doubt | None = None
    no_move: bool = False
    """Whether the words are most likely no move at all, or a dare with no stake."""
    unread: tuple[str, ...] = ()
    """Words beside the effects that played no part in them, and might have been meant to."""


class Suggestions(Struct, frozen=True):
    best: tuple[Effects, ...] = ()
    """Up to three, best first."""
    by_seat: Mapping[int, Effects] = {}
    """Where the best guess lacks a player, as "seize a hand" does: that guess for each seat that fits."""


class UnreadableError(Exception):
    """These words cannot be read in the way that was being tried."""


def need(condition: object) -> None:
    if not condition:
        raise UnreadableError


def given(value: T | None) -> T:
    if value is None:
        raise UnreadableError
    return value
