"""A table's house rules, as they were read."""

import zlib
from collections.abc import Sequence
from typing import Any

from bot.domain.refusals import RefusedError, Why
from bot.domain.tables import TableState
from bot.engine.anomie.joker.bounds import Bounds, house_bounds
from bot.engine.anomie.joker.effects import MAX_TEXT, Effects, HouseRule
from bot.engine.anomie.moves import House, parse_move
from bot.show.anomie.effects import describe
from bot.show.language import _
from bot.show.scene import Scene
from bot.show.screen import Block, Button
from bot.show.text import small

_FEWEST_SEATS = 4
NO_NAMES = ("",) * _FEWEST_SEATS
"""For wording a house rule, which names nobody."""


def effects_of(rule: str) -> Effects:
    move = parse_move(rule)
    assert isinstance(move, House)
    return move.effects


def checksum(rules: Sequence[str]) -> str:
    return f"{zlib.crc32(repr(rules).encode()):x}"


def chosen(rules: Sequence[str], arg: str) -> int:
    """The number in a menu's `arg`, provided that the menu was made for these rules."""
    seen, number = arg.split(".")
    if seen != checksum(rules):
        raise RefusedError(Why.STALE)
    return int(number)


def bounds_of(state: TableState) -> Bounds:
    """What one more rule may do."""
    earlier = tuple(effect for rule in state.setup.house_rules for effect in effects_of(rule))
    return house_bounds(state.setup.options, max(len(state.seats), _FEWEST_SEATS), earlier)


def in_words(effects: Effects) -> str:
    return " ".join(describe(effect, NO_NAMES, 0) for effect in effects)


def _line(scene: Scene[Any], number: int, effects: Effects) -> str:
    """The words as typed, if they may be shown, and the effect as read."""
    words = scene.quote(number, MAX_TEXT)
    if words and effects == (HouseRule(),):
        return "📜 " + _("On your honour: {words}").format(words=words)
    return f"📜 {in_words(effects)}" + (f"\n{small(words)}" if words else "")


def lobby_lines(scene: Scene[Any]) -> list[Block]:
    return [_line(scene, n, effects_of(rule)) for n, rule in enumerate(scene.state.setup.house_rules)]


def button(scene: Scene[Any]) -> Button:
    return Button(_("House rules"), scene.lasting_tap("house"), emoji="📜")
