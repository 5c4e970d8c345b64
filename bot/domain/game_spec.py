"""What the host is told about a game."""

from msgspec import Struct

from bot.engine.contract import AnyGame
from bot.players.contract import Players


class GameSpec(Struct, frozen=True):
    """All that the host needs in order to run a game."""

    game: type[AnyGame]
    players: Players
