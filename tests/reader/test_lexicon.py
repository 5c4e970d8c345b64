import tomllib
from importlib.resources import files

import pytest
from msgspec.structs import replace

from bot.engine.anomie.joker.effects import Points, Skip
from bot.engine.anomie.joker.idioms import IN, OUT, swap
from bot.reader import LANGUAGES, language, read, suggest
from bot.reader.lexicon import Lexicon, lexicon
from bot.reader.suggesting import cues
from bot.show.language import LANGUAGES as CATALOGUES
from tests.reader.support import BOUNDS, EXAMPLES, TABLE


def concepts(code):
    tables = tomllib.loads(files("bot.reader").joinpath(f"languages/{code}.toml").read_text(encoding="utf-8"))
    return {key for name, table in tables.items() if name != "grammar" for key in table if not key[0].isdigit()}


def test_every_catalogue_has_a_vocabulary():
    assert set(CATALOGUES) <= set(LANGUAGES)


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_vocabulary_has_the_concepts_of_english(code):
    assert concepts(code) == concepts("en")


def test_a_new_language_needs_only_its_file(monkeypatch):
    dutch = Lexicon("nl", '[verbs]\nlose = "verlie*"\n[things]\npoints = "punt{|en}"\n[numbers]\n5 = "vijf"\n[grammar]')
    for module in (language, cues):
        monkeypatch.setattr(module, "lexicon", lambda code: dutch if code == "nl" else lexicon(code))
    assert suggest("Jo verliest vijf punten", replace(TABLE, language="nl"), BOUNDS).best[0] == (Points((1,), -5),)


@pytest.mark.parametrize("code", [*LANGUAGES, "xx"])
def test_english_is_read_outright_at_any_table(code):
    table = replace(TABLE, language=code)
    assert read("swap the piles", table).effects == (swap(IN, OUT),)
    assert read("skip Jo", table).effects == (Skip((1,)),)
    assert read("Jo -5 points", table).effects == (Points((1,), -5),)


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("fr", "5 points pour Jo"),
        ("de", "OUT die"),
        ("pt-BR", "Jo come OUT"),
        ("es", "+5, para Jo"),
        ("de", "-5, Jo darf"),
    ],
)
def test_words_that_are_also_english_are_not_read_as_english(code, text):
    assert read(text, replace(TABLE, language=code)).effects == ()


def test_foreign_texts_are_not_read_outright_at_an_english_table():
    foreign = [example for example in EXAMPLES if example.language != "en"]
    assert foreign
    assert [each.text for each in foreign if read(each.text, replace(TABLE, names=each.names)).effects] == []
