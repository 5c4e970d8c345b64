"""The sentence for each way of breaking Bleeder's rules."""

from enum import Enum

from bot.engine.bleeder.fouls import BleederFoul

FOULS: dict[Enum, str] = {
    BleederFoul.ALREADY_LOCKED_IN: "You have locked in this turn, and a card once laid cannot be changed.",
    BleederFoul.ALREADY_SAID: "You have already said that.",
    BleederFoul.TOO_MANY_SIGNALS: "That is enough signals for one turn. Say the rest in the chat.",
    BleederFoul.RESULT_NOT_CERTAIN: "The result is not certain yet, so play on.",
    BleederFoul.ALREADY_VOTED_TO_FINISH: "You have already voted to finish.",
}
