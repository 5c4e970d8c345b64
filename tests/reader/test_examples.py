"""Every example that the bot or its docs show can be played: read outright, or offered as a suggestion."""

import re
from pathlib import Path

import pytest
from msgspec.structs import replace

from bot.engine.anomie.joker.bounds import house_bounds
from bot.reader import is_allowed, read, read_rule, suggest, suggest_rule
from bot.show.anomie.rules import HOUSE_RULES, JOKERS
from bot.show.language import LANGUAGES, _, speaking
from tests.reader.support import BOUNDS, GAME, TABLE

ROOT = Path(__file__).parents[2]
DOCS = "\n".join(path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")])
PRINTED_RULES = ["Seize a hand", "take twenty objectives", "throw a pile out of the window"]


def offered(text, language="en"):
    table = replace(TABLE, language=language)
    effects = read(text, table).effects
    return [effects] if effects else suggest(text, table, BOUNDS).best


def result(effects):
    state = GAME.rehearse(effects).state
    rules = [rule.effect for rule in state.laws.standing]
    return GAME.rehearse(effects).report(), rules


def first_column(heading):
    page = (ROOT / "docs/joker-reader.md").read_text(encoding="utf-8")
    section = page.partition(f"\n## {heading}\n\n")[2].partition("\n\n")[0]
    return [text for row in re.findall(r"^\| ([^|]+) \|", section, re.MULTILINE)[1:] for text in row.split("; ")]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("example", JOKERS)
def test_a_screens_example_means_the_same_in_every_language(example, language):
    with speaking(language):
        translated = _(example)
    assert result(offered(translated, language)[0]) == result(offered(example)[0])


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("example", HOUSE_RULES)
def test_a_house_rules_example_means_the_same_in_every_language(example, language):
    meant = read_rule(example).effects
    assert is_allowed(meant, house_bounds({}, 4))
    with speaking(language):
        assert meant in (read_rule(_(example), language).effects, *suggest_rule(_(example), language)[:1])


def test_the_examples_of_the_rules_and_the_docs_can_be_played():
    commands = re.findall(r'freemove joker (?:--language (\S+) )?"([^"]+)"', DOCS)
    tabled = first_column("What it assumes")
    pages = "\n".join((ROOT / name).read_text(encoding="utf-8") for name in ("README.md", "docs/players.md"))
    quoted = [" ".join(text.split()) for text in re.findall(r'"([^"]*)"', re.sub("<[^>]*>", "", pages)) if " " in text]
    quoted = [text for text in quoted if "(computer)" not in text]
    assert commands and tabled and quoted
    for language, text in [*commands, *(("en", text) for text in (*PRINTED_RULES, *tabled, *quoted))]:
        moves = offered(text, language or "en")
        assert moves and is_allowed(moves[0], BOUNDS), text
    assert [text for text in (*tabled, *quoted) if not read(text, TABLE).effects] == []


def test_the_house_rules_of_the_docs_are_read_outright():
    rules = [text for text in re.findall(r'--rule "([^"]+)"', DOCS) if text != "TEXT"]
    assert [text for text in rules if not is_allowed(read_rule(text).effects, house_bounds({}, 4))] == []
