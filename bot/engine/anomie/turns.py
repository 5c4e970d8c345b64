"""Whose turn it is, and what Jokers have done to the order of play."""

from collections import Counter

from msgspec import Struct, field
from msgspec.structs import replace

from bot.engine.anomie.joker.effects import MAX_TURNS, Pile

BOTH_PILES = (Pile.IN, Pile.OUT)


class TurnOrder(Struct):
    seating: tuple[int, ...]
    """The seats in the order that they sit."""
    seat: int = 0
    direction: int = 1
    taken: int = 0
    skips: Counter[int] = field(default_factory=Counter)
    extras: Counter[int] = field(default_factory=Counter)
    closed: dict[tuple[int, Pile], int | None] = {}
    """How many more turns a seat may not lay on a pile; None is for good."""
    out: frozenset[int] = frozenset()
    """Those who take no more turns."""

    def copy(self) -> "TurnOrder":
        return replace(self, skips=+self.skips, extras=+self.extras, closed=dict(self.closed))

    def left_of(self, seat: int, steps: int = 1) -> int:
        return self.seating[(self.seating.index(seat) + steps * self.direction) % len(self.seating)]

    def swap(self, one: int, other: int) -> None:
        self.seating = tuple({one: other, other: one}.get(seat, seat) for seat in self.seating)

    def sit_out(self, seat: int) -> None:
        if len(self.out) < len(self.seating) - 1:
            self.out |= {seat}

    def round_from(self, seat: int) -> tuple[int, ...]:
        """Everyone in the order of play, starting on this seat's left and ending with it."""
        return tuple(self.left_of(seat, steps) for steps in range(1, len(self.seating) + 1))

    def piles_open_to(self, seat: int) -> tuple[Pile, ...]:
        if not self.closed:
            return BOTH_PILES
        return tuple(pile for pile in BOTH_PILES if (seat, pile) not in self.closed)

    def close(self, seat: int, pile: Pile, turns: int | None) -> None:
        # A restriction that would leave no move lapses.
        if (seat, pile.opposite) not in self.closed:
            before = self.closed.get((seat, pile), 0)
            self.closed[seat, pile] = None if turns is None or before is None else max(turns, before)

    def serve_restrictions(self, seat: int) -> None:
        for pile in BOTH_PILES:
            if turns := self.closed.get((seat, pile)):
                self.closed[seat, pile] = turns - 1
                if turns == 1:
                    del self.closed[seat, pile]


def grant(owed: Counter[int], seat: int, turns: int) -> None:
    owed[seat] = min(owed[seat] + turns, MAX_TURNS)


def spend(owed: Counter[int], seat: int) -> bool:
    """Use up one of a seat's skips or extra turns, if it has any."""
    if not owed.get(seat):
        return False
    owed[seat] -= 1
    return True
