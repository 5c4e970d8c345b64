"""What the piles are worth to each objective, and what Jokers then do to the totals."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache

from msgspec import Struct

from bot.engine.anomie.joker.effects import (
    Aspect,
    CardValue,
    CountAs,
    Multiply,
    Pile,
    Points,
    PoolScores,
    ScoreChange,
    SetScore,
    SwapScores,
    Worth,
)
from bot.engine.anomie.layout import Layout, Piece
from bot.engine.cards import PACK, Card

LINES = {
    (Pile.IN, Aspect.SUIT): 1,
    (Pile.IN, Aspect.RANK): 3,
    (Pile.OUT, Aspect.COLOUR): -1,
    (Pile.OUT, Aspect.RANK): -3,
}
MAX_SCORE = 1_000_000
"""Scores stop here in both directions, however many Jokers multiply them."""


class Line(Struct, frozen=True):
    pile: Pile
    aspect: Aspect
    cards: tuple[Card, ...]
    points: int


class Tally(Struct, frozen=True):
    objective: Card
    lines: tuple[Line, ...]

    @property
    def points(self) -> int:
        return sum([line.points for line in self.lines])


class Adjustment(Struct, frozen=True):
    """A change to final scores with its players and dice settled. Secret until the ending."""

    effect: ScoreChange
    proposer: int
    seats: tuple[int, ...]
    others: tuple[int, ...] = ()
    amount: int = 0


class Score(Struct, frozen=True):
    tallies: tuple[Tally, ...]
    changes: tuple[tuple[Adjustment, int], ...]
    """Each adjustment that changed this score, and by how much."""
    total: int


def shares(card: Card, objective: Card, aspect: Aspect) -> bool:
    if card.suit is None or objective.suit is None:
        return False
    if aspect is Aspect.RANK:
        return card.rank == objective.rank
    return card.suit is objective.suit if aspect is Aspect.SUIT else card.suit.red == objective.suit.red


def worth(
    card: Card,
    pile: Pile,
    objectives: Iterable[Card],
    values: Sequence[CardValue] = (),
    face_down: bool = False,
) -> int:
    """What one card on a pile scores for a seat with these objectives and card values."""
    piece = Piece(card, face_down=face_down)
    return sum(
        points
        for objective in objectives
        for on, aspect in LINES
        if on is pile
        for _, points in _scoring([piece], pile, aspect, objective, values)
    )


def score(
    layout: Layout, values: Sequence[Sequence[CardValue]], adjustments: Iterable[Adjustment]
) -> tuple[Score, ...]:
    """Every seat's itemised score if the game ended now. `values` is by seat."""
    cards = {pile: [piece.card for piece in pieces] for pile, pieces in layout.piles.items()}
    tallies = [
        tuple(
            _revalued_tally(piece.card, layout.piles, values[seat]) if values[seat] else _tally(piece.card, cards)
            for piece in held
        )
        for seat, held in enumerate(layout.objectives)
    ]
    totals = [_capped(sum(tally.points for tally in held)) for held in tallies]
    changes: list[list[tuple[Adjustment, int]]] = [[] for _ in totals]
    for adjustment in adjustments:
        for seat, total in _adjusted(totals, adjustment).items():
            if change := _capped(total) - totals[seat]:
                changes[seat].append((adjustment, change))
                totals[seat] += change
    return tuple(Score(tallies[seat], tuple(changes[seat]), total) for seat, total in enumerate(totals))


def _tally(objective: Card, piles: Mapping[Pile, Sequence[Card]]) -> Tally:
    lines = []
    for (pile, aspect), points in LINES.items():
        cards = tuple(filter(_sharing(objective, aspect).__contains__, piles[pile]))
        lines.append(Line(pile, aspect, cards, points * len(cards)))
    return Tally(objective, tuple(lines))


def _revalued_tally(objective: Card, piles: Mapping[Pile, Sequence[Piece]], values: Sequence[CardValue]) -> Tally:
    """The slower count, for a seat whose card values a Joker has changed."""
    lines = []
    for pile, aspect in LINES:
        scored = list(_scoring(piles[pile], pile, aspect, objective, values))
        points = _capped(sum(points for _, points in scored))
        lines.append(Line(pile, aspect, tuple(card for card, _ in scored), points))
    return Tally(objective, tuple(lines))


def _scoring(
    pieces: Iterable[Piece], pile: Pile, aspect: Aspect, objective: Card, values: Sequence[CardValue]
) -> Iterator[tuple[Card, int]]:
    """The cards that count on one line of the scoring, each with its points."""
    recounts = [value for value in values if isinstance(value, CountAs)]
    objective = _counted(objective, recounts)
    factors = [v for v in values if isinstance(v, Worth) and v.pile in (None, pile) and v.line in (None, aspect)]
    sharing = _sharing(objective, aspect)
    for piece in pieces:
        card = _counted(piece.card, recounts) if recounts else piece.card
        if card in sharing:
            points = LINES[pile, aspect]
            for factor in factors:
                if factor.match.admits(card, piece.face_down):
                    points = _capped(points * factor.times)
            yield piece.card, points


@cache
def _sharing(objective: Card, aspect: Aspect) -> frozenset[Card]:
    return frozenset(card for card in PACK if shares(card, objective, aspect))


def _counted(card: Card, recounts: Sequence[CountAs]) -> Card:
    for recount in recounts:
        if card.suit is recount.suit:
            card = Card(card.rank, recount.counts_as)
    return card


def _adjusted(totals: Sequence[int], adjustment: Adjustment) -> dict[int, int]:
    seats, others, amount = adjustment.seats, adjustment.others, adjustment.amount
    match adjustment.effect:
        case Points(payer=None):
            return {seat: totals[seat] + amount for seat in seats}
        case Points():
            return {
                seat: totals[seat] + amount * (len(others) * (seat in seats) - len(seats) * (seat in others))
                for seat in (*seats, *others)
            }
        case Multiply(times=times, over=over):
            return {seat: int(totals[seat] * times / over) for seat in seats}
        case SetScore(score=fixed):
            return dict.fromkeys(seats, fixed)
        case SwapScores():
            return {seats[0]: totals[others[0]], others[0]: totals[seats[0]]}
        case PoolScores():
            return dict.fromkeys(seats, sum(totals[seat] for seat in seats))


def _capped(points: int) -> int:
    return max(-MAX_SCORE, min(MAX_SCORE, points))
