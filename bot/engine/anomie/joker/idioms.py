"""Everyday Joker moves, spelt in the effect language."""

from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker.effects import Cards, MoveCards, Party, Place, Transfer, Who, Zone

IN, OUT, PILES, DECK, GONE, BACK, LAID = (
    Place(zone) for zone in (Zone.IN, Zone.OUT, Zone.PILES, Zone.DECK, Zone.GONE, Zone.BACK, Zone.LAID)
)


def hand(who: Who = Party.ME) -> Place:
    return Place(Zone.HAND, who)


def objectives(who: Who = Party.ME) -> Place:
    return Place(Zone.OBJECTIVES, who)


def top(place: Place, count: int = 1) -> Cards:
    return Cards(place, fx.Take.TOP, count)


def move(cards: Cards | Place, to: Place) -> MoveCards:
    return MoveCards((Transfer(_cards(cards), to),))


def swap(one: Cards | Place, other: Cards | Place) -> MoveCards:
    first, second = _cards(one), _cards(other)
    return MoveCards((Transfer(first, second.place), Transfer(second, first.place)))


def shuffle(place: Place) -> MoveCards:
    return MoveCards((Transfer(Cards(place), BACK, fx.Order.SHUFFLED),))


def pass_round(zone: Zone, towards: Party = Party.OWNERS_LEFT) -> MoveCards:
    return move(Place(zone, Party.EACH), Place(zone, towards))


def new_objective(who: Who = Party.ME) -> MoveCards:
    held = objectives(who)
    return MoveCards((Transfer(Cards(held), GONE), Transfer(top(DECK), held, apiece=True)))


def take_back(who: Who | None = None) -> MoveCards:
    """The last card laid, or one player's last, returns to the hand that laid it. What its power did stands."""
    return move(Place(Zone.LAID, who), hand(who or Party.ACTOR))


def after(turns: int, *effects: fx.Effect) -> fx.When:
    return fx.When(effects, nth=turns, times=1)


def _cards(cards: Cards | Place) -> Cards:
    return Cards(cards) if isinstance(cards, Place) else cards
