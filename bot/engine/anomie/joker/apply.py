"""Carrying out every effect that moves no cards."""

from itertools import groupby
from typing import assert_never

from msgspec.structs import replace

from bot.engine.anomie.events import Event, Proposal, Rolled, ScoresShown, Shown
from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker.conditions import holds
from bot.engine.anomie.joker.effects import Effect
from bot.engine.anomie.joker.select import Selector
from bot.engine.anomie.joker.standing import enact, repeal
from bot.engine.anomie.joker.tracking import tells_depth
from bot.engine.anomie.layout import EVERYONE
from bot.engine.anomie.scoring import Adjustment
from bot.engine.anomie.state import Decree, Laws, State
from bot.engine.anomie.turns import TurnOrder, grant
from bot.engine.cards import JOKER, PACK


def apply(state: State, effect: Effect, proposal: Proposal, selector: Selector, fired: bool = False) -> list[Event]:
    """`fired` is whether a standing rule does this. That rule is on show already, so its points leave no decree."""
    # These may wait for players, so a Resolution does them.
    assert not isinstance(effect, fx.MoveCards | fx.Borrow | fx.ForEach | fx.If)
    events: list[Event] = []
    if isinstance(effect, fx.Show):
        events = _show(state, effect, selector)
    elif isinstance(effect, fx.ShowScores):
        shown = ScoresShown(state.totals())
        state.standings = {**state.standings, **dict.fromkeys(selector.seats(effect.to), shown)}
        events = [shown] if effect.to is fx.Party.EACH else []
    elif isinstance(effect, fx.TurnChange):
        _reorder(state.order, effect, selector)
    elif isinstance(effect, fx.Lasting):
        enact(state, effect, proposal, selector.seats(effect.who))
    elif isinstance(effect, fx.Repeal):
        repeal(state, effect)
    elif isinstance(effect, fx.EndGame):
        state.ended = True
        state.declared_winners = tuple(sorted(selector.seats(effect.winner))) if effect.winner else None
    elif isinstance(effect, fx.ScoreChange):
        _adjust(state, effect, selector, events)
        if not fired:
            _decree(state, effect, proposal)
    elif not isinstance(effect, fx.CardValue) or selector.bounds.values_changed < fx.MAX_VALUES:
        before, state.laws = state.laws, _amended(state.laws, effect, selector)
        if not fired or state.laws != before:
            _decree(state, effect, proposal)
    return events


def apply_in_secret(test: fx.If, answer: bool, proposal: Proposal, selector: Selector, fired: bool) -> None:
    """The decree shows the question, and only the final scores show the answer."""
    for held in test.then if answer else test.otherwise:
        _adjust(selector.state, selector.bind(held), selector, [])
    if not fired:
        _decree(selector.state, test, proposal)


def _decree(state: State, effect: Effect, proposal: Proposal) -> None:
    state.laws = replace(state.laws, decrees=(*state.laws.decrees, Decree(effect, proposal)))


def _adjust(state: State, effect: Effect | None, selector: Selector, events: list[Event]) -> None:
    """Change final scores, outright or under conditions that stay secret."""
    if isinstance(effect, fx.If):
        for held in effect.then if holds(effect.condition, selector) else effect.otherwise:
            _adjust(state, selector.bind(held), selector, events)
    elif isinstance(effect, fx.ScoreChange):
        made = (*state.adjustments, _settle(effect, selector, events))
        # Floors and ceilings come after all the others.
        state.adjustments = tuple(sorted(made, key=lambda each: isinstance(each.effect, fx.LimitScore)))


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
    seats = selector.seats(effect.who)
    if isinstance(effect, fx.SwapScores | fx.CopyScore):
        return Adjustment(effect, seats, selector.seats(effect.other))
    if not isinstance(effect, fx.Points):
        return Adjustment(effect, seats)
    rolls = [Rolled(selector.dice.below(effect.die) + 1, coin=False)] if effect.die else []
    rolls += [Rolled(selector.dice.choice((1, -1)), coin=True)] if effect.coin else []
    amount = effect.amount * (len(selector.select(effect.per)) if effect.per else 1)
    for roll in rolls:
        amount *= roll.value
    events += rolls
    return Adjustment(effect, seats, selector.seats(effect.payer) if effect.payer else (), amount)


def _reorder(order: TurnOrder, effect: fx.TurnChange, selector: Selector) -> None:
    match effect:
        case fx.Reverse():
            order.direction *= -1
        case fx.Skip() | fx.ExtraTurns():
            for seat in selector.seats(effect.who):
                grant(order.skips if isinstance(effect, fx.Skip) else order.extras, seat, effect.turns)
        case fx.ClosePile():
            for seat in selector.seats(effect.who):
                order.close(seat, effect.pile, effect.turns)
        case fx.SwapSeats():
            order.swap(selector.seats(effect.who)[0], selector.seats(effect.other)[0])
        case fx.SitOut():
            for seat in selector.seats(effect.who):
                order.sit_out(seat)
        case _:
            assert_never(effect)


def _amended(laws: Laws, effect: fx.CardValue | fx.Setting | fx.HouseRule, selector: Selector) -> Laws:
    seats = frozenset(selector.seats(getattr(effect, "who", fx.Party.EACH)))
    match effect:
        case fx.Worth() | fx.CountAs():
            values = ((*held, effect) if seat in seats else held for seat, held in enumerate(laws.values))
            return replace(laws, values=tuple(values), values_changed=laws.values_changed + 1)
        case fx.LowestWins():
            return replace(laws, lowest_wins=True)
        case fx.OpenHand():
            return replace(laws, open_hands=laws.open_hands | seats)
        case fx.Protect():
            return replace(laws, protected=laws.protected | seats)
        case fx.PowerOff():
            powers = {card: power for card, power in laws.powers.items() if card.rank not in effect.ranks}
            return replace(laws, powerless=laws.powerless | set(effect.ranks), powers=powers)
        case fx.Empower():
            cards = (card for card in (*PACK, JOKER) if effect.match.admits(card, face_down=False))
            return replace(laws, powers={**laws.powers, **dict.fromkeys(cards, effect.power)})
        case fx.HandSize():
            sizes = (effect.size if seat in seats else size for seat, size in enumerate(laws.hand_sizes))
            return replace(laws, hand_sizes=tuple(sizes))
        case fx.HouseRule():
            return laws
