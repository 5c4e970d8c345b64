"""The one place where a game is registered. Commands, records, /rules, the lab and the contract suite all read it."""

from dataclasses import dataclass
from functools import cached_property
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from bot.domain.game_spec import Analyst, GameSpec
from bot.engine.anomie.game import Anomie
from bot.engine.bleeder.game import Bleeder
from bot.engine.contract import AnyGame
from bot.engine.errors import MalformedError, excerpt
from bot.players import anomie, bleeder
from bot.review import odds, review

if TYPE_CHECKING:
    from bot.show.presenter import AnyPresenter


@dataclass(frozen=True)
class Registration:
    """Parts are named as "module:object" and imported on first use, so replaying a file needs no Pillow or Discord."""

    spec: GameSpec
    presenter_class: str
    cog: str
    """The extension that holds the game's slash command."""
    lab_subject: str | None = None
    """What the lab measures. By default, each player's share of the wins."""

    @cached_property
    def presenter(self) -> "AnyPresenter":
        presenter: AnyPresenter = resolve_name(self.presenter_class)()
        return presenter


GAMES = {
    "bleeder": Registration(
        GameSpec(Bleeder, bleeder.PLAYERS, Analyst(review, odds)),
        "bot.show.bleeder.presenter:BleederPresenter",
        "cogs.bleeder",
        "bot.lab.bleeder:SUBJECT",
    ),
    "anomie": Registration(
        GameSpec(Anomie, anomie.PLAYERS),
        "bot.show.anomie.presenter:AnomiePresenter",
        "cogs.anomie",
        "bot.lab.anomie:SUBJECT",
    ),
}


def game_named(name: str) -> type[AnyGame]:
    try:
        return GAMES[name.strip().lower()].spec.game
    except KeyError:
        raise MalformedError(f"There is no game {excerpt(name)}; the games are {', '.join(GAMES)}.") from None


def presenters() -> "dict[str, AnyPresenter]":
    return {name: game.presenter for name, game in GAMES.items()}
