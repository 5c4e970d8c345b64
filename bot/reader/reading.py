"""The reader's input and output."""

from collections.abc import Mapping
from enum import StrEnum

from msgspec import Struct

from bot.engine.anomie.joker.effects import Effects, Zone


class Seating(Struct, frozen=True):
    names: tuple[str, ...]
    """Display names as they are, by seat."""
    seat: int
    """Who played the Joker."""
    mentions: Mapping[str, int] = {}
    """The seat of each Discord user id, for `<@123>`."""
    hand_sizes: tuple[int, ...] = ()
    """Public, and needed only to make "a new hand" as big as the old. Without them it is three cards."""
    pile_sizes: Mapping[Zone, int] = {}
    """Of IN, OUT and the deck. Public too, and without them "the top half" is left unread."""
    language: str = "en"
    """The table's. English is read at any table."""


class Doubt(StrEnum):
    """Why nothing was read."""

    TOO_LONG = "too_long"
    UNKNOWN_NAME = "unknown_name"
    AMBIGUOUS_NAME = "ambiguous_name"
    NEGATION = "negation"
    UNDECIDED = "undecided"
    JOKER_BACK = "joker_back"
    INCOMPLETE = "incomplete"
    NOT_UNDERSTOOD = "not_understood"
    PERSONAL = "personal"
    """A house rule belongs to nobody, but this one is about a particular player."""


class Reading(Struct, frozen=True):
    """One effect for each move, or else none and a doubt."""

    effects: Effects = ()
    doubt: Doubt | None = None
    no_move: bool = False
    """Whether the words are most likely no move at all, or a dare with no stake."""
    unread: tuple[str, ...] = ()
    """Words beside the effects that played no part in them, and might have been meant to."""


class UnreadableError(Exception):
    def __init__(self, doubt: Doubt = Doubt.INCOMPLETE) -> None:
        self.doubt = doubt
