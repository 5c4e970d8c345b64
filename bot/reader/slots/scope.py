"""What the words round a clause say of it."""

from typing import NamedTuple

from bot.engine.anomie.joker.effects import ANY, Cards, Match, Party, Place, Who
from bot.reader.words import EDGE, Word


class Scope(NamedTuple):
    implied: Who = Party.ME
    """Who acts if it names nobody."""
    them: Who | None = None
    """Who "they" are."""
    other: Who | None = None
    """Who else a pronoun may be, as in "and she gives him one back"."""
    acting: bool = False
    """Whether they were the subject of the clause before."""
    others: Who | None = None
    """Who "everyone else" is."""
    place: Place | None = None
    """What "it" is, and where "the rest" are."""
    sent_to: Place | None = None
    """Where the last cards went, which "it" may also be."""
    kind: Match = ANY
    """Which cards of that place "it" is."""
    as_many: int = 0
    cards: Cards | None = None
    """Those that have just been shown, or the one card that has just been drawn or laid."""
    noun: str = ""
    """What "mine" and "a new one" are."""
    verb: Word = EDGE
    """For words that have none of their own."""


ACTING = Scope(Party.ACTOR, Party.ACTOR)
"""Inside a rule or a dare."""
