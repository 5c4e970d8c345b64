"""What everyone at an Anomie table sees happen. A face-down card appears as None."""

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.anomie.joker.effects import Effect, Effects, If, Pile
from bot.engine.anomie.layout import Spot
from bot.engine.anomie.moves import Claim, Panel
from bot.engine.cards import Card


class Played(Struct, frozen=True, gc=False):
    """A card laid with no power used."""

    seat: int
    card: Card
    pile: Pile


class Jacked(Played, frozen=True):
    cards: tuple[Card | None, ...]


class Queened(Played, frozen=True):
    victim: int
    cards: tuple[Card | None, ...]


class Kinged(Played, frozen=True):
    victim: int


class Aced(Played, frozen=True):
    victim: int
    onto: Pile
    count: int


class JokerLaid(Played, frozen=True):
    """Its free move is about to be drafted."""


class Discarded(Struct, frozen=True):
    seat: int
    pile: Pile
    count: int
    replaced: bool
    """False if there was nothing to draw, and the old objectives stayed."""


class Skipped(Struct, frozen=True):
    seat: int


class Restocked(Struct, frozen=True):
    """In a Party, a seat that ran out early has drawn from the cards set aside."""

    seat: int
    count: int


class Proposal(Struct, frozen=True):
    seat: int
    effects: Effects
    panel: Panel
    said_at: tuple[int, ...]
    """The indexes of the moves that made it; any words are stored under those."""
    added_at: tuple[int, ...] = ()
    """In a spree, which of those moves added each effect."""
    claim: Claim | None = None
    """Set where the effects are a dare's stake. `seat` and `said_at` are then the dare's."""
    house: bool = False
    """Whether it was made before the first card and belongs to nobody. `seat` then means nothing."""

    def extended(self, effects: Effects, move: int) -> "Proposal":
        added_at = self.added_at + (move,) * len(effects)
        return replace(self, effects=self.effects + effects, said_at=(*self.said_at, move), added_at=added_at)

    def shortened(self) -> "Proposal":
        """Without the last addition to a spree."""
        kept = self.added_at.index(self.said_at[-1])
        return replace(self, effects=self.effects[:kept], said_at=self.said_at[:-1], added_at=self.added_at[:kept])

    def behind(self, effect: int) -> "Proposal":
        """With only the words that asked for the effect at this index."""
        return replace(self, said_at=(self.added_at[effect],)) if self.added_at else self


class Proposed(Struct, frozen=True):
    proposal: Proposal


class Corrected(Struct, frozen=True):
    proposal: Proposal


class Voted(Struct, frozen=True):
    seat: int


class Decided(Struct, frozen=True):
    proposal: Proposal
    stands: bool
    allowers: tuple[int, ...]
    objectors: tuple[int, ...]
    by_moderator: bool
    tries_left: int


class GaveUp(Struct, frozen=True):
    seat: int


class Moved(Struct, frozen=True):
    effect: Effect
    count: int


class Rolled(Struct, frozen=True):
    """A die's face, or for a coin 1 or -1."""

    value: int
    coin: bool


class Shown(Struct, frozen=True):
    """Cards that a Joker showed. As an event, it showed them to everyone."""

    spot: Spot
    cards: tuple[Card, ...]


class ScoresShown(Struct, frozen=True):
    """Every seat's score as it stood. As an event, everyone saw them."""

    totals: tuple[int, ...]


class Fired(Struct, frozen=True):
    """A card has set off a standing rule."""

    seat: int
    card: Card
    proposal: Proposal
    """The one that made the rule, holding the effects that now follow, with their players filled in."""


class Tested(Struct, frozen=True):
    """A condition of this seat's was settled in the open."""

    seat: int
    effect: If
    holds: bool


class Chose(Struct, frozen=True):
    """A player has named the one that a rule or a Joker left open."""

    seat: int
    target: int


class HouseRuled(Struct, frozen=True):
    proposal: Proposal


class Lapsed(Struct, frozen=True):
    """The game has gone on so long that all rules, dares and changed powers end."""


Event = (
    Played
    | Discarded
    | Skipped
    | Restocked
    | Proposed
    | Corrected
    | Voted
    | Decided
    | GaveUp
    | Moved
    | Rolled
    | Shown
    | ScoresShown
    | Fired
    | Tested
    | Chose
    | HouseRuled
    | Lapsed
)
