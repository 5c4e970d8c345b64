"""The games that records and the command line can name."""

from bot.engine.anomie.game import Anomie
from bot.engine.bleeder.game import Bleeder
from bot.engine.contract import AnyGame
from bot.engine.errors import MalformedError, excerpt

GAMES: dict[str, type[AnyGame]] = {game.name: game for game in (Bleeder, Anomie)}


def game_named(name: str) -> type[AnyGame]:
    try:
        return GAMES[name.strip().lower()]
    except KeyError:
        raise MalformedError(f"There is no game {excerpt(name)}; the games are {', '.join(GAMES)}.") from None
