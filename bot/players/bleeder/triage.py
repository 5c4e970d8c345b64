"""Which heart and which bandage a hand would best play, and how much it needs to be the heart."""

from collections import Counter

from msgspec import Struct

from bot.engine.bleeder.patient import Condition
from bot.engine.bleeder.view import View
from bot.engine.cards import Card, Suit

AT_ONCE = 4
"""The highest urge: offer the heart without waiting for anyone to signal."""


class Plan(Struct, frozen=True):
    heart: Card | None
    bandage: Card | None
    safe: bool
    """Whether the bandage can be played without wasting it on a wound that is still to come."""
    urge: int
    """It offers the heart once fewer than this many other computers have yet to speak; at 0, never."""


def casual_plan(view: View) -> Plan:
    """Want the heart when no bandage is safe, and waste a bandage where the fewest have been wasted."""
    hearts, bandages = _hearts_and_bandages(view)

    def harm(card: Card) -> int:
        if _premature(view, card):
            urgent = card.rank in view.rules.urgent
            return view.rules.needed(card.rank) + len(view.wounds[card.rank].wasted) + urgent
        return -view.urgency(card)

    heart = max(hearts, key=lambda card: (_awaited(view, card.rank), view.urgency(card)), default=None)
    bandage = min(bandages, key=harm, default=None)
    safe = bandage is not None and harm(bandage) <= 0
    if heart is None or _last_chance(view, bandage):
        return Plan(heart, bandage, safe, 0)
    waits = (safe and not view.urgency(heart)) or _outranked(view, heart)
    return Plan(heart, bandage, safe, 1 if waits else AT_ONCE)


def sharp_plan(view: View) -> Plan:
    """Spend the bandages that the team will miss least, and leave the heart to whoever needs it most."""
    hearts, bandages = _hearts_and_bandages(view)
    case = view.rules
    held = Counter(card.rank for card in bandages if card.suit is not case.allergy)
    premature = {card for card in bandages if _premature(view, card)}
    spare = {card.rank for card in premature if view.to_spare(card.rank) > 0}

    def harm(card: Card) -> tuple[int, ...]:
        if card not in premature:
            return 0, -view.urgency(card)
        # The more of a rank one holds, the less likely that someone else wastes it in the same turn.
        # After that, everyone starting from the same suit keeps them apart.
        mine_to_open = Card(card.rank, Suit.HEARTS) in hearts
        return 1, card.rank not in spare, -held[card.rank], mine_to_open, card.suit or 0

    def relief(card: Card) -> tuple[int, ...]:
        # Opening a wound that can spare no bandage frees the cards that others are stuck with.
        rank = card.rank
        return _awaited(view, rank), view.urgency(card), len(view.wounds[rank].wasted), -held[rank]

    heart = max(hearts, key=relief, default=None)
    safe = len(bandages) - len(premature)
    bandage = min(bandages, key=harm, default=None)
    if heart is None or _last_chance(view, bandage):
        return Plan(heart, bandage, safe > 0, 0)
    urge = _urge(view, heart, cover=safe + len(spare) / 2 - len(hearts))
    # While its bandage is needed, the heart had better come from someone else.
    if _outranked(view, heart) or (bandage and view.urgency(bandage) and heart.rank not in case.urgent):
        urge = min(urge, 1)
    return Plan(heart, bandage, safe > 0, urge)


def _urge(view: View, heart: Card, cover: float) -> int:
    """`cover` is how many harmless bandages the hand has beyond its hearts."""
    if view.urgency(heart):
        return AT_ONCE
    if _awaited(view, heart.rank):
        return AT_ONCE if cover <= -2 else AT_ONCE - 1 if cover <= 0 else 1
    # A wound that is lost anyway waits for the last turn, unless there is room to spare.
    live = sum(card.suit is Suit.HEARTS and _awaited(view, card.rank) for card in view.unplayed)
    return int(live < view.rules.safe_hearts * (view.turns - view.turn))


def neglect(view: View) -> Plan:
    """The win as printed wants wounds left open: throw the bandages away first, and play hearts last."""
    hearts, bandages = _hearts_and_bandages(view)
    heart = min(hearts, key=lambda card: _awaited(view, card.rank), default=None)
    bandage = max(
        bandages,
        key=lambda card: (_awaited(view, card.rank), Card(card.rank, Suit.HEARTS) not in hearts),
        default=None,
    )
    return Plan(heart, bandage, safe=True, urge=0)


def _hearts_and_bandages(view: View) -> tuple[list[Card], list[Card]]:
    hearts = [card for card in view.hand if card.suit is Suit.HEARTS]
    return hearts, [card for card in view.hand if card.suit is not Suit.HEARTS]


def _awaited(view: View, rank: int) -> bool:
    """Whether this rank's heart is still to come, and could yet be closed."""
    return view.wounds[rank].condition is Condition.UNOPENED and rank not in view.prognosis.lost


def _last_chance(view: View, bandage: Card | None) -> bool:
    """Whether an urgent wound needs this bandage on this very turn."""
    return bandage is not None and view.urgency(bandage) > 0 and view.rules.overdue(bandage.rank, view.turn + 1)


def _outranked(view: View, heart: Card) -> bool:
    """Whether someone else holds the heart of an urgent wound, and should have the room before this one."""
    urgent = [rank for rank in view.rules.urgent if _awaited(view, rank)]
    return bool(urgent) and heart.rank not in urgent


def _premature(view: View, bandage: Card) -> bool:
    """Whether playing it now would waste a bandage that could be of use later."""
    return _awaited(view, bandage.rank) and bandage.suit is not view.rules.allergy
