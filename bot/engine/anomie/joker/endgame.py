"""Moves that end the game without saying so. They are told from the public sizes alone."""

from collections.abc import Iterator

from msgspec import Struct

from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker.bounds import Bounds
from bot.engine.anomie.joker.effects import Effect, Effects, Place, Take, Transfer, Zone
from bot.engine.anomie.joker.parts import inner
from bot.engine.anomie.layout import Spot
from bot.engine.cards import PACK, Card


class Stock(Struct, frozen=True):
    """The most that the deck or a hand can hold. A stray joker is not enough to keep a game going."""

    size: int
    kinds: frozenset[Card] = frozenset(PACK)

    def __bool__(self) -> bool:
        return bool(self.size and self.kinds)

    def after(self, transfer: Transfer) -> "Stock":
        cards, match = transfer.cards, transfer.cards.match
        if transfer.copy or transfer.to.zone is Zone.BACK or match.like or cards.take is Take.HALF:
            return self
        if cards.take is Take.ALL:
            return Stock(self.size, frozenset(card for card in self.kinds if not match.admits(card, face_down=False)))
        counted_here = match == fx.ANY and cards.place.zone is not Zone.ANYWHERE
        left = min(self.size, cards.count) if cards.rest else max(self.size - cards.count, 0)
        return Stock(left, self.kinds) if counted_here else self


def runs_out_of_cards(effects: Effects, bounds: Bounds) -> bool:
    """Whether the move, as its conditions fall or its rules fire, is sure to leave no card to play."""
    courses = {effects, *(tuple(_course(effects, holds, bounds)) for holds in (True, False))}
    return any(_runs_out(course, bounds) for course in courses)


def _course(effects: Effects, holds: bool, bounds: Bounds) -> Iterator[Effect]:
    """What happens if every rule fires, every dare is won and every condition has this answer."""
    for effect in effects:
        yield effect
        chosen = (effect.then if holds else effect.otherwise) if isinstance(effect, fx.If) else inner(effect)
        yield from _course(bounds.unrolled(effect) if isinstance(effect, fx.ForEach) else chosen, holds, bounds)


def _runs_out(effects: Effects, bounds: Bounds) -> bool:
    deck, hands = Spot(Zone.DECK), [Spot(Zone.HAND, seat) for seat in range(len(bounds.round))]
    stocks = dict(zip([deck, *hands], map(Stock, (bounds.pile_sizes[Zone.DECK], *bounds.hand_sizes)), strict=True))
    if not any(stocks.values()):
        return False

    def spots(place: Place) -> list[Spot]:
        if place.zone is Zone.HAND and place.who:
            return [hands[seat] for seat in bounds.seats(place.who)]
        return {Zone.DECK: [deck], Zone.ANYWHERE: [deck, *hands]}.get(place.zone, [])

    in_play = bounds.cards_in_play
    for transfers in (effect.transfers for effect in effects if isinstance(effect, fx.MoveCards)):
        for transfer in transfers:
            stocks |= {spot: stocks[spot].after(transfer) for spot in spots(transfer.cards.place)}
        for transfer in transfers:
            if transfer.to.zone in (Zone.HAND, Zone.DECK):
                if transfer.copy or transfer.cards.place.zone in (Zone.NEW, Zone.GONE):
                    in_play = fx.MAX_CARDS
                stocks |= dict.fromkeys(spots(transfer.to) or hands, Stock(in_play))
    leaving = (seat for effect in effects if isinstance(effect, fx.SitOut) for seat in bounds.seats(effect.who))
    out = list(dict.fromkeys([*bounds.sitting_out, *leaving]))[: len(hands) - 1]
    return not any(stock for spot, stock in stocks.items() if spot.seat not in out)
