"""A turn at the table: say what kind of card is coming, listen, then play as promised."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from bot.engine.bleeder.moves import Finish, Intent, Move, Play, Signal
from bot.engine.bleeder.view import Event, View
from bot.engine.contract import Company
from bot.engine.dice import Dice
from bot.players.bleeder.triage import Plan

MOST_SIGNALS = 4
"""In one turn. It is within the rules' limit, and keeps a dithering table readable."""


def play_at_random(view: View, events: Sequence[Event], company: Company, dice: Dice) -> Move:
    assert view.seat is not None
    if _agrees_to_finish(view, company):
        return Finish(view.seat)
    return Play(view.seat, dice.choice(view.hand))


class Paramedic(Struct, frozen=True):
    plan: Callable[[View], Plan]

    def __call__(self, view: View, events: Sequence[Event], company: Company, dice: Dice) -> Move | None:
        seat = view.seat
        assert seat is not None
        if _agrees_to_finish(view, company):
            return Finish(seat)
        plan = self.plan(view)
        said = view.intents.get(seat)
        heart = plan.bandage is None or (plan.heart is not None and _room(view, company) > 0)
        intent = Intent.HEART if heart else Intent.BANDAGE if plan.safe else Intent.NOTHING_SAFE
        if intent is not said and sum(signal.seat == seat for signal in view.signals) < MOST_SIGNALS:
            return Signal(seat, intent)
        if company.people - view.locked:
            return None
        card = plan.heart if heart else plan.bandage
        assert card
        return Play(seat, card)


def _room(view: View, company: Company) -> int:
    claims = [s for s, intent in view.intents.items() if intent is Intent.HEART and s != view.seat]
    return view.rules.safe_hearts - len(claims)


def _agrees_to_finish(view: View, company: Company) -> bool:
    """Computers second a vote that half of the people have joined, and never start one."""
    votes = len(view.finishers & company.people)
    return view.seat not in view.finishers and votes > 0 and 2 * votes >= len(company.people)
