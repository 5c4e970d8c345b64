"""Which heart and which bandage a hand would best play, and how much it needs to be the heart."""

from msgspec import Struct

from bot.engine.bleeder.patient import HEARTS, Condition
from bot.engine.bleeder.view import View
from bot.engine.cards import Card

AT_ONCE = 4
"""The highest urge: offer the heart without waiting for anyone to signal."""


class Plan(Struct, frozen=True):
    heart: Card | None
    bandage: Card | None
    safe: bool
    """Whether the bandage can be played without wasting it on a wound that is still to come."""
    urge: int
    """It offers the heart once fewer than this many other computers have yet to speak; at 0, never."""
    pressing: bool = False
    """Whether it asks others to give up the heart."""


def casual_plan(view: View) -> Plan:
    """Want the heart when no bandage is safe, and waste a bandage where the fewest have been wasted."""
    hearts, bandages = hearts_and_bandages(view)

    def harm(card: Card) -> int:
        if premature(view, card):
            urgent = card.rank in view.rules.urgent
            return view.rules.needed(card.rank) + len(view.wounds[card.rank].wasted) + urgent
        return -view.urgency(card)

    heart = max(hearts, key=lambda card: (awaited(view, card.rank), view.urgency(card)), default=None)
    bandage = min(bandages, key=harm, default=None)
    safe = bandage is not None and harm(bandage) <= 0
    if heart is None or last_chance(view, bandage):
        return Plan(heart, bandage, safe, 0)
    waits = (safe and not view.urgency(heart)) or outranked(view, heart)
    return Plan(heart, bandage, safe, 1 if waits else AT_ONCE)


def neglect(view: View) -> Plan:
    """The win as printed wants wounds left open: throw the bandages away first, and play hearts last."""
    hearts, bandages = hearts_and_bandages(view)
    heart = min(hearts, key=lambda card: awaited(view, card.rank), default=None)
    bandage = max(
        bandages, key=lambda card: (awaited(view, card.rank), Card(card.rank, HEARTS) not in hearts), default=None
    )
    return Plan(heart, bandage, safe=True, urge=0)


def hearts_and_bandages(view: View) -> tuple[list[Card], list[Card]]:
    hearts = [card for card in view.hand if card.suit is HEARTS]
    return hearts, [card for card in view.hand if card.suit is not HEARTS]


def awaited(view: View, rank: int) -> bool:
    """Whether this rank's heart is still to come, and could yet be closed."""
    return view.wounds[rank].condition is Condition.UNOPENED and rank not in view.prognosis.lost


def last_chance(view: View, bandage: Card | None) -> bool:
    """Whether an urgent wound needs this bandage on this very turn."""
    return bandage is not None and view.urgency(bandage) > 0 and view.rules.overdue(bandage.rank, view.turn + 1)


def outranked(view: View, heart: Card) -> bool:
    """Whether someone else holds the heart of an urgent wound, and should have the room before this one."""
    urgent = [rank for rank in view.rules.urgent if awaited(view, rank)]
    return bool(urgent) and heart.rank not in urgent


def premature(view: View, bandage: Card) -> bool:
    """Whether playing it now would waste a bandage that could be of use later."""
    return awaited(view, bandage.rank) and bandage.suit is not view.rules.allergy
