"""Effects being carried out, which may have to wait for players to pick cards or a pile."""

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.anomie import powers
from bot.engine.anomie.events import Chose, Event, Fired, Moved, Played, Proposal, Tested
from bot.engine.anomie.fouls import JokerFoul, TurnFoul
from bot.engine.anomie.joker import conditions
from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker.apply import apply, apply_in_secret
from bot.engine.anomie.joker.effects import Effect, Effects, Party, Pile
from bot.engine.anomie.joker.parts import nested, players_in, with_actor, with_players
from bot.engine.anomie.joker.select import Selector, bounds_of
from bot.engine.anomie.joker.transfer import Parcel, carry_out, plan
from bot.engine.anomie.layout import Spot
from bot.engine.anomie.moves import Choose, Discard, Pick
from bot.engine.anomie.state import State
from bot.engine.anomie.turns import BOTH_PILES
from bot.engine.cards import KING, Card
from bot.engine.contract import Prompt, Wait
from bot.engine.dice import Dice
from bot.engine.errors import IllegalMoveError


class Offer(Struct, frozen=True):
    """Cards that a seat must pick from."""

    cards: tuple[Card, ...]
    wanted: int
    to: tuple[Spot, ...]


class Resolution(Struct):
    proposal: Proposal
    step: int = 0
    """The index of the effect being carried out."""
    parcels: tuple[Parcel, ...] | None = None
    picks_made: tuple[int, ...] = ()
    """The seat of each pick so far."""
    earlier_picks: int = 0
    """How many of those were for earlier effects. Each effect's picks get a clock of their own."""
    pile: Pile = Pile.OUT
    """This turn's pile, for a borrowed power."""
    fired_by: int | None = None
    """Whose card set them off, if these are a standing rule's effects."""
    queue: Effects | None = None
    """What is left of this step: at first its effect, then whatever a condition or a borrowed power comes to."""
    victims: tuple[int, ...] = ()
    """Those of a borrowed King who have yet to pick a pile. They do so in turn."""
    choices: tuple[Choose, ...] = ()
    """What is on offer while an effect waits for its chosen player."""
    chosen: int | None = None

    @property
    def done(self) -> bool:
        return self.step == len(self.proposal.effects)

    def pickers(self) -> list[int]:
        waiting = (parcel.picker for parcel in self.parcels or () if parcel.wanted)
        return sorted({picker for picker in waiting if picker is not None} | {move.seat for move in self.choices})

    def prompts(self, since: int) -> list[Prompt]:
        awaited, span = self.victims[:1] or self.pickers(), since + self.earlier_picks
        return [Prompt(seat, since + self.picks_made.count(seat), Wait.TURN, span) for seat in awaited]

    def legal_moves(self, seat: int | None) -> list[Pick | Choose | Discard]:
        if seat is None:
            return []
        if seat in self.victims[:1]:
            return [Discard(seat, pile) for pile in BOTH_PILES]
        picks = (Pick(seat, card) for card in dict.fromkeys(self.offered(seat)))
        return [*picks, *(move for move in self.choices if move.seat == seat)]

    def _parcel_of(self, seat: int | None) -> Parcel | None:
        return next((parcel for parcel in self.parcels or () if parcel.wanted and parcel.picker == seat), None)

    def offered(self, seat: int | None) -> tuple[Card, ...]:
        """Sorted, so as not to show the order that they lie in."""
        parcel = self._parcel_of(seat)
        return tuple(sorted(slot.piece.card for slot in parcel.offered)) if parcel else ()

    def offer(self, seat: int | None) -> Offer | None:
        parcel = self._parcel_of(seat)
        return Offer(self.offered(seat), parcel.wanted, parcel.to) if parcel else None

    def _pick(self, seat: int, card: Card) -> list[Event]:
        parcel = self._parcel_of(seat)
        if parcel is None:
            raise IllegalMoveError(JokerFoul.NOTHING_TO_PICK)
        slot = next((slot for slot in parcel.offered if slot.piece.card == card), None)
        if slot is None:
            raise IllegalMoveError(JokerFoul.NOT_ON_OFFER)
        offered = tuple(other for other in parcel.offered if other is not slot)
        fuller = replace(parcel, slots=(*parcel.slots, slot), wanted=parcel.wanted - 1, offered=offered)
        self.parcels = tuple(fuller if other is parcel else other for other in self.parcels or ())
        self.picks_made += (seat,)
        return []

    def answer(self, state: State, move: Pick | Choose | Discard, dice: Dice) -> list[Event]:
        if isinstance(move, Pick):
            return self._pick(move.seat, move.card)
        if move not in self.legal_moves(move.seat):
            raise IllegalMoveError(JokerFoul.NOT_ON_OFFER if isinstance(move, Choose) else TurnFoul.NOT_THE_VICTIM)
        self.picks_made += (move.seat,)
        self.earlier_picks = len(self.picks_made)
        if isinstance(move, Choose):
            self.choices, self.chosen = (), move.target
            return [Chose(move.seat, move.target)]
        self.victims = self.victims[1:]
        return [powers.replace_objective(state, move.seat, move.pile, dice)]

    def advance(self, state: State, dice: Dice) -> list[Event]:
        """Carry out effects in order, until all are done or someone must pick."""
        events: list[Event] = []
        while not (self.done or self.victims or self.pickers()):
            if self.queue is None:
                self.queue = self.proposal.effects[self.step : self.step + 1]
                # Both sides of a condition count, so that the total stays public.
                state.spend(sum(1 for _ in nested(self.queue, later=False)))
            elif Party.CHOSEN in players_in(self.queue[:1], later=False):
                self._fill_in_chosen(state, dice)
            elif self.queue:
                selector = Selector(state, self.proposal.seat, dice)
                effect, self.queue = selector.bind(self.queue[0]), self.queue[1:]
                events += self._carry_out(effect, selector) if effect else []
            else:
                self.step, self.queue = self.step + 1, None
        return events

    def _fill_in_chosen(self, state: State, dice: Dice) -> None:
        """Ask for that player, or use the answer. Once a game has used up its steps, chance chooses instead."""
        claim = self.proposal.claim
        seat = claim.subject if claim else self.proposal.seat if self.fired_by is None else self.fired_by
        others = state.order.round_from(seat)[:-1]
        if self.chosen is None and state.affords(1):
            self.choices = tuple(Choose(seat, other) for other in others)
        else:
            self.chosen = dice.choice(others) if self.chosen is None else self.chosen
            self.queue = with_players(self.queue or (), {Party.CHOSEN: (self.chosen,)}, but_inside=fx.Lasting)

    def _carry_out(self, effect: Effect, selector: Selector) -> list[Event]:
        state, rest = selector.state, self.queue or ()
        match effect:
            case fx.MoveCards():
                parcels = self.parcels = plan(effect, selector) if self.parcels is None else self.parcels
                if self.pickers():
                    self.queue = (effect, *rest)
                    return []
                self.parcels, self.earlier_picks = None, len(self.picks_made)
                return [Moved(effect, carry_out(effect, parcels, selector))]
            case fx.Borrow():
                targets = selector.seats(effect.target) if effect.target else ()
                if effect.power == KING:
                    self.victims = tuple(seat for seat in targets if seat in powers.targets(state, None, KING))
                else:
                    self.queue = (*powers.as_effects(effect.power, effect.pile or self.pile, targets), *rest)
                return []
            case fx.ForEach():
                unrolled = selector.bounds.unrolled(effect)
                if not state.affords(steps := sum(1 for _ in nested(unrolled, later=False))):
                    return []
                state.spend(steps)
                if len(effect.then) == 1 and isinstance(effect.then[0], fx.If):
                    return self._branch([test for test in unrolled if isinstance(test, fx.If)], selector)
                self.queue = (*unrolled, *rest)
                return []
            case fx.If():
                return self._branch([effect], selector)
        return apply(state, effect, self.proposal.behind(self.step), selector, fired=self.fired_by is not None)

    def _branch(self, tests: list[fx.If], selector: Selector) -> list[Event]:
        """All are answered before any is acted on, so "whoever leads loses 10" does not go on to the next leader."""
        events: list[Event] = []
        due: Effects = ()
        for test, holds in [(test, conditions.holds(test.condition, selector)) for test in tests]:
            if conditions.stays_secret(test):
                apply_in_secret(test, holds, self.proposal.behind(self.step), selector, fired=self.fired_by is not None)
            else:
                due += test.then if holds else test.otherwise
                events.append(Tested(self.proposal.seat, test, holds))
        self.queue = (*due, *(self.queue or ()))
        return events


class Firing(Struct):
    """The standing rules that one card has set off, carried out one after another."""

    lay: Played
    due: tuple[Proposal, ...]
    resolution: Resolution | None = None
    """Of the rule that waits for a player. None once all are done."""
    since: int = 0
    """The id of its first prompts."""

    def copy(self) -> "Firing":
        return replace(self, resolution=self.resolution and replace(self.resolution))

    def advance(self, state: State, index: int, dice: Dice) -> list[Event]:
        """Go on, in the game's move number `index`, until every rule is done or someone must pick."""
        events: list[Event] = []
        while True:
            if self.resolution:
                events += self.resolution.advance(state, dice)
                if not self.resolution.done:
                    return events
            if state.ended or not self.due:
                self.resolution = None
                return events
            rule, self.due = self.due[0], self.due[1:]
            proposal = replace(rule, effects=with_actor(rule.effects, bounds_of(state, self.lay.seat).seats))
            self.resolution, self.since = Resolution(proposal, pile=self.lay.pile, fired_by=self.lay.seat), index + 1
            events.append(Fired(self.lay.seat, self.lay.card, proposal))
