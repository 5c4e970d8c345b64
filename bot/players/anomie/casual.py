"""The `casual` level: the move that looks best on the piles as they are, against average rivals."""

from collections.abc import Sequence

from bot.engine.anomie.events import Event
from bot.engine.anomie.missions import MARGINS, Finish
from bot.engine.anomie.moves import Move, Play
from bot.engine.anomie.view import View
from bot.engine.cards import JOKER_RANK
from bot.engine.dice import Dice
from bot.players.anomie.foresight import rule_points, with_gains
from bot.players.anomie.runs import with_runs
from bot.players.anomie.stakes import stakes
from bot.players.anomie.table import IN, OUT, Table, affordable, after, caused_by, objectives, remembered


def choose(view: View, events: Sequence[Event], moves: Sequence[Move], dice: Dice) -> Move:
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
