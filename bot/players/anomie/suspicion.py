"""Working out the other seats' objectives from where they have laid their cards."""

from collections.abc import Sequence
from enum import IntEnum
from functools import cache
from math import tanh
from operator import mul

from bot.engine.anomie.events import Discarded, Event, Jacked, JokerLaid, Moved, Played, Queened
from bot.engine.anomie.joker.effects import MoveCards, Pile, Zone
from bot.engine.anomie.view import View
from bot.engine.cards import PACK, Card
from bot.players.anomie.stakes import stakes

PACK_SWING = 1.2
"""How much better off an average rival is with a card on IN than on OUT."""
SLIP = 0.05
"""The chance that a purposeful player lays a card against their interest."""


class Temper(IntEnum):
    """What a seat does about its own points."""

    SEEKS = 1
    IGNORES = 0
    SHUNS = -1


THEORIES = tuple((temper, objective) for temper in Temper for objective in PACK)
Suspicion = list[float]
"""The weight of each of the theories about one seat."""


def chance_of_in(temper: Temper, swing: float) -> float:
    """How likely a seat is to choose IN for a card that would score it `swing` more there than on OUT."""
    return 0.5 + (0.5 - SLIP) * tanh(temper * (swing - PACK_SWING))


def suspicions(view: View, events: Sequence[Event]) -> list[Suspicion]:
    shunning = 0.35 if view.rules.missions != "off" or view.laws.lowest_wins else 0.0
    tempers = {Temper.SEEKS: 0.75 - shunning, Temper.IGNORES: 0.25, Temper.SHUNS: shunning}
    seats = [[tempers[temper] for temper, _ in THEORIES] for _ in view.seats]
    for event in events:
        match event:
            case JokerLaid() | Queened():
                pass
            case Played(seat, card, pile):
                # A Jack's pile says more about the cards that it fetches than about the Jack.
                for laid in event.cards[:2] if isinstance(event, Jacked) else (card,):
                    seats[seat] = list(map(mul, seats[seat], _likelihoods(laid, pile)))
            case Discarded(seat, replaced=True):
                seats[seat] = _forget_objective(seats[seat])
            case Moved(MoveCards() as effect):
                for seat in _given_objectives(effect, len(seats)):
                    seats[seat] = _forget_objective(seats[seat])
    return seats


@cache
def _likelihoods(card: Card | None, pile: Pile) -> Suspicion:
    """How likely each theory makes this play, beside a coin's toss."""
    chances = []
    for temper, objective in THEORIES:
        held = stakes((objective,), ())
        chance = chance_of_in(temper, held.on_in[card] - held.on_out[card])
        chances.append(2 * (chance if pile is Pile.IN else 1 - chance))
    return chances


def _forget_objective(suspicion: Suspicion) -> Suspicion:
    """A new objective, in the hands of the same player."""
    tempers = [sum(suspicion[start : start + len(PACK)]) for start in range(0, len(THEORIES), len(PACK))]
    return [weight / len(PACK) for weight in tempers for _ in PACK]


def _given_objectives(effect: MoveCards, seats: int) -> set[int]:
    """Who may have had an objective from this Joker. Where it names no seats, that is anyone."""
    takers = [transfer.to.who for transfer in effect.transfers if transfer.to.zone is Zone.OBJECTIVES]
    return {seat for who in takers for seat in (who if isinstance(who, tuple) else range(seats))}
