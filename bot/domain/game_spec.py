"""What the host is told about a game."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct

from bot.engine.contract import AnyGame, Company, Move
from bot.players.contract import Players


class GameSpec(Struct, frozen=True):
    """All that the host needs in order to run a game."""

    game: type[AnyGame]
    players: Players
    under_review: Callable[[Any], Sequence[int]] | None = None
    """For a game that can wait for a moderator: from its public view, the moves whose words are in question."""
    on_seating: Callable[[Any, Company], Sequence[Move]] | None = None
    """From the public view, the moves that a change of players or of host calls for."""
    put_to_table: Callable[[Any, Company, Any, bool], Move] | None = None
    """From the mover's view: an invented move, completed with its voters and whether its words are held."""
