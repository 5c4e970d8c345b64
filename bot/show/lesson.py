"""A guided game: where its cards start, what the coach says, and how the other seats answer."""

from typing import Any

from msgspec import Struct

from bot.engine.options import Options


class Beat(Struct, frozen=True, kw_only=True):
    """One move by the learner, in seat 0. In the coach's words, {1} is the name of seat 1, and so on."""

    say: str
    midway: str = ""
    """Said in place of `say` once the learner has started on the move."""
    wanted: tuple[str, ...]
    """Prefixes, in the game's notation, of the moves that complete it."""
    otherwise: str
    """Said when the learner tries something else, which is then not played."""
    replies: tuple[str, ...] = ()
    after: str = ""
    """Said beside the board. With nothing to say, the next beat follows at once."""


class Lesson(Struct, frozen=True, kw_only=True):
    position: dict[str, Any]
    options: Options = {}
    welcome: str
    beats: tuple[Beat, ...]
    talk: tuple[str, ...] = ()
    """Prefixes of the moves, such as signals, that are allowed during any beat."""
    alone: str
    """Said once the beats are over and any move goes."""
    open_ended: bool = False
    """Whether that part could go on for long, so that it needs a way to skip it."""
    farewell: str
    example: str = ""
    """Something to type, which stands for {example} in the coach's words."""
