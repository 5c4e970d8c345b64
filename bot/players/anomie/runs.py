"""Which of the many runs that a Jack or Queen could take are worth a closer look."""

from collections.abc import Sequence
from functools import cache
from itertools import accumulate

from msgspec.structs import replace

from bot.engine.anomie.joker.effects import Pile
from bot.engine.anomie.moves import Move, Play, Run
from bot.engine.anomie.powers import REACH
from bot.engine.anomie.view import View
from bot.engine.cards import JACK
from bot.players.anomie.stakes import Stakes, stakes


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
