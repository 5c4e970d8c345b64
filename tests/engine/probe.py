"""How the contract suite drives a game and looks for leaks in it.

This one needs no knowledge of the game, and suits any whose secrets are cards that stay hidden until an event names
them. A game that needs more has a subclass, found as `Probe` in tests/engine/NAME/probe.py.
"""

import copy
from collections import Counter
from importlib import import_module
from pathlib import Path

from msgspec import Struct
from msgspec.structs import astuple

from bot.engine.cards import PACK, Card
from tests.engine.support import is_legal, state_of


def probe_for(name):
    special = (Path(__file__).parent / name / "probe.py").exists()
    return import_module(f"tests.engine.{name}.probe").Probe if special else Probe


class Probe:
    talk = ()
    """Kinds of move that leave their seat's prompt unanswered."""
    asks_everyone = ()
    """Kinds of move or event after which every prompt is a new one."""

    def __init__(self, draw):
        """`draw` takes a Hypothesis strategy, for whatever one game's moves are to be made from."""

    def unlisted_moves(self, game, rng):
        """Moves that `legal_moves` never lists, and that may or may not be legal now."""
        return []

    def next_move(self, game, rng):
        for move in self.unlisted_moves(game, rng):
            if rng.random() < 0.3 and is_legal(game, move):
                return move
        return rng.choice(game.legal_moves(rng.choice(game.prompts()).seat))

    def census(self, game):
        return Counter(set(cards_in(state_of(game))))

    def pack(self, game):
        """The cards that a game just dealt should go on holding."""
        return list(self.census(game).elements())

    def eventful(self, game):
        """Whether this moment is rare enough that its secrets are always checked."""
        return False

    def check_secrets(self, game, seat, move, rng, events):
        """Redeal the cards that other seats see and no event has named, along with those that were never dealt."""
        others = {card for other in range(game.seats) if other != seat for card in cards_in(game.view(other))}
        hidden = sorted((others | set(PACK).difference(cards_in(state_of(game)))) - set(cards_in(events)))
        twin = copy.copy(game)
        vars(twin).update(_renamed(vars(game), dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))))
        twin.seed = rng.getrandbits(64)
        assert twin.view(seat) == game.view(seat)
        assert twin.legal_moves(seat) == game.legal_moves(seat)
        assert twin.prompts() == game.prompts()


def cards_in(data):
    if isinstance(data, Card):
        yield data
    elif isinstance(data, Struct | dict):
        yield from cards_in(astuple(data) if isinstance(data, Struct) else list(data.items()))
    elif isinstance(data, list | tuple | set | frozenset):
        for item in data:
            yield from cards_in(item)


def _renamed(data, stand_in):
    if isinstance(data, Card):
        return stand_in.get(data, data)
    if isinstance(data, Struct):
        return type(data)(**{name: _renamed(getattr(data, name), stand_in) for name in data.__struct_fields__})
    if isinstance(data, dict):
        return {_renamed(key, stand_in): _renamed(value, stand_in) for key, value in data.items()}
    if isinstance(data, list | tuple | set | frozenset):
        items = [_renamed(item, stand_in) for item in data]
        return data._make(items) if hasattr(data, "_make") else type(data)(items)
    return data
