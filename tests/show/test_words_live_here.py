"""All that players read is in `bot.show`, so that it can be translated in one place."""

import ast
import re
from enum import Enum
from pathlib import Path

import pytest

from bot.domain.refusals import Why
from bot.engine.errors import Foul
from bot.games import GAMES
from bot.show.refusals import FOULS, REFUSALS

ROOT = Path(__file__).parents[2]
PHRASE = re.compile(r"[A-Z][a-z']* [A-Za-z]")


def phrases(node):
    """Leaving out docstrings, log lines, and errors that no player is shown."""
    match node:
        case ast.Expr(ast.Constant()) | ast.Call(ast.Attribute(ast.Name("log"))):
            return
        case ast.Call(ast.Name("ConnectionError" | "MalformedError")):
            return
        case ast.Constant(str(text)) if PHRASE.match(text):
            yield text
    for child in ast.iter_child_nodes(node):
        yield from phrases(child)


@pytest.mark.parametrize("package", ["cogs", "bot/host", "bot/engine", "bot/players"])
def test_no_sentence_is_written_elsewhere(package):
    sources = list((ROOT / package).rglob("*.py"))
    assert sources
    assert [(path.name, text) for path in sources for text in phrases(ast.parse(path.read_bytes()))] == []


@pytest.mark.parametrize("game", GAMES)
def test_every_foul_of_a_game_has_its_sentence(game):
    named = [kind for kind in Enum.__subclasses__() if kind.__name__.endswith("Foul")]
    kinds = [kind for kind in named if kind.__module__.startswith(f"bot.engine.{game}.")]
    assert kinds
    assert set(GAMES[game].presenter.fouls) == {foul for kind in kinds for foul in kind}


def test_every_other_refusal_has_its_sentence():
    assert (set(FOULS), set(REFUSALS)) == (set(Foul), set(Why))
