"""Everything that a power or a Joker can change."""

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.anomie.events import Proposal, Shown
from bot.engine.anomie.joker.effects import CardValue, Effect
from bot.engine.anomie.layout import Layout
from bot.engine.anomie.options import Rules
from bot.engine.anomie.scoring import Adjustment, Score, score
from bot.engine.anomie.turns import TurnOrder


class Decree(Struct, frozen=True):
    """A lasting effect, as it was put to the table."""

    effect: Effect
    proposal: Proposal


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

    def copy(self) -> "State":
        return replace(self, layout=self.layout.copy(), order=self.order.copy())

    def scores(self) -> tuple[Score, ...]:
        return score(self.layout, self.laws.values, self.adjustments)
