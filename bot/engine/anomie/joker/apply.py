"""Carrying out every effect that moves no cards."""

from itertools import groupby

from msgspec.structs import replace

from bot.engine.anomie.events import Event, Proposal, Rolled, Shown
from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker.effects import Effect
from bot.engine.anomie.joker.select import Selector
from bot.engine.anomie.joker.tracking import tells_depth
from bot.engine.anomie.layout import EVERYONE
from bot.engine.anomie.scoring import Adjustment
from bot.engine.anomie.state import Decree, Laws, State
from bot.engine.anomie.turns import grant


def apply(state: State, effect: Effect, proposal: Proposal, selector: Selector) -> list[Event]:
    assert not isinstance(effect, fx.MoveCards), "Moving cards may wait for picks, so a Resolution does it."
    events: list[Event] = []
    match effect:
        case fx.Show():
            events = _show(state, effect, selector)
        case fx.Reverse():
            state.order.direction *= -1
        case fx.Skip() | fx.ExtraTurns():
            for seat in selector.seats(effect.who):
                grant(state.order.skips if isinstance(effect, fx.Skip) else state.order.extras, seat, effect.turns)
        case fx.ClosePile():
            for seat in selector.seats(effect.who):
                state.order.close(seat, effect.pile, effect.turns)
        case fx.EndGame():
            state.ended = True
            state.declared_winners = tuple(sorted(selector.seats(effect.winner))) if effect.winner else None
        case _:
            if isinstance(effect, fx.ScoreChange):
                state.adjustments += (_settle(effect, selector, events),)
            else:
                state.laws = _amended(state.laws, effect, selector)
            state.laws = replace(state.laws, decrees=(*state.laws.decrees, Decree(effect, proposal)))
    return events


def _show(state: State, effect: fx.Show, selector: Selector) -> list[Event]:
    audience = selector.seats(effect.to)
    public = effect.to is fx.Party.EACH
    seats = EVERYONE if public else sum(1 << seat for seat in audience)
    sightings: list[Event] = []
    for spot, group in groupby(selector.select(effect.cards), key=lambda slot: slot.spot):
        slots = list(group)
        if spot.seat is not None or tells_depth(effect.cards):
            for slot in slots:
                state.layout[spot][slot.depth] = slot.piece.seen_by(seats)
        cards = [slot.piece.card for slot in slots]
        shown = Shown(spot, tuple(sorted(cards) if spot.seat is not None else cards))
        state.glimpses += tuple((seat, shown) for seat in audience)
        sightings.append(shown)
    return sightings if public else []


def _settle(effect: fx.ScoreChange, selector: Selector, events: list[Event]) -> Adjustment:
    proposer, seats = selector.bounds.seat, selector.seats(effect.who)
    if isinstance(effect, fx.SwapScores):
        return Adjustment(effect, proposer, seats, selector.seats(effect.other))
    if not isinstance(effect, fx.Points):
        return Adjustment(effect, proposer, seats)
    rolls = [Rolled(selector.dice.below(effect.die) + 1, coin=False)] if effect.die else []
    rolls += [Rolled(selector.dice.choice((1, -1)), coin=True)] if effect.coin else []
    amount = effect.amount * (len(selector.select(effect.per)) if effect.per else 1)
    for roll in rolls:
        amount *= roll.value
    events += rolls
    return Adjustment(effect, proposer, seats, selector.seats(effect.payer) if effect.payer else (), amount)


def _amended(laws: Laws, effect: fx.CardValue | fx.Setting | fx.HouseRule, selector: Selector) -> Laws:
    seats = frozenset(selector.seats(getattr(effect, "who", fx.Party.EACH)))
    match effect:
        case fx.Worth() | fx.CountAs():
            values = ((*held, effect) if seat in seats else held for seat, held in enumerate(laws.values))
            return replace(laws, values=tuple(values))
        case fx.LowestWins():
            return replace(laws, lowest_wins=True)
        case fx.OpenHand():
            return replace(laws, open_hands=laws.open_hands | seats)
        case fx.Protect():
            return replace(laws, protected=laws.protected | seats)
        case fx.PowerOff():
            return replace(laws, powerless=laws.powerless | set(effect.ranks))
        case fx.HandSize():
            sizes = (effect.size if seat in seats else size for seat, size in enumerate(laws.hand_sizes))
            return replace(laws, hand_sizes=tuple(sizes))
        case fx.HouseRule():
            return laws
