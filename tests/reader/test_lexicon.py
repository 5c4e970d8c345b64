import tomllib
from importlib.resources import files

import pytest
from msgspec.structs import replace

from bot.engine.anomie.joker.effects import Points, Skip
from bot.engine.anomie.joker.idioms import IN, OUT, swap
from bot.reader import LANGUAGES, read, suggest, words
from bot.reader.vocabulary import Vocabulary, vocabulary
from bot.show.language import LANGUAGES as CATALOGUES
from tests.reader.support import BOUNDS, TABLE


def senses(code):
    tables = tomllib.loads(files("bot.reader").joinpath(f"languages/{code}.toml").read_text(encoding="utf-8"))
    return {
        key.removeprefix("SWAY ")
        for name, table in tables.items()
        if name.isupper()
        for key in table
        if not key.isdigit()
    }


def test_every_catalogue_has_a_vocabulary():
    assert set(CATALOGUES) <= set(LANGUAGES)


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_vocabulary_has_only_senses_that_english_has_and_nearly_all_that_the_others_have(code):
    assert senses(code) <= senses("en")
    assert all(len(senses(other) - senses(code)) <= 3 for other in LANGUAGES if other != "en")


@pytest.mark.parametrize("code", LANGUAGES)
def test_no_hint_swallows_the_numeral_that_it_begins_with(code):
    hints = (wording for wording, senses in vocabulary(code).senses.items() if senses[0].kind == "HINT")
    assert [wording for wording in hints if wording[0].isdigit()] == []


def test_a_new_language_needs_only_its_file(monkeypatch):
    dutch = Vocabulary("nl", '[VERB]\nlose = "verlie*"\n[NOUN]\npoints = "punt{|en}"\n[NUMBER]\n5 = "vijf"')
    monkeypatch.setattr(words, "vocabulary", lambda code: dutch if code == "nl" else vocabulary(code))
    assert suggest("Jo verliest vijf punten", replace(TABLE, language="nl"), BOUNDS).best[0] == (Points((1,), -5),)


@pytest.mark.parametrize("code", [*LANGUAGES, "xx"])
def test_english_is_read_outright_at_any_table(code):
    table = replace(TABLE, language=code)
    assert read("swap the piles", table).effects == (swap(IN, OUT),)
    assert read("skip Jo", table).effects == (Skip((1,)),)
    assert read("Jo -5 points", table).effects == (Points((1,), -5),)


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("es", "Jo pierde veinticinco puntos"),
        ("de", "Jo verliert fünfundzwanzig Punkte"),
        ("de", "Jo verliert funfundzwanzig punkte"),
        ("de", "fuenfundzwanzig Minuspunkte fuer Jo"),
        ("fr", "Jo perd vingt-cinq points"),
        ("pt-BR", "a Jo perde vinte e cinco pontos"),
        ("en", "Jo pierde veinticinco puntos"),
    ],
)
def test_every_language_is_read_outright_with_or_without_accents(language, text):
    assert read(text, replace(TABLE, language=language)).effects == (Points((1,), -25),)
