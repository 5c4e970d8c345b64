"""What a Bleeder seat may know, and the events that everyone sees."""

from collections.abc import Set
from enum import Enum, auto

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.bleeder import patient
from bot.engine.bleeder.moves import HEART_INTENTS, Finish, Intent, Signal
from bot.engine.bleeder.options import Rules
from bot.engine.bleeder.patient import BLEEDING, TURN_SIZE, Condition, Prognosis, Result, Reveal, Wounds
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


class Use(Enum):
    """What a card would do this turn, as far as its holder can know."""

    TREATS = auto()
    HARMLESS = auto()
    OPENS = auto()
    NICKS = auto()
    """A heart too many, if the others play those that they have announced."""
    WASTED = auto()
    LOSES = auto()
    """Wasted, and its wound cannot do without it."""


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
    certain_after: int = 0
    """How many turns have been played with the result in doubt."""

    @property
    def closed(self) -> int:
        return patient.count(self.wounds, Condition.CLOSED)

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

    def before(self, turn: int) -> "View":
        """The wounds, cards and prognosis as they were when this turn began."""
        wounds, drained = patient.unhurt(), 0
        for reveal in self.reveals[: turn - 1]:
            wounds = patient.treat(wounds, reveal.cards, self.rules, reveal.turn)[0]
            drained += patient.count(wounds, *BLEEDING) if self.rules.blood else 0
        unplayed = (*self.unplayed, *(card for reveal in self.reveals[turn - 1 :] for card in reveal.cards))
        outlook = patient.prognosis(wounds, unplayed, self.rules, turn, drained)
        return replace(self, turn=turn, wounds=wounds, unplayed=unplayed, prognosis=outlook, drained=drained)

    def trial(self, card: Card, giving_way: Set[int] = frozenset()) -> Result:
        """What revealing this card would do, beside the hearts that other seats plan and will not withdraw."""
        rivals = self.hearts_planned - giving_way - {self.seat} if self.prognosis.won is None else set()
        # Which hearts those are makes no difference to a heart, so copies of it stand in for them.
        cards = [card] * (1 + len(rivals) * (card.suit is Suit.HEARTS))
        return patient.treat(self.wounds, cards, self.rules, self.turn)[1][0]

    def use(self, card: Card, giving_way: Set[int] = frozenset()) -> Use:
        result = self.trial(card, giving_way)
        if card.suit is Suit.HEARTS:
            return Use.NICKS if result is Result.SET_ASIDE else Use.OPENS
        if result in (Result.SPARE, Result.REJECTED) or card.rank in self.prognosis.lost:
            return Use.HARMLESS
        if result is not Result.WASTED:
            return Use.TREATS
        if Card(card.rank, Suit.HEARTS) not in self.unplayed:
            return Use.HARMLESS  # A set position left its wound out of the game.
        return Use.WASTED if self.to_spare(card.rank) > 0 else Use.LOSES

    def urgency(self, card: Card) -> int:
        """How much the complications make this the heart, or the bandage, to play now. It is 0 without any."""
        rules, wound = self.rules, self.wounds[card.rank]
        if card.rank in self.prognosis.lost or card.suit is rules.allergy:
            return 0
        if card.suit is Suit.HEARTS:
            return 2 * (card.rank in rules.urgent) + (card.rank in rules.deep)
        if wound.condition is not Condition.OPEN:
            return 0
        closes = len(wound.bandages) + 1 == self.rules.needed(card.rank)
        return 3 * (card.rank in rules.urgent) + (1 + closes if rules.blood else 0)

    def to_spare(self, rank: int) -> int:
        """How many more bandages an unopened wound can do without."""
        return self.prognosis.supply[rank] - self.rules.needed(rank)
