"""An allowed proposal being carried out, which may have to wait for players to pick cards."""

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.anomie.events import Event, Moved, Proposal
from bot.engine.anomie.fouls import JokerFoul
from bot.engine.anomie.joker.apply import apply
from bot.engine.anomie.joker.effects import MoveCards
from bot.engine.anomie.joker.select import Selector
from bot.engine.anomie.joker.transfer import Parcel, carry_out, plan
from bot.engine.anomie.state import State
from bot.engine.cards import Card
from bot.engine.dice import Dice
from bot.engine.errors import IllegalMoveError


class Resolution(Struct):
    proposal: Proposal
    step: int = 0
    """The index of the effect being carried out."""
    parcels: tuple[Parcel, ...] | None = None
    picks_made: tuple[int, ...] = ()
    """The seat of each pick so far."""
    earlier_picks: int = 0
    """How many of those were for earlier effects. Each effect's picks get a clock of their own."""

    @property
    def done(self) -> bool:
        return self.step == len(self.proposal.effects)

    def pickers(self) -> list[int]:
        waiting = (parcel.picker for parcel in self.parcels or () if parcel.wanted)
        return sorted({picker for picker in waiting if picker is not None})

    def parcel_of(self, seat: int | None) -> Parcel | None:
        return next((parcel for parcel in self.parcels or () if parcel.wanted and parcel.picker == seat), None)

    def offered(self, seat: int | None) -> tuple[Card, ...]:
        """Sorted, so as not to show the order that they lie in."""
        parcel = self.parcel_of(seat)
        return tuple(sorted(slot.piece.card for slot in parcel.offered)) if parcel else ()

    def pick(self, seat: int, card: Card) -> None:
        parcel = self.parcel_of(seat)
        if parcel is None:
            raise IllegalMoveError(JokerFoul.NOTHING_TO_PICK)
        slot = next((slot for slot in parcel.offered if slot.piece.card == card), None)
        if slot is None:
            raise IllegalMoveError(JokerFoul.NOT_ON_OFFER)
        offered = tuple(other for other in parcel.offered if other is not slot)
        fuller = replace(parcel, slots=(*parcel.slots, slot), wanted=parcel.wanted - 1, offered=offered)
        self.parcels = tuple(fuller if other is parcel else other for other in self.parcels or ())
        self.picks_made += (seat,)

    def advance(self, state: State, dice: Dice) -> list[Event]:
        """Carry out effects in order, until all are done or someone must pick."""
        events: list[Event] = []
        while not self.done:
            effect = self.proposal.effects[self.step]
            selector = Selector(state, self.proposal.seat, dice)
            if isinstance(effect, MoveCards):
                if self.parcels is None:
                    self.parcels = plan(effect, selector)
                if self.pickers():
                    break
                events.append(Moved(effect, carry_out(effect, self.parcels, selector)))
            else:
                events += apply(state, effect, self.proposal.behind(self.step), selector)
            self.step, self.parcels, self.earlier_picks = self.step + 1, None, len(self.picks_made)
        return events
