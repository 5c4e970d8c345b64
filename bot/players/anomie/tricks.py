"""The computers' repertoire of Jokers. Every one moves cards and does nothing else."""

from functools import cache
from itertools import pairwise

from bot.engine.anomie.joker.check import check_effects
from bot.engine.anomie.joker.effects import Cards, Match, MoveCards, Place, Take
from bot.engine.anomie.joker.idioms import DECK, GONE, IN, OUT, hand, move, objectives, swap, top
from bot.engine.anomie.view import JokerView, View
from bot.engine.cards import ACE, BLACK, JACK, KING, QUEEN, RANKS, RED, Suit
from bot.engine.dice import Dice
from bot.engine.errors import IllegalMoveError
from bot.players.anomie.table import remembered, transferred

IDEAS = 8
"""How many tricks are compared. Choosing among a random few keeps Jokers varied."""


def inspiration(view: View, joker: JokerView, dice: Dice) -> list[MoveCards]:
    """A few legal tricks that would move something, and that the table has not refused."""
    so_far = joker.proposal.effects if joker.proposal else ()
    families = repertoire(joker.seat, len(view.seats))
    if not all(any(effect in family for family in families) for effect in so_far):
        return []  # A person began this spree, and it stays theirs.
    refused = [verdict.proposal for verdict in view.verdicts if not verdict.stands]
    stale = {*so_far, *(effect for proposal in refused for effect in proposal.effects)}
    table = remembered(view)
    tricks: list[MoveCards] = []
    for family in dice.shuffled(families):
        trick = dice.choice(family)
        if trick in stale or not any(shift.cards for shift in transferred(table, joker.seat, trick)):
            continue
        try:
            check_effects((*so_far, trick), joker.bounds)
        except IllegalMoveError:
            continue
        tricks.append(trick)
        if len(tricks) == IDEAS:
            break
    return tricks


@cache
def repertoire(seat: int, seats: int) -> list[list[MoveCards]]:
    """Tricks, in families of the same joke."""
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
        [move(_all(pile, Match(suits=(suit,))), other) for pile, other in crossings for suit in Suit],
        [move(_all(pile, Match(suits=(suit,))), GONE) for pile in piles for suit in Suit],
        [move(_all(pile, Match(suits=colour)), GONE) for pile in piles for colour in (RED, BLACK)],
        [move(_all(pile, Match(ranks=(rank,))), other) for pile, other in crossings for rank in RANKS],
        [move(_all(pile, kind), other) for pile, other in crossings for kind in (court, evens, odds)],
        [move(_all(pile, Match(ranks=(ACE, KING))), hand()) for pile in piles],
        [move(top(pile, count), hand()) for pile in piles for count in (2, 3)],
        [move(top(DECK, count), pile) for pile in piles for count in few],
        [swap(hand(), hand((rival,))) for rival in rivals],
        [move(hand((rival,)), hand()) for rival in rivals],
        [swap(objectives(), objectives((rival,))) for rival in rivals],
        [swap(objectives((one,)), objectives((other,))) for one, other in pairwise(rivals)],
    ]


def _all(place: Place, match: Match) -> Cards:
    return Cards(place, match=match)
