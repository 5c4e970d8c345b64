"""The `casual` level: the move that looks best right now."""

from collections.abc import Sequence

from bot.engine.anomie.events import Event
from bot.engine.anomie.joker.effects import Pile
from bot.engine.anomie.moves import Move, Play
from bot.engine.anomie.scoring import worth
from bot.engine.anomie.view import View
from bot.engine.cards import JOKER
from bot.engine.dice import Dice
from bot.players.anomie.table import PILES, after, caused_by, objectives, remembered


def choose(view: View, events: Sequence[Event], moves: Sequence[Move], dice: Dice) -> Move:
    table = remembered(view)

    def merit(move: Move) -> float:
        assert view.seat is not None
        then = after(table, caused_by(table, move))
        held = [card for card in then[objectives(view.seat)] if card]
        bonus = isinstance(move, Play) and move.card == JOKER and move.power is not None
        return bonus + sum(worth(card, pile, held) for pile in Pile for card in then[PILES[pile]] if card)

    return max(dice.shuffled(moves), key=merit)
