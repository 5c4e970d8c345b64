"""The words that wrap a move: the trigger of a rule, a delay, a condition, or the task of a dare.

A frame explains only its own words. The move inside it is read like any other.
"""

from bot.reader.fits import Fit, best
from bot.reader.frames.conditions import colours, conditions, fallbacks, tosses
from bot.reader.frames.dares import dares
from bot.reader.frames.frame import Frame
from bot.reader.frames.rules import delays, triggers
from bot.reader.slots.slots import Slots


def frames(slots: Slots) -> list[Fit[Frame]]:
    found = [*tosses(slots), *colours(slots), *fallbacks(slots), *conditions(slots), *triggers(slots)]
    return [*found, *best(delays(slots), 2), *dares(slots)]
