"""Bleeder's moves and their notation."""

from enum import Enum, StrEnum, auto

from msgspec import Struct

from bot.engine.cards import Card, parse_card
from bot.engine.errors import MalformedError


class BleederFoul(Enum):
    """How a move can break the rules. `bot.show.bleeder.rules` has the sentence for each."""

    ALREADY_LOCKED_IN = auto()
    ALREADY_SAID = auto()
    TOO_MANY_SIGNALS = auto()
    RESULT_NOT_CERTAIN = auto()
    ALREADY_VOTED_TO_FINISH = auto()
    SILENT_TURN = auto()


class Intent(StrEnum):
    """What a player may say of the card that they mean to play. None names a card."""

    HEART = "heart"
    BANDAGE = "bandage"
    EITHER = "either"
    """A heart or a safe bandage, whichever the team needs."""
    NOTHING_SAFE = "nothing_safe"
    PRESSING = "pressing"
    """A heart that cannot wait, for which the others should make room."""


HEART_INTENTS = (Intent.HEART, Intent.PRESSING)
MAX_SIGNALS = 6
"""For each seat in each turn, so that talk cannot fill the log."""


class Play(Struct, frozen=True, gc=False):
    seat: int
    card: Card

    def __str__(self) -> str:
        return f"{self.seat} play {self.card}"


class Signal(Struct, frozen=True):
    seat: int
    intent: Intent

    def __str__(self) -> str:
        return f"{self.seat} signal {self.intent}"


class Finish(Struct, frozen=True):
    """A vote to skip to the ending once the result is certain."""

    seat: int

    def __str__(self) -> str:
        return f"{self.seat} finish"


Move = Play | Signal | Finish


def parse_move(text: str) -> Move:
    seat, *words = text.lower().split() or [""]
    match words if seat.isdecimal() and len(seat) < 3 else []:
        case ["play", card]:
            return Play(int(seat), parse_card(card))
        case ["signal", intent] if intent in tuple(Intent):
            return Signal(int(seat), Intent(intent))
        case ["finish"]:
            return Finish(int(seat))
    raise MalformedError("That is not a Bleeder move; one looks like '2 play 7H'.")
