"""The sentence for each way of breaking Bleeder's rules."""

from enum import Enum

from bot.engine.bleeder.moves import BleederFoul
from bot.show.language import N_

FOULS: dict[Enum, str] = {
    BleederFoul.ALREADY_LOCKED_IN: N_("You have locked in this turn, and a card once laid cannot be changed."),
    BleederFoul.ALREADY_SAID: N_("You have already said that."),
    BleederFoul.TOO_MANY_SIGNALS: N_("That is enough signals for one turn. Say the rest in the chat."),
    BleederFoul.RESULT_NOT_CERTAIN: N_("The result is not certain yet, so play on."),
    BleederFoul.ALREADY_VOTED_TO_FINISH: N_("You have already voted to finish."),
    BleederFoul.SILENT_TURN: N_("This patient allows no signals on this turn."),
}
