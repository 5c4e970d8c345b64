"""What everyone knows of the table when a Joker is played."""

from collections.abc import Mapping

from msgspec import Struct

from bot.engine.anomie.joker.effects import Party, Who, Zone
from bot.engine.anomie.options import Rules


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

    def seats(self, who: Who) -> tuple[int, ...]:
        """Who is meant; nobody, where only secret scores or a card's holder could tell."""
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
