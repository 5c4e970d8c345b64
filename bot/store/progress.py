"""How far someone has got in a tutorial."""

from msgspec import Struct

from bot.domain.tables import Draft


class Progress(Struct, frozen=True):
    game: str = ""
    moves: tuple[str, ...] = ()
    words: dict[int, str] = {}
    draft: Draft | None = None
    step: str = ""
    """Which step of the hand is on show."""
    beat: int = 0
    """How many of the learner's moves have been made, apart from talk."""
    unseen: int | None = 0
    """While the board is on show, the first move that it tells of. None while the hand is."""
