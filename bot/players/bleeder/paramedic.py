"""A turn at the table: say what kind of card is coming, listen, then play as promised."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from bot.engine.bleeder.moves import HEART_INTENTS, Finish, Intent, Move, Play, Signal
from bot.engine.bleeder.view import Event, View
from bot.engine.contract import Company
from bot.engine.dice import Dice
from bot.players.bleeder.triage import Plan, neglect

SEATS = frozenset(range(4))
MOST_SIGNALS = 4
"""A turn. It is below the rules' limit, and stops computers flooding a table that keeps changing its mind."""


def play_at_random(view: View, events: Sequence[Event], company: Company, dice: Dice) -> Move | None:
    assert view.seat is not None
    if _agrees_to_finish(view, company):
        return Finish(view.seat)
    if view.prognosis.won is not None and company.people - view.locked - {view.seat}:
        return None  # Once locked in it would not be asked again, and could not second a vote to finish.
    return Play(view.seat, dice.choice(view.hand))


class Paramedic(Struct, frozen=True):
    triage: Callable[[View], Plan]
    mute: bool = False
    """Whether it plays every turn as a silent one. The lab uses that to measure what talk is worth."""

    def __call__(self, view: View, events: Sequence[Event], company: Company, dice: Dice) -> Move | None:
        seat = view.seat
        assert seat is not None
        if _agrees_to_finish(view, company):
            return Finish(seat)

        plan = neglect(view) if view.rules.as_printed else self.triage(view)
        people, intents = company.people - {seat}, view.intents
        if self.mute or view.silent:
            card = plan.heart if plan.bandage is None or (plan.urge and seat in view.rota) else plan.bandage
            assert card
            return None if people - view.locked else Play(seat, card)

        yet_to_speak = SEATS - people - view.locked - {*intents, seat}
        signals_left = MOST_SIGNALS - sum(signal.seat == seat for signal in view.signals)
        room = _room(view, seat, yet_to_speak) > 0
        # Whoever has merely promised a heart, and not locked it in, can still make way for one that is pressing.
        may_yield = {other for other in intents if intents[other] is Intent.HEART and other not in view.locked}
        presses = (
            plan.pressing and intents.get(seat) is not Intent.HEART and _room(view, seat, yet_to_speak | may_yield) > 0
        )
        # A heart is only offered while there is a signal left over to withdraw it with.
        offer = signals_left > 1 and plan.urge > len(yet_to_speak)
        keep = intents.get(seat) in HEART_INTENTS

        if plan.heart and (((room or presses) and (offer or keep)) or plan.bandage is None):
            intent, card = intents[seat] if keep else Intent.PRESSING if presses else Intent.HEART, plan.heart
        else:
            assert plan.bandage
            intent, card = Intent.BANDAGE if plan.safe else Intent.NOTHING_SAFE, plan.bandage
            if room and plan.urge and any(other > seat for other in yet_to_speak):
                return None  # Whoever needs the heart more gets the chance to say so first.

        if intent is not intents.get(seat) and signals_left > 0:
            return Signal(seat, intent)
        awaits_room = card is plan.heart and presses and not room
        return None if awaits_room or yet_to_speak or people - view.locked else Play(seat, card)


def _room(view: View, me: int, left_out: frozenset[int]) -> int:
    """How many more hearts this turn can take, not counting this seat's own or those of the seats left out."""
    intents = view.intents
    others = SEATS - left_out - {me}
    hearts = others & view.hearts_planned
    # Someone who said "either" and locked in may have played a heart.
    undecided = {seat for seat in view.locked if intents.get(seat) is Intent.EITHER}
    unclear = others - (intents.keys() - undecided)
    room = view.rules.safe_hearts - len(hearts) - len(unclear)
    # Silence cannot hold up the first heart, or a quiet table would never open a wound.
    return room if hearts else max(room, 1)


def _agrees_to_finish(view: View, company: Company) -> bool:
    """Computers second a vote that most of the people have joined, and never start one."""
    people = company.people | company.late
    return view.seat not in view.finishers | company.late and 2 * len(view.finishers & people) > len(people)
