"""Which heart and which bandage a hand would best play."""

from msgspec import Struct

from bot.engine.bleeder.patient import Condition
from bot.engine.bleeder.view import View
from bot.engine.cards import Card, Suit


class Plan(Struct, frozen=True):
    heart: Card | None
    bandage: Card | None
    safe: bool


def casual_plan(view: View) -> Plan:
    def risk(card: Card) -> int:
        wound = view.wounds[card.rank]
        return 1 + len(wound.wasted) if wound.condition is Condition.UNOPENED else 0

    heart = next((card for card in view.hand if card.suit is Suit.HEARTS), None)
    bandage = min((card for card in view.hand if card.suit is not Suit.HEARTS), key=risk, default=None)
    return Plan(heart, bandage, bandage is not None and not risk(bandage))


sharp_plan = casual_plan
