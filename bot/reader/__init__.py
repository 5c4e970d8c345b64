"""A Joker's plain words to effects. It sees no cards.

`read` would rather read nothing than read wrongly. Where it reads nothing, `suggest` offers guesses.
Neither keeps any state that changes its answers, so any thread may call them.
"""

from bot.engine.anomie.joker.bounds import Bounds
from bot.engine.anomie.joker.check import check_effects
from bot.engine.anomie.joker.effects import MAX_TEXT, Effects, Party
from bot.engine.errors import IllegalMoveError
from bot.reader.forms import read_forms
from bot.reader.language import language_of
from bot.reader.lexicon import ENGLISH, LANGUAGES
from bot.reader.parts import Parts
from bot.reader.reading import Doubt, Reading, Seating, UnreadableError
from bot.reader.suggesting import Suggestions, ranked
from bot.reader.walk import players_in

__all__ = [
    "LANGUAGES",
    "Doubt",
    "Reading",
    "Seating",
    "Suggestions",
    "is_allowed",
    "read",
    "read_rule",
    "suggest",
    "suggest_rule",
]
_NAMELESS = ("",) * 4


def read(text: str, table: Seating) -> Reading:
    if len(text) > MAX_TEXT:
        return Reading(doubt=Doubt.TOO_LONG)
    if language_of(text, table) != ENGLISH:
        return Reading(doubt=Doubt.NOT_UNDERSTOOD)
    try:
        return Reading(read_forms(text, table) or Parts(table).moves(text))
    except UnreadableError as error:
        return Reading(doubt=error.doubt)


def suggest(text: str, table: Seating, bounds: Bounds) -> Suggestions:
    """Guesses that the engine would accept."""
    return ranked(text, table, lambda effects: is_allowed(effects, bounds))


def is_allowed(effects: Effects, bounds: Bounds) -> bool:
    try:
        check_effects(effects, bounds)
    except IllegalMoveError:
        return False
    return True


def read_rule(text: str, language: str = ENGLISH, names: tuple[str, ...] = ()) -> Reading:
    """A house rule, which belongs to nobody. The `names` in the lobby only serve to explain a refusal."""
    reading = read(text, Seating(_NAMELESS, 0, language=language))
    if not reading.effects and names and read(text, Seating((*_NAMELESS, *names), 0, language=language)).effects:
        return Reading(doubt=Doubt.PERSONAL)
    return reading if _is_impersonal(reading.effects) else Reading(doubt=Doubt.PERSONAL)


def suggest_rule(text: str, language: str = ENGLISH) -> tuple[Effects, ...]:
    return ranked(text, Seating(_NAMELESS, 0, language=language), _is_impersonal).best


def _is_impersonal(effects: Effects) -> bool:
    personal = (Party.ME, Party.LEFT, Party.RIGHT, Party.OTHERS)
    return not any(isinstance(who, tuple) or who in personal for who in players_in(effects))
