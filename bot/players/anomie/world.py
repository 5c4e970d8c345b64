"""One way that the unseen cards might lie, and the final scores to expect from it."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, chain, cycle
from operator import add

from bot.engine.anomie.joker.effects import CardValue, Zone
from bot.engine.anomie.layout import Spot
from bot.engine.anomie.view import View
from bot.engine.cards import PACK, Card
from bot.engine.dice import Dice
from bot.players.anomie.stakes import Points, stakes
from bot.players.anomie.suspicion import THEORIES, Suspicion, Temper, chance_of_in
from bot.players.anomie.table import DECK, IN, Shift, Stack, Table, after, hand, objectives

STRATA = 12


class World:
    def __init__(self, view: View, table: Table, tempers: Sequence[Temper]) -> None:
        self.view, self.table, self.tempers = view, table, tempers
        held = [(table[objectives(seat)], values) for seat, values in enumerate(view.laws.values)]
        self.idle = [hand(seat) for seat, public in enumerate(view.seats) if public.sits_out]
        self.stakes = [stakes(*seat) for seat in held]
        self.leanings = [_leaning(*seat, temper) for seat, temper in zip(held, tempers, strict=True)]
        self.scores = self._expect([(cards, spot, 1) for spot, cards in table.items()])

    def scores_after(self, shifts: list[Shift]) -> list[float]:
        if any(shift.to.zone is Zone.OBJECTIVES for shift in shifts):
            return World(self.view, after(self.table, shifts), self.tempers).scores
        changes = [change for cards, source, to in shifts for change in ((cards, source, -1), (cards, to, 1))]
        return list(map(add, self.scores, self._expect(changes)))

    def _expect(self, stacks: list[tuple[Stack, Spot, int]]) -> list[float]:
        """What these stacks, each added or taken away, should score for each seat in the end."""
        shares = [
            (card, sign * chance, sign * (1 - chance))
            for cards, spot, sign in stacks
            if spot.zone not in (Zone.OBJECTIVES, Zone.GONE) and spot not in self.idle
            for card, chance in zip(cards, self._chances_of_in(cards, spot), strict=True)
        ]
        return [
            sum([to_in * held.on_in[card] + to_out * held.on_out[card] for card, to_in, to_out in shares])
            for held in self.stakes
        ]

    def _chances_of_in(self, cards: Stack, spot: Spot) -> Iterable[float]:
        """A card on a pile is taken to stay there. Any other goes where its holder or drawer leans."""
        if spot.seat is not None:
            return map(self.leanings[spot.seat].__getitem__, cards)
        if spot == DECK:
            by_card = zip(*(map(leaning.__getitem__, cards) for leaning in self.leanings), strict=True)
            return [total / len(self.leanings) for total in map(sum, by_card)]
        return [spot == IN] * len(cards)


@lru_cache(maxsize=512)
def _leaning(held: Stack, values: tuple[CardValue, ...], temper: Temper) -> Points:
    """The chance that a seat would lay each card on IN."""
    points = stakes(held, values)
    return {card: chance_of_in(temper, on_in - points.on_out[card]) for card, on_in in points.on_in.items()}


def worlds(view: View, table: Table, suspicions: list[Suspicion], dice: Dice) -> Iterator[World]:
    """Endless deals of the unseen cards, with objectives drawn as suspicion makes them likely."""
    me = view.seat
    assert me is not None
    unseen = Counter(view.rules.pack(len(view.seats))) - Counter(filter(None, chain(*table.values())))
    unseen -= Counter([view.joker.card] if view.joker and view.joker.card else [])
    theories = [
        _theories(_odds(suspicion, table[objectives(seat)], unseen), dice) for seat, suspicion in enumerate(suspicions)
    ]
    for pool in _cuts(list(unseen.elements()), dice):
        dealt, tempers = dict(table), []
        for seat, (temper, suspect) in enumerate(map(next, theories)):
            tempers.append(temper)
            if table[objectives(seat)] == (None,):
                dealt[objectives(seat)] = (suspect,)
                if suspect in pool:
                    pool.remove(suspect)
        if view.mission is None:
            tempers[me] = Temper.SHUNS if view.laws.lowest_wins else Temper.SEEKS
        # Jokers can make new cards, so the pool may run out.
        supply = chain(pool, cycle(PACK))
        for spot, stack in dealt.items():
            if None in stack:
                dealt[spot] = tuple([card or next(supply) for card in stack])
        # A King may draw the new objective from this hand, at random.
        dealt[hand(me)] = tuple(dice.shuffled(dealt[hand(me)]))
        yield World(view, dealt, tempers)


def _cuts(cards: list[Card], dice: Dice) -> Iterator[list[Card]]:
    """Every cut of one shuffle, then of the next, so that each card takes its turn in each place."""
    while True:
        order = dice.shuffled(cards)
        for cut in range(len(order) or 1):
            yield order[cut:] + order[:cut]


def _theories(odds: list[float], dice: Dice) -> Iterator[tuple[Temper, Card]]:
    """Draws spread evenly over the odds. A few of these cover them better than many independent ones."""
    while True:
        offset = dice.random()
        for stratum in dice.shuffled(range(STRATA)):
            yield THEORIES[bisect(odds, odds[-1] * (stratum + offset) / STRATA, hi=len(odds) - 1)]


def _odds(suspicion: Suspicion, held: Stack, unseen: Counter[Card]) -> list[float]:
    """Running totals of the theories' weights, without the objectives that this seat cannot hold."""
    possible = unseen if None in held else Counter(filter(None, held))
    pairs = zip(suspicion, THEORIES, strict=True)
    return list(accumulate(weight * possible.get(objective, 0) for weight, (_, objective) in pairs))
