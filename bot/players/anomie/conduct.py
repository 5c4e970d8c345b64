"""What every level does at each prompt, with its repertoire of Jokers. Only the choosing among moves differs."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import islice, pairwise

from msgspec import Struct

from bot.engine.anomie.events import Event, Played
from bot.engine.anomie.joker.check import is_allowed
from bot.engine.anomie.joker.effects import Cards, Match, MoveCards, Take, Zone
from bot.engine.anomie.joker.free_move import Stage
from bot.engine.anomie.joker.idioms import DECK, GONE, IN, OUT, hand, move, objectives, swap, top
from bot.engine.anomie.joker.vote import computer_ballot, electorate
from bot.engine.anomie.moves import Add, Go, Move, Propose, Vote
from bot.engine.anomie.view import JokerView, View
from bot.engine.cards import ACE, BLACK, JACK, JOKER, KING, QUEEN, RANKS, RED, Suit
from bot.engine.contract import Company
from bot.engine.dice import Dice
from bot.players.anomie.table import Shift, caused_by, remembered, transferred

SPREE_LENGTH = 3
IDEAS = 8
"""How many tricks are compared. Choosing among a random few keeps Jokers varied."""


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


def inspiration(view: View, joker: JokerView, dice: Dice) -> list[MoveCards]:
    """A few legal tricks that would move something, and that the table has not refused."""
    so_far = joker.proposal.effects if joker.proposal else ()
    families = repertoire(joker.seat, len(view.seats))
    if not all(any(effect in family for family in families) for effect in so_far):
        return []  # A person began this spree, and it stays theirs.
    refused = [verdict.proposal for verdict in view.verdicts if not verdict.stands]
    stale = {*so_far, *(effect for proposal in refused for effect in proposal.effects)}
    table = remembered(view)
    tricks = (dice.choice(family) for family in dice.shuffled(families))
    moving = (trick for trick in tricks if any(shift.cards for shift in transferred(table, joker.seat, trick)))
    return list(islice((t for t in moving if t not in stale and is_allowed((*so_far, t), joker.bounds)), IDEAS))


@cache
def repertoire(seat: int, seats: int) -> list[list[MoveCards]]:
    """Tricks, in families of the same joke. Every one moves cards and does nothing else."""
    rivals = [other for other in range(seats) if other != seat]
    crossings = ((IN, OUT), (OUT, IN))
    piles = (IN, OUT)
    few = (3, 4, 5)
    court = Match(ranks=(JACK, QUEEN, KING))
    evens, odds = (Match(ranks=tuple(range(first, 11, 2))) for first in (2, 3))
    return [
        [swap(IN, OUT)],
        [move(pile, GONE) for pile in piles],
        [move(top(pile, count), GONE) for pile in piles for count in few],
        [move(top(pile, count), other) for pile, other in crossings for count in few],
        [move(Cards(pile, Take.BOTTOM, count), other) for pile, other in crossings for count in few],
        [swap(top(IN, count), top(OUT, count)) for count in few],
        [move(Cards(pile, match=Match(suits=(suit,))), other) for pile, other in crossings for suit in Suit],
        [move(Cards(pile, match=Match(suits=(suit,))), GONE) for pile in piles for suit in Suit],
        [move(Cards(pile, match=Match(suits=colour)), GONE) for pile in piles for colour in (RED, BLACK)],
        [move(Cards(pile, match=Match(ranks=(rank,))), other) for pile, other in crossings for rank in RANKS],
        [move(Cards(pile, match=kind), other) for pile, other in crossings for kind in (court, evens, odds)],
        [move(Cards(pile, match=Match(ranks=(ACE, KING))), hand()) for pile in piles],
        [move(top(pile, count), hand()) for pile in piles for count in (2, 3)],
        [move(top(DECK, count), pile) for pile in piles for count in few],
        [swap(hand(), hand((rival,))) for rival in rivals],
        [move(hand((rival,)), hand()) for rival in rivals],
        [swap(objectives(), objectives((rival,))) for rival in rivals],
        [swap(objectives((one,)), objectives((other,))) for one, other in pairwise(rivals)],
    ]
