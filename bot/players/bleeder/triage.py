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
        return 1 + len(view.wounds[card.rank].wasted) if _awaited(view, card.rank) else 0

    heart = max(hearts, key=lambda card: _awaited(view, card.rank), default=None)
    bandage = min(bandages, key=harm, default=None)
    safe = bandage is not None and not harm(bandage)
    return Plan(heart, bandage, safe, 0 if heart is None else 1 if safe else AT_ONCE)


def sharp_plan(view: View) -> Plan:
    """Spend the bandages that the team will miss least, and leave the heart to whoever needs it most."""
    hearts, bandages = _hearts_and_bandages(view)
    held = Counter(card.rank for card in bandages)
    supply = Counter(card.rank for card in view.unplayed if card.suit is not Suit.HEARTS)
    awaited = {rank for rank in held if _awaited(view, rank)}
    spare = {rank for rank in awaited if supply[rank] > view.rules.bandages_to_close}

    def harm(card: Card) -> tuple[int, ...]:
        if card.rank not in awaited:
            return (0,)
        # The more of a rank one holds, the less likely that someone else wastes it in the same turn.
        # After that, everyone starting from the same suit keeps them apart.
        mine_to_open = Card(card.rank, Suit.HEARTS) in hearts
        return 1, card.rank not in spare, -held[card.rank], mine_to_open, card.suit or 0

    def relief(card: Card) -> tuple[int, ...]:
        # Opening a wound that can spare no bandage frees the cards that others are stuck with.
        return _awaited(view, card.rank), len(view.wounds[card.rank].wasted), -held[card.rank]

    heart = max(hearts, key=relief, default=None)
    safe = sum(card.rank not in awaited for card in bandages)
    urge = _urge(view, heart, cover=safe + len(spare) / 2 - len(hearts)) if heart else 0
    return Plan(heart, min(bandages, key=harm, default=None), safe > 0, urge)


def _urge(view: View, heart: Card, cover: float) -> int:
    """`cover` is how many harmless bandages the hand has beyond its hearts."""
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
