"""A Joker's plain words to effects. It sees no cards, and would rather read nothing than read wrongly."""

from bot.engine.anomie.joker.effects import MAX_TEXT
from bot.reader.reading import Doubt, Reading, Seating

__all__ = ["Doubt", "Reading", "Seating", "read"]


def read(text: str, table: Seating) -> Reading:
    return Reading(doubt=Doubt.TOO_LONG if len(text) > MAX_TEXT else Doubt.NOT_UNDERSTOOD)
