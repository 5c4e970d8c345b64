"""The `sharp` level: try each move in many guesses at the unseen cards, and keep the likeliest to win."""

from collections.abc import Callable, Sequence
from itertools import islice
from math import ceil, sqrt, tanh
from statistics import fmean

from bot.engine.anomie.events import Event
from bot.engine.anomie.joker.effects import Zone
from bot.engine.anomie.layout import full_deck
from bot.engine.anomie.missions import MARGINS, Finish, Mission, missions_in_play
from bot.engine.anomie.moves import Choose, Move, Pick, Play
from bot.engine.anomie.view import View
from bot.engine.cards import ACE, JACK, JOKER_RANK, KING, QUEEN
from bot.engine.dice import Dice
from bot.players.anomie import casual
from bot.players.anomie.stakes import rule_points, with_gains, with_runs
from bot.players.anomie.table import Shift, affordable, caused_by, remembered
from bot.players.anomie.world import suspicions, worlds

ROUNDS = 3
TRIALS = 120
"""Moves tried in each round, counted once for each world that they are tried in."""
MOST_WORLDS = 12
"""In each round. Both limits are for four seats; a bigger table's worlds cost more, so it gets fewer."""
SHORTLIST = 16
RIVALS_FOR_RUNS = 3
RESERVE = {JOKER_RANK: 6.0, KING: 1.5, JACK: 1.5, QUEEN: 0.5, ACE: 0.5}
"""The points that a power is worth for being kept until its moment comes."""
JOKER_NOW = 0.7
"""The most of that which a Joker is worth when laid, so that it is kept for late in the game."""
DOUBT = 0.5
"""How far a forecast may be out, in points for the square root of the cards still to be laid."""


def choose(view: View, events: Sequence[Event], moves: Sequence[Move], dice: Dice) -> Move:
    if isinstance(moves[0], Pick | Choose):
        return casual.choose(view, events, moves, dice)
    table = remembered(view)
    guesses = worlds(view, table, suspicions(view, events), dice)
    rivals = [held for seat, held in enumerate(next(guesses).stakes) if seat != view.seat]
    moves = with_runs(view, moves, rivals[:RIVALS_FOR_RUNS])
    gains = rule_points(view, table, moves, dice)
    merits = dict.fromkeys(affordable(view, table, dice.shuffled(moves)), 0.0)
    effort = 4 / len(view.seats)
    for _ in range(ROUNDS):
        if len(merits) == 1:
            break
        for world in islice(guesses, ceil(effort * min(MOST_WORLDS, TRIALS / len(merits)))):
            chance = _chance_of_winning(view, dice)
            for move in merits:
                shifts = caused_by(view, world.table, move)
                scores = with_gains(world.scores_after(shifts), gains.get(move, ()))
                merits[move] += chance(scores, _reserve(view, move, shifts))
        # The worse half drops out, which leaves more trials for the close calls.
        ranked = sorted(merits, key=merits.__getitem__, reverse=True)
        merits = {move: merits[move] for move in ranked[: min(SHORTLIST, (len(ranked) + 1) // 2)]}
    return next(iter(merits))


def _chance_of_winning(view: View, dice: Dice) -> Callable[[list[float], float], float]:
    """Turns expected scores, and points held in reserve, into a rough chance of winning."""
    seat = view.seat
    assert seat is not None
    doubt = DOUBT * sqrt(max(1, view.deck + sum(public.cards for public in view.seats)))

    def odds(margin: float) -> float:
        # A margin of 0 wins and one of -1 loses, so the even chance lies between them.
        return 0.5 + 0.5 * tanh((margin + 0.5) / doubt / 2)

    def lead(end: Finish) -> float:
        return min(end.others) - end.mine if view.laws.lowest_wins else end.mine - max(end.others)

    goals = [(seat, MARGINS.get(view.mission, lead) if view.mission else lead)]
    if view.mission is Mission.TWO_THIRDS:
        kinds = [m for m in missions_in_play(view.rules.missions, len(view.seats), view.version) if m in MARGINS]
        goals = [(other, MARGINS[dice.choice(kinds)]) for other in range(len(view.seats)) if other != seat]
    return lambda scores, reserve: fmean([odds(margin(Finish(holder, scores)) + reserve) for holder, margin in goals])


def _reserve(view: View, move: Move, shifts: list[Shift]) -> float:
    """How a move changes the powers in this seat's hand, less those in an average rival's."""
    change = 0.0
    for cards, source, to in shifts:
        for spot, sign in ((source, -1), (to, 1)):
            if spot.zone is Zone.HAND:
                share = 1 if spot.seat == view.seat else -1 / (len(view.seats) - 1)
                ranks = (view.laws.power_of(card) for card in cards if card)
                change += sign * share * sum(RESERVE[rank] for rank in ranks if rank is not None)
    if isinstance(move, Play) and move.power and view.laws.power_of(move.card) == JOKER_RANK:
        change += RESERVE[JOKER_RANK] * JOKER_NOW * (1 - view.deck / len(full_deck(view.rules.decks)))
    return change
