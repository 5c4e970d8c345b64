"""A Joker's plain words to effects. It sees no cards, and would rather read nothing than read wrongly."""

from bot.engine.anomie.joker.effects import MAX_TEXT
from bot.reader.mood import with_moods
from bot.reader.neighbours import settled
from bot.reader.reading import Doubt, Reading, Seating, UnreadableError
from bot.reader.segmenter import Segmenter
from bot.reader.words import words_of

__all__ = ["Doubt", "Reading", "Seating", "read"]


def read(text: str, table: Seating) -> Reading:
    """It keeps no state between calls, so any thread may call it."""
    if len(text) > MAX_TEXT:
        return Reading(doubt=Doubt.TOO_LONG)
    try:
        return Reading(Segmenter(settled(with_moods(words_of(text, table))), table).effects())
    except UnreadableError as error:
        return Reading(doubt=error.doubt)
