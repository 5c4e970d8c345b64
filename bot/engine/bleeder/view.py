"""What a Bleeder seat may know, and the events that everyone sees."""

from msgspec import Struct

from bot.engine.bleeder.moves import Finish, Intent, Signal
from bot.engine.bleeder.options import Rules
from bot.engine.bleeder.patient import Condition, Prognosis, Reveal, Wounds, count
from bot.engine.cards import Card


class Locked(Struct, frozen=True):
    seat: int


class Certain(Struct, frozen=True):
    """The result can no longer change, though turns remain."""

    won: bool


class FinishedEarly(Struct, frozen=True):
    """The table agreed to finish, and the remaining turns were played out for it."""

    turn: int
    reveals: tuple[Reveal, ...] = ()


Event = Locked | Signal | Finish | Reveal | Certain | FinishedEarly


class View(Struct, frozen=True, kw_only=True):
    rules: Rules
    turn: int
    """Counted from 1."""
    turns: int
    wounds: Wounds
    reveals: tuple[Reveal, ...]
    unplayed: tuple[Card, ...]
    """Every card not yet revealed, sorted: anyone can work it out."""
    prognosis: Prognosis
    locked: frozenset[int]
    signals: tuple[Signal, ...]
    """This turn's talk, oldest first."""
    finishers: frozenset[int]
    finished_early: int | None
    """The first turn that was played out for the table."""
    over: bool

    seat: int | None = None
    hand: tuple[Card, ...] = ()
    """Sorted, without a card that is locked in."""
    laid: Card | None = None

    @property
    def closed(self) -> int:
        return count(self.wounds, Condition.CLOSED)

    @property
    def intents(self) -> dict[int, Intent]:
        """The last thing that each seat said this turn."""
        return {signal.seat: signal.intent for signal in self.signals}
