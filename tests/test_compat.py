"""Every name of the first release still imports from its old path, and takes the calls that it took."""

import ast
import inspect
import json
from functools import reduce
from importlib import import_module
from pathlib import Path

import pytest

from bot import compat
from bot.engine.anomie.joker.effects import Match
from bot.games import game_named
from tests.show.support import Sitting

ROOT = Path(__file__).parents[1]
RELEASED = json.loads((ROOT / "tests/fixtures/released-names.json").read_bytes())
"""Each module's names at bec9fbc, with their parameters: `/` positional only, `+` keyword only, `=` optional."""
MACHINERY = (
    *("cogs.ui.audience", "cogs.ui.board", "cogs.ui.coverage", "cogs.ui.errands", "cogs.ui.hands", "cogs.ui.herald"),
    *("cogs.ui.letters", "cogs.ui.postbox", "cogs.switchboard", "bot.host.timekeeper"),
)
"""Only a running bot can construct these, so they resolve to their successors, whose calls may differ."""


def calls(parameters):
    """The fewest arguments, all by position, and all by keyword."""
    named = [word for word in parameters.split() if word[0] != "*"]
    for words in ([word for word in named if word[-1] != "="], named):
        yield [0 for word in words if word[0] != "+"], {word.strip("+="): 0 for word in words if word[0] == "+"}
    yield [0 for word in named if word[0] == "/"], {word.strip("+="): 0 for word in named if word[0] != "/"}


def faults(module):
    for name, parameters in RELEASED[module].items():
        if module in MACHINERY and "." in name:
            continue
        try:
            found = reduce(getattr, name.split("."), import_module(module))
            if parameters is not None and module not in MACHINERY and not isinstance(found, property):
                for args, keywords in calls(parameters):
                    inspect.signature(found).bind(*args, **keywords)
        except (AttributeError, ImportError, TypeError) as error:
            yield f"{module}:{name}: {error}"


@pytest.mark.parametrize("module", RELEASED)
def test_released_names_take_their_old_calls(module):
    import_module(module)
    assert list(faults(module)) == []


def test_an_old_keyword_reaches_the_renamed_parameter():
    faces, guide = import_module("bot.show.faces").FACES, import_module("bot.show.guide")
    assert guide.play_tap(face=faces["bleeder"]).verb == "open.bleeder"


def test_our_own_code_uses_no_old_name():
    used = []
    for path in (path for folder in ("bot", "cogs", "benchmarks", "tools") for path in (ROOT / folder).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ImportFrom):
                paths = [node.module, *(f"{node.module}{mark}{each.name}" for each in node.names for mark in ".:")]
                used += [(path.name, old) for old in paths if old in compat.MOVED]
    assert used == []


def test_retired_screen_functions_still_draw_and_word_a_game():
    old = compat.resolve_name
    bleeder, anomie = (Sitting(game_named(name)(4, seed=1)).scene(0) for name in ("bleeder", "anomie"))
    pictures = [
        old("bot.show.bleeder.pictures:board")(bleeder.view, bleeder.names),
        old("bot.show.bleeder.pictures:ending")(bleeder.view, bleeder.names),
        old("bot.show.bleeder.pictures:hand")(bleeder.view.hand, None),
        old("bot.show.anomie.pictures:hand")(anomie.view.hand, anomie.view.objectives),
    ]
    assert all(picture.startswith(b"\x89PNG") for picture in pictures)
    assert old("bot.show.bleeder.board:locked_in")(bleeder) == []
    assert anomie.names[0] in old("bot.show.anomie.board:whose_move")(anomie)
    assert old("bot.show.anomie.board:table_beside")(anomie, [])
    assert old("bot.show.anomie.effect_nouns:kind")(Match(ranks=(13,)), plural=True) == "Kings"
