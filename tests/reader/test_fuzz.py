"""Whatever the reader returns, the engine accepts it or refuses it cleanly, and it can be put in sentences."""

import random
import re
from contextlib import suppress
from importlib.resources import files

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from benchmarks.reader import nonsense
from bot.engine.anomie.joker.effects import MAX_TEXT
from bot.engine.errors import IllegalMoveError
from bot.reader import LANGUAGES, read, read_rule, suggest, suggest_rule
from bot.show.anomie.effects import describe
from tests.reader.support import BOUNDS, EXAMPLES, GAME, TABLE


def check(text, table=TABLE):
    reading, guesses = read(text, table), suggest(text, table, BOUNDS).best
    assert bool(reading.effects) != bool(reading.doubt)
    assert len(set(guesses)) == len(guesses) <= 3
    with suppress(IllegalMoveError):
        GAME.rehearse(reading.effects)
    for guess in guesses:
        GAME.rehearse(guess)
    for effects in (reading.effects, *guesses):
        for words in (describe(effect, TABLE.names, table.seat) for effect in effects):
            assert re.fullmatch(r"[^.a-z][^.]*\.( [^.]+\.)*", words) and not re.search(r",[,.;]|None|  |[{}]", words)
            assert words.lower().count("coin") <= 1


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(st.text(max_size=80), st.lists(st.text(max_size=32), min_size=4, max_size=4), st.sampled_from(LANGUAGES))
def test_any_text_and_names(text, names, language):
    check(f"{names[1]} draws 2 {text}", replace(TABLE, names=tuple(names), language=language))


def test_the_longest_and_most_ambiguous_texts():
    for text in nonsense(10):
        check(text)


def test_real_texts_with_a_word_changed():
    dice = random.Random(0)
    words = [word for example in EXAMPLES for word in example.text.split()] + [
        "0",
        "9" * 40,
        "-0",
        "x99",
        "²",
        "٣",
    ] * 50
    for example in dice.sample(EXAMPLES, 100):
        muddled = example.text.split()
        muddled[dice.randrange(len(muddled))] = dice.choice(words)
        check(" ".join(muddled)[:MAX_TEXT], replace(TABLE, names=example.names[:4], language=example.language))


@pytest.mark.parametrize("language", LANGUAGES)
def test_words_of_a_vocabulary_at_random(language):
    source = files("bot.reader").joinpath(f"languages/{language}.toml").read_text(encoding="utf-8")
    dice, words = random.Random(language), re.findall(r"\w+", source) + ["Jo", "IN", "OUT", "3", "0", ",", "-2"] * 40
    for _ in range(20):
        text = " ".join(dice.choices(words, k=dice.randint(2, 12)))
        check(text, replace(TABLE, language=language))
        assert len(suggest_rule(text, language)) <= 3
        rule = read_rule(text, language)
        assert bool(rule.effects) != bool(rule.doubt)
