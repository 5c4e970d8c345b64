"""Moves that end the game without saying so. They are told from the public sizes alone."""

import math

from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker.bounds import Bounds
from bot.engine.anomie.joker.effects import Effects, Place, Take, Transfer, Zone
from bot.engine.anomie.layout import Spot


def runs_out_of_cards(effects: Effects, bounds: Bounds) -> bool:
    """Whether the move is sure to empty the deck and every hand, which ends the game early."""
    deck, hands = Spot(Zone.DECK), [Spot(Zone.HAND, seat) for seat in range(len(bounds.round))]
    at_most: dict[Spot, float] = dict(zip(hands, bounds.hand_sizes, strict=True)) | {deck: bounds.pile_sizes[Zone.DECK]}
    if not any(at_most.values()):
        return False

    def spots(place: Place) -> list[Spot]:
        if place.zone is Zone.HAND and place.who:
            return [hands[seat] for seat in bounds.seats(place.who)]
        return {Zone.DECK: [deck], Zone.ANYWHERE: [deck, *hands]}.get(place.zone, [])

    for transfers in (effect.transfers for effect in effects if isinstance(effect, fx.MoveCards)):
        for transfer in transfers:
            for spot in spots(transfer.cards.place):
                at_most[spot] = _most_left(at_most[spot], transfer)
        for to in (transfer.to for transfer in transfers if transfer.to.zone in (Zone.HAND, Zone.DECK)):
            at_most |= dict.fromkeys(spots(to) or hands, math.inf)
    return not any(at_most.values())


def _most_left(size: float, transfer: Transfer) -> float:
    cards = transfer.cards
    if transfer.copy or transfer.to.zone is Zone.BACK or cards.match != fx.ANY or cards.take is Take.HALF:
        return size
    if cards.take is Take.ALL:
        return 0
    return size if cards.place.zone is Zone.ANYWHERE else max(size - cards.count, 0)
