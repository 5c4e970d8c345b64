"""What the standing rules would do to the scores if a card were laid, found by trying them on a guess at the table."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, cycle

from bot.engine.anomie.joker.effects import MAX_STEPS, Pile
from bot.engine.anomie.joker.firing import Firing
from bot.engine.anomie.joker.parts import nested
from bot.engine.anomie.joker.standing import set_off
from bot.engine.anomie.layout import Layout, Piece, Spot
from bot.engine.anomie.moves import Move, Play
from bot.engine.anomie.state import Lay, State
from bot.engine.anomie.turns import TurnOrder
from bot.engine.anomie.view import View
from bot.engine.cards import JOKER, PACK
from bot.engine.dice import Dice
from bot.players.anomie.table import DECK, GONE, IN, OUT, Table, hand, objectives

EFFORT = 60
"""The most effects that are tried for one decision. Beyond that, a card is taken to set off nothing."""


def rule_points(view: View, table: Table, moves: Sequence[Move], dice: Dice) -> dict[Move, list[int]]:
    """For each move that would fire a rule, the points that each seat would gain by it."""
    if not view.in_force:
        return {}
    lays = {move: Lay(move.seat, move.card, move.pile) for move in moves if isinstance(move, Play)}
    guess, luck = _guess(view, table, dice), dice.below(2**30)
    gains, effort = {}, 0
    for lay in dict.fromkeys(lays.values()):
        due = set_off(view.in_force, lay)
        effort += sum(1 for rule, _ in due for _ in nested(rule.then))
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
    unseen = Counter(view.rules.pack(len(seats))) - Counter(filter(None, chain(*table.values())))
    supply = chain(dice.shuffled(card for card in unseen.elements() if card != JOKER), cycle(PACK))

    def pieces(spot: Spot) -> list[Piece]:
        return [Piece(card or next(supply)) for card in table[spot]]

    hands, held = [pieces(hand(seat)) for seat in seats], [pieces(objectives(seat)) for seat in seats]
    layout = Layout(hands, held, pieces(DECK), {Pile.IN: pieces(IN), Pile.OUT: pieces(OUT)}, pieces(GONE))
    order = TurnOrder(len(seats), view.turn, view.direction, chairs=view.order)
    # With no steps left, chance makes any picks.
    return State(view.rules, layout, order, view.laws, steps=MAX_STEPS)
