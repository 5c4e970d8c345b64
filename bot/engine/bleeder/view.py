"""What a Bleeder seat may know, and the events that everyone sees."""

from msgspec import Struct

from bot.engine.bleeder.moves import HEART_INTENTS, Finish, Intent, Signal
from bot.engine.bleeder.options import Rules
from bot.engine.bleeder.patient import Condition, Prognosis, Reveal, Wounds, count
from bot.engine.bleeder.schedule import TURN_SIZE
from bot.engine.cards import Card, Suit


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

    drained: int = 0
    """Blood lost so far, which matters only to a patient who has a limited supply."""
    announced: tuple[frozenset[int], ...] = ()
    """For each reveal, the seats whose last signal was a heart."""

    @property
    def closed(self) -> int:
        return count(self.wounds, Condition.CLOSED)

    @property
    def intents(self) -> dict[int, Intent]:
        """The last thing that each seat said this turn."""
        return {signal.seat: signal.intent for signal in self.signals}

    @property
    def hearts_planned(self) -> set[int]:
        """The seats from which the team expects a heart this turn."""
        return set(self.rota) if self.silent else {seat for seat, said in self.intents.items() if said in HEART_INTENTS}

    @property
    def blood(self) -> int | None:
        """How much is left, for a patient who can run out."""
        supply = self.rules.blood
        return supply and max(supply - self.drained, 0)

    @property
    def silent(self) -> bool:
        return self.turn in self.rules.silent

    @property
    def rota(self) -> list[int]:
        """The seats that have this turn's safe hearts when nobody signals. It is a convention, not a rule."""
        safe = self.rules.safe_hearts
        return [((self.turn - 1) * safe + n) % TURN_SIZE for n in range(safe)]

    def urgency(self, card: Card) -> int:
        """How much the complications make this the heart, or the bandage, to play now. It is 0 without any."""
        case, wound = self.rules, self.wounds[card.rank]
        if card.rank in self.prognosis.lost or card.suit is case.allergy:
            return 0
        if card.suit is Suit.HEARTS:
            return 2 * (card.rank in case.urgent) + (card.rank in case.deep)
        if wound.condition is not Condition.OPEN:
            return 0
        closes = len(wound.bandages) + 1 == self.rules.needed(card.rank)
        return 3 * (card.rank in case.urgent) + (1 + closes if case.blood else 0)

    def to_spare(self, rank: int) -> int:
        """How many more bandages an unopened wound can do without."""
        useless = (Suit.HEARTS, self.rules.allergy)
        return sum(card.rank == rank and card.suit not in useless for card in self.unplayed) - self.rules.needed(rank)
