"""What everyone knows of the table when a Joker is played."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.anomie.joker.effects import MAX_MADE, CardValue, Effects, ForEach, Lasting, Party, Who, Zone
from bot.engine.anomie.joker.parts import nested, with_actor
from bot.engine.anomie.layout import HAND_SIZE
from bot.engine.anomie.options import RULES_VERSION, Rules
from bot.engine.options import Options


class Bounds(Struct, frozen=True):
    """The public facts that limit what one seat's Joker may do."""

    rules: Rules
    seat: int
    round: tuple[int, ...]
    """Everyone in the order of play, from this seat's left round to itself."""
    hand_sizes: tuple[int, ...]
    cards_in_play: int
    protected: frozenset[int]
    values_changed: int = 0
    pile_sizes: Mapping[Zone, int] = {}
    """Of IN, OUT and the deck."""
    version: int = RULES_VERSION
    in_force: tuple[Lasting, ...] = ()
    sitting_out: frozenset[int] = frozenset()
    may_make: int = MAX_MADE
    house: bool = False
    """Whether this is for a house rule, which belongs to no seat."""
    overworked: bool = False

    def seats(self, who: Who) -> tuple[int, ...]:
        """Who is meant; nobody, where only secret scores, a card's holder or its player could tell."""
        if isinstance(who, tuple):
            return tuple(dict.fromkeys(who))
        if who in (Party.MOST_CARDS, Party.LEAST_CARDS):
            size = (max if who is Party.MOST_CARDS else min)(self.hand_sizes)
            return tuple(seat for seat in self.round if self.hand_sizes[seat] == size)
        return {
            Party.ME: self.round[-1:],
            Party.LEFT: self.round[:1],
            Party.RIGHT: self.round[-2:-1],
            Party.EACH: self.round,
            Party.OTHERS: self.round[:-1],
        }.get(who, ())

    def unrolled(self, effect: ForEach) -> Effects:
        """What it does for each of its players in turn."""
        ends = (self.round.index(seat) + 1 for seat in self.seats(effect.who))
        views = (replace(self, round=self.round[end:] + self.round[:end]) for end in ends)
        return tuple(held for view in views for held in with_actor(effect.then, view.seats))


def house_bounds(options: Options, seats: int, earlier: Effects = ()) -> Bounds:
    """The table as it will be dealt, for checking a house rule that follows these earlier ones."""
    rules, made = Rules.of(options, seats), list(nested(earlier, later=False))
    cards = rules.turns(seats)
    return Bounds(
        rules,
        seat=0,
        round=(*range(1, seats), 0),
        hand_sizes=(HAND_SIZE,) * seats,
        cards_in_play=cards + seats + 1,
        protected=frozenset(),
        values_changed=sum(isinstance(effect, CardValue) for effect in made),
        pile_sizes={Zone.IN: 0, Zone.OUT: 0, Zone.DECK: cards - HAND_SIZE * seats},
        in_force=tuple(effect for effect in made if isinstance(effect, Lasting)),
        house=True,
    )
