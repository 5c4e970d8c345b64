"""Everything that a power or a Joker can change."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.anomie.events import Played, Proposal, ScoresShown, Shown
from bot.engine.anomie.joker.effects import MAX_STEPS, MAX_WORK, CardValue, Effect, Lasting
from bot.engine.anomie.layout import Layout, full_deck
from bot.engine.anomie.options import RULES_VERSION, Rules
from bot.engine.anomie.scoring import Adjustment, RunningScores, Score
from bot.engine.anomie.turns import TurnOrder
from bot.engine.cards import ACE, JACK, JOKER_RANK, KING, QUEEN, Card

POWERS = frozenset((JOKER_RANK, ACE, JACK, QUEEN, KING))


class Decree(Struct, frozen=True):
    """A lasting effect, as it was put to the table."""

    effect: Effect
    proposal: Proposal


class StandingRule(Struct, frozen=True):
    """A rule, restriction or dare in force."""

    number: int
    """Counted from 0 in the order made."""
    effect: Lasting
    proposal: Proposal
    seats: tuple[int, ...]
    """Those whom it still covers. They are settled when it is made."""
    cards_to_go: int = 1
    """The matching card, from now, that will set it off."""
    times_left: int | None = None
    turns_left: int | None = None
    used: tuple[int, ...] = ()
    """The seat of each turn served under a restriction, or of each refused claim on a dare."""


class Laws(Struct, frozen=True):
    """The settings that Jokers have changed. They are public."""

    hand_sizes: tuple[int, ...]
    values: tuple[tuple[CardValue, ...], ...]
    """By seat."""
    lowest_wins: bool = False
    open_hands: frozenset[int] = frozenset()
    protected: frozenset[int] = frozenset()
    powerless: frozenset[int] = frozenset()
    """Ranks that have lost their power."""
    decrees: tuple[Decree, ...] = ()
    powers: Mapping[Card, int] = {}
    """Cards that have been given a rank's power."""
    standing: tuple[StandingRule, ...] = ()
    values_changed: int = 0

    def power_of(self, card: Card) -> int | None:
        """The rank whose power this card now has."""
        if self.powers and card in self.powers:
            return self.powers[card]
        return card.rank if card.rank in POWERS and card.rank not in self.powerless else None


class State(Struct):
    rules: Rules
    layout: Layout
    order: TurnOrder
    laws: Laws
    adjustments: tuple[Adjustment, ...] = ()
    glimpses: tuple[tuple[int, Shown], ...] = ()
    """What Jokers have shown to each seat, oldest first."""
    ended: bool = False
    declared_winners: tuple[int, ...] | None = None
    version: int = RULES_VERSION
    laid: tuple[Played, ...] = ()
    """Every card laid, newest first."""
    standings: Mapping[int, ScoresShown] = {}
    """Each seat's last look at the scores."""
    rules_made: int = 0
    steps: int = 0
    work: int = 0
    running: RunningScores = RunningScores()

    @property
    def limited(self) -> bool:
        """Whether MAX_STEPS and MAX_MADE hold. Version 1 had neither, and needs them only once it has a rule."""
        return self.version > 1 or self.rules_made > 0

    def spend(self, steps: int) -> None:
        self.steps += steps * self.limited
        self.work += steps * (len(full_deck(self.rules.decks)) + len(self.layout.made))

    def affords(self, steps: int) -> bool:
        return self.steps + steps <= MAX_STEPS if self.limited else self.work <= MAX_WORK

    def scores(self) -> tuple[Score, ...]:
        return self.running.updated(self.layout, self.laws.values, self.adjustments).scores

    def totals(self) -> tuple[int, ...]:
        self.running = self.running.updated(self.layout, self.laws.values, self.adjustments)
        return tuple([score.total for score in self.running.scores])

    def copy(self) -> "State":
        return replace(self, layout=self.layout.copy(), order=self.order.copy())
