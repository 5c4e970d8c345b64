"""The levels that do not look ahead: `random` and `casual`."""

from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate

from msgspec.structs import replace

from bot.engine.anomie.events import Event
from bot.engine.anomie.missions import MARGINS, Finish
from bot.engine.anomie.moves import Move, Play, Run
from bot.engine.anomie.powers import runs
from bot.engine.anomie.view import View
from bot.engine.cards import JOKER_RANK
from bot.engine.dice import Dice
from bot.players.anomie.stakes import rule_points, stakes, with_gains, with_runs
from bot.players.anomie.table import IN, OUT, Table, affordable, after, caused_by, objectives, remembered


def at_random(view: View, events: Sequence[Event], moves: Sequence[Move], dice: Dice) -> Move:
    """Every legal move is as likely as any other."""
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


def choose(view: View, events: Sequence[Event], moves: Sequence[Move], dice: Dice) -> Move:
    """The move that looks best on the piles as they are, against average rivals."""
    table = remembered(view)
    # A Joker is worth more the more cards the piles hold, so it is saved for the second half.
    # Where everyone has one, each is saved for a random while, so that they do not all come at once.
    saving = dice.random() if view.rules.joker_each else 1
    joker_worth = (len(table[IN]) + len(table[OUT]) - saving * view.deck) / 8
    moves = with_runs(view, moves, [stakes((None,), ())])
    gains = rule_points(view, table, moves, dice)

    def merit(move: Move) -> tuple[float, bool]:
        merit = _standing(view, after(table, caused_by(view, table, move)), gains.get(move, ()))
        if isinstance(move, Play) and view.laws.power_of(move.card) == JOKER_RANK:
            return merit + joker_worth, move.power is not None
        return merit, False

    return max(affordable(view, table, dice.shuffled(moves)), key=merit)


def _standing(view: View, table: Table, gains: Sequence[int]) -> float:
    """How well this seat would do if the game ended with this table, and these points from rules."""
    assert view.seat is not None
    scores = [stakes(table[objectives(seat)], values).score(table) for seat, values in enumerate(view.laws.values)]
    end = Finish(view.seat, with_gains(scores, gains))
    if view.mission in MARGINS:
        return MARGINS[view.mission](end)
    lead = end.mine - sum(end.others) / len(end.others)
    return -lead if view.laws.lowest_wins else lead
