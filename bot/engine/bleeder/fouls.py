"""How a move can break Bleeder's rules."""

from enum import Enum, auto


class BleederFoul(Enum):
    """`bot.show.bleeder.fouls` has the sentence for each."""

    ALREADY_LOCKED_IN = auto()
    ALREADY_SAID = auto()
    TOO_MANY_SIGNALS = auto()
    RESULT_NOT_CERTAIN = auto()
    ALREADY_VOTED_TO_FINISH = auto()
    SILENT_TURN = auto()
