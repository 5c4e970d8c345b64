"""What every level does at each prompt. Only the choosing among moves differs."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from bot.engine.anomie.events import Event, Played
from bot.engine.anomie.joker.effects import Zone
from bot.engine.anomie.joker.free_move import Stage
from bot.engine.anomie.joker.vote import computer_ballot, electorate
from bot.engine.anomie.moves import Add, Go, Move, Propose, Vote
from bot.engine.anomie.view import View
from bot.engine.cards import JOKER
from bot.engine.contract import Company
from bot.engine.dice import Dice
from bot.players.anomie.table import Shift, caused_by, remembered
from bot.players.anomie.tricks import inspiration

SPREE_LENGTH = 3


class Conduct(Struct, frozen=True):
    choose: Callable[[View, Sequence[Event], Sequence[Move], Dice], Move]

    def __call__(self, view: View, events: Sequence[Event], company: Company, dice: Dice) -> Move:
        moves = _worth_weighing(view, company, dice) or view.moves
        if view.joker and len(moves) == 1:
            return moves[0]
        if view.rules.joker_each:
            moves = _sporting(view, events, moves) or moves
        return self.choose(view, events, moves, dice)


def _sporting(view: View, events: Sequence[Event], moves: Sequence[Move]) -> list[Move]:
    """Everyone was dealt a Joker so that everyone gets to play one, so a computer takes no hand until they have."""
    served = {event.seat for event in events if isinstance(event, Played) and event.card == JOKER} | {view.seat}
    table = remembered(view)

    def robs(shift: Shift) -> bool:
        return shift.source.zone is Zone.HAND and shift.source.seat not in served

    return [move for move in moves if not any(map(robs, caused_by(view, table, move)))]


def _worth_weighing(view: View, company: Company, dice: Dice) -> list[Move]:
    """The moves that stand in for the listed ones while a Joker is drafted or judged."""
    seat, joker = view.seat, view.joker
    if seat is None or joker is None:
        return []
    panel = electorate(view.rules, len(view.seats), seat, company)
    match joker.stage:
        case Stage.VOTE if joker.proposal:
            # It has taken over a person's seat since the vote began.
            return [Vote(seat, computer_ballot(joker.proposal, joker.bounds))]
        case Stage.DRAFT if view.rules.spree:
            return [Go(seat, panel)]
        case Stage.DRAFT:
            return [Propose(seat, (trick,), panel) for trick in inspiration(view, joker, dice)]
        case Stage.SPREE if joker.proposal and len(joker.proposal.effects) < SPREE_LENGTH:
            return [Add(seat, (trick,)) for trick in inspiration(view, joker, dice)]
    return []
