"""What the host is told about a game."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct

from bot.domain.tables import Review
from bot.engine.contract import AnyGame
from bot.engine.options import Options
from bot.players.contract import Players


class Analyst(Struct, frozen=True):
    """Searches that take about a second each."""

    review: Callable[[Any, Sequence[str]], Review]
    """Of a game as it was dealt, and its moves."""
    odds: Callable[[Options], float | None]
    """None where there is nothing to say."""


class GameSpec(Struct, frozen=True):
    """All that the host needs in order to run a game."""

    game: type[AnyGame]
    players: Players
    analyst: Analyst | None = None
