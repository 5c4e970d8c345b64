"""From descriptions to the players and cards that they mean. This runs only after the vote."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from bot.engine.anomie.events import Played
from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker.bounds import Bounds
from bot.engine.anomie.joker.effects import Cards, Effect, Match, Party, Pile, Place, Take, Who, Zone
from bot.engine.anomie.joker.parts import names_actor, parts, rewritten, with_actor
from bot.engine.anomie.layout import Piece, Spot, full_deck
from bot.engine.anomie.scoring import trait
from bot.engine.anomie.state import State
from bot.engine.cards import ACE, JOKER, KING
from bot.engine.dice import Dice

_PILES = [Spot(Zone.IN), Spot(Zone.OUT)]


class Slot(NamedTuple):
    spot: Spot
    depth: int
    piece: Piece


def bounds_of(state: State, seat: int) -> Bounds:
    layout = state.layout
    return Bounds(
        state.rules,
        seat,
        state.order.round_from(seat),
        tuple(map(len, layout.hands)),
        # The Joker itself is held aside.
        cards_in_play=len(list(layout.in_play())) + 1,
        protected=state.laws.protected,
        values_changed=state.laws.values_changed,
        pile_sizes={zone: len(layout[Spot(zone)]) for zone in (Zone.IN, Zone.OUT, Zone.DECK)},
        version=state.version,
        in_force=tuple(rule.effect for rule in state.laws.standing),
        sitting_out=state.order.out,
        may_make=fx.MAX_MADE - len(layout.made) if state.limited else fx.MAX_MADE,
        overworked=not (state.limited or state.affords(0)),
    )


class Selector:
    """Resolves the descriptions in one effect of one seat's Joker."""

    def __init__(self, state: State, seat: int, dice: Dice) -> None:
        self.state = state
        self.dice = dice
        self.bounds = bounds_of(state, seat)

    def bind(self, effect: Effect) -> Effect | None:
        """With the last card laid and its player filled in. None if the effect needs them and there are none."""
        if names_actor(effect):
            if (lay := self.last_laid()) is None:
                return None
            (effect,) = with_actor((effect,), bounds_of(self.state, lay.seat).seats)
        places = {part for part in parts(effect) if isinstance(part, Place) and part.zone is Zone.LAID}
        # A condition asks about that card wherever it now is.
        if not places or isinstance(effect, fx.If):
            return effect
        found = {Cards(place): self._where(lay) for place in places if (lay := self.last_laid(place.who))}
        if len(found) < len(places):
            return None

        def locate(part: fx.Data) -> fx.Data:
            if isinstance(part, fx.Transfer) and part.cards in found:
                # There is one such card, however many places it is sent to.
                return replace(part, cards=found[part.cards], apiece=False)
            return found.get(part, part) if isinstance(part, Cards) else part

        return rewritten(effect, locate, lambda part: not isinstance(part, fx.Transfer))

    def last_laid(self, who: Who | None = None) -> Played | None:
        seats = self.seats(who or Party.EACH)
        return next((lay for lay in self.state.laid if lay.seat in seats), None)

    def sieve(self, match: Match) -> Callable[[Piece], bool]:
        if (like := match.like) is None:
            return lambda piece: match.admits(piece.card, piece.face_down)
        held = (piece for seat in self.seats(match.whose) for piece in self.state.layout.objectives[seat])
        traits = {trait(piece.card, like) for piece in held}
        return lambda piece: match.admits(piece.card, piece.face_down) and trait(piece.card, like) in traits

    def seats(self, who: Who, owner: int | None = None) -> tuple[int, ...]:
        if who in fx.BY_SCORE:
            totals = self.state.totals()
            mark = max(totals) if who is Party.MOST_POINTS else min(totals)
            return tuple(seat for seat in self.bounds.round if totals[seat] == mark)
        if who in fx.BY_OWNER and owner is not None:
            steps = 0 if who is Party.OWNER else 1 if who is Party.OWNERS_LEFT else -1
            return (self.state.order.left_of(owner, steps),)
        return self.bounds.seats(who)

    def spots(self, place: Place, owner: int | None = None) -> list[Spot]:
        piles = self.state.layout.piles
        match place.zone:
            case _ if place.who is not None:
                return [Spot(place.zone, seat) for seat in self.seats(place.who, owner)]
            case Zone.PILES:
                return _PILES
            case Zone.ANYWHERE:
                return [*_PILES, Spot(Zone.DECK), *(Spot(Zone.HAND, seat) for seat in self.bounds.round)]
            case Zone.BIGGER_PILE | Zone.SMALLER_PILE:
                lead = len(piles[Pile.IN]) - len(piles[Pile.OUT])
                return [_PILES[(lead > 0) != (place.zone is Zone.BIGGER_PILE)]] if lead else []
        return [Spot(place.zone)]

    def candidates(self, cards: Cards, jokers: bool = True) -> list[list[Slot]]:
        """The matching cards, in a group for each place that gives its own share."""
        passes = self.sieve(cards.match)
        groups = [
            [
                Slot(spot, depth, piece)
                for depth, piece in enumerate(self._pieces(spot))
                if passes(piece) and (jokers or piece.card != JOKER)
            ]
            for spot in self.spots(cards.place)
        ]
        return [[slot for group in groups for slot in group]] if cards.place.zone is Zone.ANYWHERE else groups

    def take(self, group: list[Slot], take: Take, count: int, rest: bool = False) -> list[Slot]:
        """Choose among candidates, keeping their order. Picked cards are chosen by a player instead."""
        if rest:
            spared = set(self.take(group, take, count))
            return [slot for slot in group if slot not in spared]
        match take:
            case Take.TOP:
                return group[:count]
            case Take.BOTTOM:
                return group[-count:]
            case Take.RANDOM | Take.HALF:
                chosen = self.dice.shuffled(group)[: count if take is Take.RANDOM else len(group) // 2]
            case Take.HIGHEST | Take.LOWEST:
                ranked = [slot for slot in group if slot.piece.card != JOKER]
                chosen = sorted(ranked, key=_ace_high, reverse=take is Take.HIGHEST)[:count]
            case _:
                return group
        kept = set(chosen)
        return [slot for slot in group if slot in kept]

    def select(self, cards: Cards) -> list[Slot]:
        groups = self.candidates(cards)
        return [slot for group in groups for slot in self.take(group, cards.take, cards.count, cards.rest)]

    def _where(self, lay: Played) -> Cards:
        """A card that was laid, described by what everyone knows of it."""
        pile, card = self.state.layout.piles[lay.pile], lay.card
        exact = Match((card.suit,) if card.suit else (), (card.rank,), fx.Face.UP)
        return Cards(Place(Zone(lay.pile)), Take.TOP, match=fx.ANY if pile and pile[0].shown == card else exact)

    def _pieces(self, spot: Spot) -> list[Piece]:
        if spot.zone is Zone.NEW:
            return [Piece(card) for card in self.dice.shuffled(full_deck(1))]
        return self.state.layout[spot]


def _ace_high(slot: Slot) -> int:
    return KING + 1 if slot.piece.card.rank == ACE else slot.piece.card.rank
