"""What cards, runs and standing rules are worth to a seat, quickly enough to ask thousands of times a move."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import accumulate, chain, cycle
from statistics import fmean

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.anomie.events import Played
from bot.engine.anomie.joker.effects import MAX_STEPS, CardValue, Pile
from bot.engine.anomie.joker.parts import nested
from bot.engine.anomie.joker.resolution import Firing
from bot.engine.anomie.joker.standing import set_off
from bot.engine.anomie.layout import Layout, Piece, Spot
from bot.engine.anomie.moves import Move, Play, Run
from bot.engine.anomie.powers import REACH
from bot.engine.anomie.scoring import worth
from bot.engine.anomie.state import State
from bot.engine.anomie.view import View
from bot.engine.cards import JACK, JOKER, PACK, Card
from bot.engine.dice import Dice
from bot.players.anomie.table import DECK, GONE, IN, OUT, Stack, Table, hand, objectives, unseen_cards

EFFORT = 60
"""The most effects that are tried for one decision. Beyond that, a card is taken to set off nothing."""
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
def stakes(held: Stack, values: tuple[CardValue, ...]) -> Stakes:
    """For a seat with these objectives, under the card values that Jokers have set for it."""
    match held:
        case (None,):
            return _blend([stakes((card,), values) for card in PACK], 1 / len(PACK))
        case (Card() as objective,):
            return Stakes(_points(objective, Pile.IN, values), _points(objective, Pile.OUT, values))
    return _blend([stakes((objective,), values) for objective in held], 1)


def _points(objective: Card, pile: Pile, values: tuple[CardValue, ...]) -> Points:
    points: Points = {card: worth(card, pile, (objective,), values) for card in PACK}
    return points | {JOKER: 0, None: fmean(points.values())}


def _blend(parts: list[Stakes], weight: float) -> Stakes:
    return Stakes(
        {card: weight * sum(part.on_in[card] for part in parts) for card in _KEYS},
        {card: weight * sum(part.on_out[card] for part in parts) for card in _KEYS},
    )


def with_runs(view: View, moves: Sequence[Move], rivals: Sequence[Stakes]) -> list[Move]:
    """These moves, and the runs that would most widen or narrow this seat's lead over each rival."""
    if view.rules.runs == "off":
        return list(moves)
    assert view.seat is not None
    mine = stakes(view.objectives, view.laws.values[view.seat])

    @cache
    def shortlist(rank: int, pile: Pile) -> list[Run]:
        own = _gains(view, mine, rank, pile)
        leads = [[a - b for a, b in zip(own, _gains(view, rival, rank, pile), strict=True)] for rival in rivals]
        length = min(REACH[rank], len(own)) if view.rules.runs == "fixed" else None
        best = (_best_run([sign * gain for gain in gains], length) for gains in (own, *leads) for sign in (1, -1))
        return list(dict.fromkeys(best))

    return [*moves] + [
        replace(move, power=replace(move.power, run=run))
        for move in moves
        if isinstance(move, Play) and move.power and (rank := view.laws.power_of(move.card)) in REACH
        if view.piles[move.pile.opposite].size
        for run in shortlist(rank, move.pile)
    ]


def _gains(view: View, held: Stakes, rank: int, pile: Pile) -> list[float]:
    """What a seat gains by each card that a Jack or Queen laid on this pile takes."""
    cards = view.memory.piles[pile.opposite]
    return [(rank == JACK) * held.on(pile)[card] - held.on(pile.opposite)[card] for card in cards]


def _best_run(gains: list[float], length: int | None) -> Run:
    """The run with the greatest sum, of this length or of any."""
    above = list(accumulate(gains, initial=0.0))
    if length:
        candidates = [Run(depth, length) for depth in range(len(gains) - length + 1)]
    else:
        # A run that ends here is best begun where the running total was lowest.
        lowest = accumulate(((total, depth) for depth, total in enumerate(above[:-1])), min)
        candidates = [Run(start, last - start + 1) for last, (_, start) in enumerate(lowest)]
    return max(candidates, key=lambda run: above[run.depth + run.length] - above[run.depth])


def rule_points(view: View, table: Table, moves: Sequence[Move], dice: Dice) -> dict[Move, list[int]]:
    """For each move that would fire a rule, the points that each seat would gain by it."""
    if not view.in_force:
        return {}
    lays = {move: Played(move.seat, move.card, move.pile) for move in moves if isinstance(move, Play)}
    guess, luck = _guess(view, table, dice), dice.below(2**30)
    gains, effort = {}, 0
    for lay in dict.fromkeys(lays.values()):
        due = set_off(view.in_force, lay)
        effort += sum(1 for rule in due for _ in nested(rule.effects))
        if due and effort <= EFFORT:
            state = guess.copy()
            state.layout.hands[lay.seat].remove(Piece(lay.card))
            state.layout.piles[lay.pile].insert(0, Piece(lay.card))
            state.laid, before = (lay,), state.totals()
            # Every card meets the same luck, so that only the card decides.
            Firing(lay, tuple(due)).advance(state, 0, Dice(luck, "rules"))
            gains[lay] = [after - total for after, total in zip(state.totals(), before, strict=True)]
    return {move: gains[lay] for move, lay in lays.items() if lay in gains}


def with_gains(scores: list[float], gains: Sequence[int]) -> list[float]:
    return [score + gain for score, gain in zip(scores, gains, strict=True)] if gains else scores


def _guess(view: View, table: Table, dice: Dice) -> State:
    seats = range(len(view.seats))
    unseen = unseen_cards(view, table)
    supply = chain(dice.shuffled(card for card in unseen.elements() if card != JOKER), cycle(PACK))

    def pieces(spot: Spot) -> list[Piece]:
        return [Piece(card or next(supply)) for card in table[spot]]

    hands, held = [pieces(hand(seat)) for seat in seats], [pieces(objectives(seat)) for seat in seats]
    layout = Layout(hands, held, pieces(DECK), {Pile.IN: pieces(IN), Pile.OUT: pieces(OUT)}, pieces(GONE))
    # With no steps left, chance makes any picks.
    return replace(view.supposing(layout), steps=MAX_STEPS)
