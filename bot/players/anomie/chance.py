"""The `random` level: every legal move is as likely as any other."""

from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate

from msgspec.structs import replace

from bot.engine.anomie.events import Event
from bot.engine.anomie.moves import Move, Play, Run
from bot.engine.anomie.powers import runs
from bot.engine.anomie.view import View
from bot.engine.dice import Dice


def choose(view: View, events: Sequence[Event], moves: Sequence[Move], dice: Dice) -> Move:
    # The view lists a Jack or Queen once, however many runs it could take.
    choices = [_runs(view, move) for move in moves]
    ends = list(accumulate(len(choice) or 1 for choice in choices))
    index = bisect(ends, dice.below(ends[-1]))
    move = moves[index]
    if isinstance(move, Play) and move.power and choices[index]:
        return replace(move, power=replace(move.power, run=dice.choice(choices[index])))
    return move


def _runs(view: View, move: Move) -> list[Run]:
    if isinstance(move, Play) and move.power:
        return list(runs(view.rules.runs, view.laws.power_of(move.card), view.piles[move.pile.opposite].size))
    return []
