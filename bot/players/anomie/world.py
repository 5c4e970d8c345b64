"""Guesses at the unseen cards, with objectives inferred from play, and the final scores to expect from each."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from functools import cache, lru_cache
from itertools import accumulate, chain, cycle
from math import tanh
from operator import add, mul

from bot.engine.anomie.events import Discarded, Event, Jacked, JokerLaid, Moved, Played, Queened
from bot.engine.anomie.joker.effects import CardValue, MoveCards, Pile, Zone
from bot.engine.anomie.layout import Spot
from bot.engine.anomie.view import View
from bot.engine.cards import PACK, Card
from bot.engine.dice import Dice
from bot.players.anomie.stakes import Points, stakes
from bot.players.anomie.table import DECK, IN, Shift, Stack, Table, after, hand, objectives, unseen_cards

STRATA = 12
PACK_SWING = 1.2
"""How much better off an average rival is with a card on IN than on OUT."""
SLIP = 0.05
"""The chance that a purposeful player lays a card against their interest."""


class Temper(IntEnum):
    """What a seat does about its own points."""

    SEEKS = 1
    IGNORES = 0
    SHUNS = -1


THEORIES = tuple((temper, objective) for temper in Temper for objective in PACK)
Suspicion = list[float]
"""The weight of each of the theories about one seat."""


def chance_of_in(temper: Temper, swing: float) -> float:
    """How likely a seat is to choose IN for a card that would score it `swing` more there than on OUT."""
    return 0.5 + (0.5 - SLIP) * tanh(temper * (swing - PACK_SWING))


def suspicions(view: View, events: Sequence[Event]) -> list[Suspicion]:
    shunning = 0.35 if view.rules.missions != "off" or view.laws.lowest_wins else 0.0
    tempers = {Temper.SEEKS: 0.75 - shunning, Temper.IGNORES: 0.25, Temper.SHUNS: shunning}
    seats = [[tempers[temper] for temper, _ in THEORIES] for _ in view.seats]
    for event in events:
        match event:
            case JokerLaid() | Queened():
                pass
            case Played(seat, card, pile):
                # A Jack's pile says more about the cards that it fetches than about the Jack.
                for laid in event.cards[:2] if isinstance(event, Jacked) else (card,):
                    seats[seat] = list(map(mul, seats[seat], _likelihoods(laid, pile)))
            case Discarded(seat, replaced=True):
                seats[seat] = _forget_objective(seats[seat])
            case Moved(MoveCards() as effect):
                for seat in _given_objectives(effect, len(seats)):
                    seats[seat] = _forget_objective(seats[seat])
    return seats


@cache
def _likelihoods(card: Card | None, pile: Pile) -> Suspicion:
    """How likely each theory makes this play, beside a coin's toss."""
    chances = []
    for temper, objective in THEORIES:
        held = stakes((objective,), ())
        chance = chance_of_in(temper, held.on_in[card] - held.on_out[card])
        chances.append(2 * (chance if pile is Pile.IN else 1 - chance))
    return chances


def _forget_objective(suspicion: Suspicion) -> Suspicion:
    """A new objective, in the hands of the same player."""
    tempers = [sum(suspicion[start : start + len(PACK)]) for start in range(0, len(THEORIES), len(PACK))]
    return [weight / len(PACK) for weight in tempers for _ in PACK]


def _given_objectives(effect: MoveCards, seats: int) -> set[int]:
    """Who may have had an objective from this Joker. Where it names no seats, that is anyone."""
    takers = [transfer.to.who for transfer in effect.transfers if transfer.to.zone is Zone.OBJECTIVES]
    return {seat for who in takers for seat in (who if isinstance(who, tuple) else range(seats))}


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
    unseen = unseen_cards(view, table) - Counter([view.joker.card] if view.joker and view.joker.card else [])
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
