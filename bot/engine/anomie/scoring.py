"""What the piles are worth to each objective, and what Jokers then do to the totals."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache

from msgspec import Struct

from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker.effects import Aspect, CardValue, CountAs, Pile, ScoreChange, Worth
from bot.engine.anomie.layout import Layout, Piece
from bot.engine.cards import RANKS, Card, Suit

LINES = {
    (Pile.IN, Aspect.SUIT): 1,
    (Pile.IN, Aspect.RANK): 3,
    (Pile.OUT, Aspect.COLOUR): -1,
    (Pile.OUT, Aspect.RANK): -3,
}
MAX_SCORE = 1_000_000
"""Scores stop here in both directions, however many Jokers multiply them."""


class Adjustment(Struct, frozen=True):
    """A change to final scores with its players and dice settled. Secret until the ending."""

    effect: ScoreChange
    seats: tuple[int, ...]
    others: tuple[int, ...] = ()
    amount: int = 0


class Score(Struct, frozen=True):
    objectives: tuple[Card, ...]
    lines: dict[tuple[Pile, Aspect], int]
    """The points from each of LINES, with several objectives summed."""
    total: int
    adjusted: int | None = None
    """How much of the total is from adjustments. None if none has changed it."""


@lru_cache(maxsize=8192)
def worth(card: Card, pile: Pile, objectives: tuple[Card, ...], values: tuple[CardValue, ...] = ()) -> int:
    """What one face-up card on a pile scores for a seat with these objectives and card values."""
    return sum(_Sheet({pile: [Piece(card)]}, values).score(objectives).lines.values())


class RunningScores(Struct, frozen=True):
    """The scores as last worked out. Effects can ask who leads hundreds of times, so only what changed is redone."""

    basis: object = None
    """All that `base` depends on."""
    base: tuple[Score, ...] = ()
    adjustments: Sequence[Adjustment] = ()
    """Those that `scores` includes."""
    scores: tuple[Score, ...] = ()

    def updated(
        self, layout: Layout, values: Sequence[tuple[CardValue, ...]], adjustments: Sequence[Adjustment]
    ) -> "RunningScores":
        """With every seat's score if the game ended now. `values` is by seat."""
        places = (*layout.piles.values(), *layout.objectives)
        basis = (values, [[piece for piece in pieces if piece.card.rank] for pieces in places])
        base = self.base if basis == self.basis else _unadjusted(layout, values)
        goes_on = base == self.base and adjustments[: len(self.adjustments)] == self.adjustments
        done, scores = (len(self.adjustments), list(self.scores)) if goes_on else (0, list(base))
        for adjustment in adjustments[done:]:
            for seat, total in _adjusted([score.total for score in scores], adjustment).items():
                old = scores[seat]
                if change := _capped(total) - old.total:
                    scores[seat] = Score(old.objectives, old.lines, old.total + change, (old.adjusted or 0) + change)
        return RunningScores(basis, base, adjustments, tuple(scores))


def _unadjusted(layout: Layout, values: Sequence[tuple[CardValue, ...]]) -> tuple[Score, ...]:
    sheets = {held: _Sheet(layout.piles, held) for held in set(values)}
    objectives = (tuple([piece.card for piece in held]) for held in layout.objectives)
    return tuple(sheets[held].score(cards) for held, cards in zip(values, objectives, strict=True))


class _Sheet:
    """The piles under one set of card values, sorted once into every line that an objective could score."""

    def __init__(self, piles: Mapping[Pile, Sequence[Piece]], values: Sequence[CardValue]) -> None:
        self.counted, self.traits = _recounted(tuple(value for value in values if isinstance(value, CountAs)))
        self.factors = [value for value in values if isinstance(value, Worth)]
        self.groups: dict[tuple[Pile, Aspect], dict[int | None, list[Piece]]] = {}
        self.lines: dict[tuple[Pile, Aspect, int | None], int] = {}
        for pile, aspect in LINES:
            groups = self.groups[pile, aspect] = defaultdict(list)
            traits = self.traits[aspect]
            for piece in piles.get(pile, ()):
                groups[traits.get(piece.card)].append(piece)
            groups.pop(None, None)

    def score(self, objectives: tuple[Card, ...]) -> Score:
        lines = {line: sum([self._line(card, *line) for card in objectives]) for line in LINES}
        return Score(objectives, lines, _capped(sum(lines.values())))

    def _line(self, objective: Card, pile: Pile, aspect: Aspect) -> int:
        shared = self.traits[aspect].get(objective)
        if (line := self.lines.get((pile, aspect, shared))) is None:
            pieces = self.groups[pile, aspect][shared]
            points = [LINES[pile, aspect]] * len(pieces)
            for factor in (each for each in self.factors if each.pile in (None, pile) and each.line in (None, aspect)):
                points = [
                    _capped(each * factor.times)
                    if factor.match.admits(self.counted[piece.card], piece.face_down)
                    else each
                    for piece, each in zip(pieces, points, strict=True)
                ]
            line = self.lines[pile, aspect, shared] = _capped(sum(points))
        return line


@lru_cache(maxsize=64)
def _recounted(recounts: tuple[CountAs, ...]) -> tuple[dict[Card, Card], dict[Aspect, dict[Card, int | None]]]:
    """What each card but the joker counts as, and the suit, colour and rank that it then has."""
    suits = {suit: suit for suit in Suit}
    for recount in recounts:
        suits |= {suit: recount.counts_as for suit, now in suits.items() if now is recount.suit}
    counted = {Card(rank, suit): Card(rank, now) for suit, now in suits.items() for rank in RANKS}
    return counted, {aspect: {card: trait(now, aspect) for card, now in counted.items()} for aspect in Aspect}


def trait(card: Card, aspect: Aspect) -> int | None:
    """A joker has none."""
    return card.suit and (card.rank if aspect is Aspect.RANK else card.suit if aspect is Aspect.SUIT else card.suit.red)


def _adjusted(totals: Sequence[int], adjustment: Adjustment) -> dict[int, int]:
    seats, others, amount = adjustment.seats, adjustment.others, adjustment.amount
    match adjustment.effect:
        case fx.Points(payer=None):
            return {seat: totals[seat] + amount for seat in seats}
        case fx.Points():
            return {
                seat: totals[seat] + amount * (len(others) * (seat in seats) - len(seats) * (seat in others))
                for seat in (*seats, *others)
            }
        case fx.Multiply(times=times, over=over):
            return {seat: int(totals[seat] * times / over) for seat in seats}
        case fx.SetScore(score=fixed):
            return dict.fromkeys(seats, fixed)
        case fx.SwapScores():
            return {seats[0]: totals[others[0]], others[0]: totals[seats[0]]}
        case fx.PoolScores():
            return dict.fromkeys(seats, sum(totals[seat] for seat in seats))
        case fx.CopyScore(add=add, over=over):
            return {seat: totals[seat] * add + int(totals[others[0]] / over) for seat in seats}
        case fx.LimitScore(score=limit, most=most):
            return {seat: (min if most else max)(totals[seat], limit) for seat in seats}


def _capped(points: int) -> int:
    return max(-MAX_SCORE, min(MAX_SCORE, points))
