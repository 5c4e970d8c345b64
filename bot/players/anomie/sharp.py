"""The `sharp` level: try each move in many guesses at the unseen cards, and keep the likeliest to win."""

from collections.abc import Callable, Sequence
from itertools import islice
from math import sqrt, tanh
from statistics import fmean

from bot.engine.anomie.events import Event
from bot.engine.anomie.joker.effects import Zone
from bot.engine.anomie.missions import CLASSIC, MARGINS, Finish, Mission
from bot.engine.anomie.moves import Move, Pick, Play
from bot.engine.anomie.view import View
from bot.engine.cards import ACE, JACK, JOKER, JOKER_RANK, KING, QUEEN
from bot.engine.dice import Dice
from bot.players.anomie import casual
from bot.players.anomie.runs import with_runs
from bot.players.anomie.suspicion import suspicions
from bot.players.anomie.table import Shift, caused_by, remembered
from bot.players.anomie.world import worlds

ROUNDS = 3
TRIALS = 80
"""Moves tried in each round, counted once for each world that they are tried in."""
MOST_WORLDS = 8
SHORTLIST = 16
RESERVE = {JOKER_RANK: 6.0, KING: 1.5, JACK: 1.5, QUEEN: 0.5, ACE: 0.5}
"""The points that a power is worth for being kept until its moment comes."""
DOUBT = 0.5


def choose(view: View, events: Sequence[Event], moves: Sequence[Move], dice: Dice) -> Move:
    if isinstance(moves[0], Pick):
        return casual.choose(view, events, moves, dice)
    guesses = worlds(view, remembered(view), suspicions(view, events), dice)
    if view.rules.runs != "off":
        moves = with_runs(
            view, moves, [held for seat, held in enumerate(next(guesses).stakes) if seat != view.seat][:3]
        )
    merits = dict.fromkeys(dice.shuffled(moves), 0.0)
    for _ in range(ROUNDS):
        if len(merits) == 1:
            break
        for world in islice(guesses, min(MOST_WORLDS, TRIALS // len(merits) + 1)):
            chance = _chance_of_winning(view, dice)
            for move in merits:
                shifts = caused_by(view, world.table, move)
                merits[move] += chance(world.scores_after(shifts), _reserve(view, move, shifts))
        # The worse half drops out, which leaves more trials for the close calls.
        ranked = sorted(merits, key=merits.__getitem__, reverse=True)
        merits = {move: merits[move] for move in ranked[: min(SHORTLIST, (len(ranked) + 1) // 2)]}
    return next(iter(merits))


def _chance_of_winning(view: View, dice: Dice) -> Callable[[list[float], float], float]:
    """Turns expected scores, and points held in reserve, into a rough chance of winning."""
    seat = view.seat
    assert seat is not None
    doubt = DOUBT * sqrt(view.deck + sum(public.cards for public in view.seats)) + 0.01

    def odds(margin: float) -> float:
        return 0.5 + 0.5 * tanh((margin + 0.5) / doubt / 2)

    if view.mission is None:
        sign = -1 if view.laws.lowest_wins else 1

        def by_points(scores: list[float], reserve: float) -> float:
            end = Finish(seat, [sign * score for score in scores])
            return odds(end.mine - max(end.others) + reserve)

        return by_points

    kinds = [kind for kind in (CLASSIC if view.rules.missions == "classic" else Mission) if kind in MARGINS]
    if view.mission is Mission.TWO_THIRDS:
        goals = [(other, MARGINS[dice.choice(kinds)]) for other in range(len(view.seats)) if other != seat]
    else:
        goals = [(seat, MARGINS[view.mission])]
    return lambda scores, reserve: fmean(
        [odds(margin(Finish(holder, scores)) + reserve) for holder, margin in goals]
    )


def _reserve(view: View, move: Move, shifts: list[Shift]) -> float:
    """How a move changes the powers in this seat's hand, less those in an average rival's."""
    change = 0.0
    for cards, source, to in shifts:
        for spot, sign in ((source, -1), (to, 1)):
            if spot.zone is Zone.HAND:
                share = 1 if spot.seat == view.seat else -1 / (len(view.seats) - 1)
                ranks = (card.rank for card in cards if card and card.rank not in view.laws.powerless)
                change += sign * share * sum(RESERVE.get(rank, 0) for rank in ranks)
    if isinstance(move, Play) and move.card == JOKER and move.power:
        # Its move is still to come, and would only be better for waiting.
        change += RESERVE[JOKER_RANK] * (1 - view.deck / (54 * view.rules.decks)) * JK
    return change


JK = 0.7
