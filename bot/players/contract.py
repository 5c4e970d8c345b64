"""What the host and the lab ask of a computer player."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from bot.engine.contract import Company, Move
from bot.engine.dice import Dice

LEVELS = ("random", "casual", "sharp")


class Player(Protocol):
    def __call__(self, view: Any, events: Sequence[Any], company: Company, dice: Dice) -> Move | None:
        """Choose for an awaited seat, from its view and the game's public events so far.

        A player keeps no state. The move may be talk, after which it is asked again. None means that it is
        waiting for another seat: with no people in the company, some awaited seat always has a move.
        """


Players = Mapping[str, Player]
"""One game's players, by level."""
