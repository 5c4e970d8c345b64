"""What each card is worth to a seat, as tables quick enough to consult thousands of times a move."""

from functools import lru_cache
from statistics import fmean

from msgspec import Struct

from bot.engine.anomie.joker.effects import CardValue, Pile
from bot.engine.anomie.scoring import worth
from bot.engine.cards import JOKER, PACK, Card
from bot.players.anomie.table import IN, OUT, Stack, Table

Points = dict[Card | None, float]
"""An unseen card, None, is worth the pack's average."""
_KEYS = (*PACK, JOKER, None)


class Stakes(Struct, frozen=True):
    on_in: Points
    on_out: Points

    def on(self, pile: Pile) -> Points:
        return self.on_in if pile is Pile.IN else self.on_out

    def score(self, table: Table) -> float:
        return sum(map(self.on_in.__getitem__, table[IN])) + sum(map(self.on_out.__getitem__, table[OUT]))


@lru_cache(maxsize=512)
def stakes(objectives: Stack, values: tuple[CardValue, ...]) -> Stakes:
    """For a seat with these objectives, under the card values that Jokers have set for it."""
    match objectives:
        case (None,):
            return _blend([stakes((card,), values) for card in PACK], 1 / len(PACK))
        case (Card() as objective,):
            return Stakes(_points(objective, Pile.IN, values), _points(objective, Pile.OUT, values))
    return _blend([stakes((objective,), values) for objective in objectives], 1)


def _points(objective: Card, pile: Pile, values: tuple[CardValue, ...]) -> Points:
    points: Points = {card: worth(card, pile, [objective], values) for card in PACK}
    return points | {JOKER: 0, None: fmean(points.values())}


def _blend(parts: list[Stakes], weight: float) -> Stakes:
    return Stakes(
        {card: weight * sum(part.on_in[card] for part in parts) for card in _KEYS},
        {card: weight * sum(part.on_out[card] for part in parts) for card in _KEYS},
    )
