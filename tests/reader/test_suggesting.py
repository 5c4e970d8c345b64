import random
from itertools import permutations

import pytest
from msgspec.structs import replace

from bot.engine.anomie.joker.effects import MAX_TEXT, Cards, Match, MoveCards, Party, Points, When, Worth
from bot.engine.anomie.joker.idioms import GONE, IN, OUT, hand, move, top
from bot.engine.cards import QUEEN, Suit
from bot.reader import Suggestions, fits, suggest, suggest_rule
from tests.reader.support import BOUNDS, TABLE


def guesses(text, language="en", bounds=BOUNDS):
    return [effects[0] for effects in suggest(text, replace(TABLE, language=language), bounds).best]


def test_a_move_that_lacks_a_player_asks_whose():
    assert guesses("seize a hand") == [move(hand((seat,)), hand()) for seat in (1, 2, 3)]
    table = replace(TABLE, names=(*TABLE.names, "Eve", "Flo"), seat=4, round=(5, 0, 1, 2, 3, 4))
    bounds = replace(BOUNDS, seat=4, round=table.round, hand_sizes=(3,) * 6)
    offered = suggest("seize a hand", table, bounds)
    assert offered.by_seat == {seat: (move(hand((seat,)), hand()),) for seat in (5, 0, 1, 2, 3)}
    assert len(offered.best) == 3


def test_a_move_with_two_meanings_offers_both():
    assert {*guesses("Jo puts her hand on a pile")} >= {move(hand((1,)), OUT), move(hand((1,)), IN)}
    assert {*guesses("throw a pile out of the window")} >= {move(OUT, GONE), move(IN, GONE)}
    assert not suggest("Jo puts her hand on a pile", TABLE, BOUNDS).by_seat


@pytest.mark.parametrize("text", ["honk", "", "jo makes the tea", "seize a hand" + "!" * MAX_TEXT])
def test_words_with_no_move_suggest_nothing(text):
    assert suggest(text, TABLE, BOUNDS) == Suggestions()


def test_only_what_the_engine_accepts_is_offered():
    cards_only = replace(BOUNDS, rules=replace(BOUNDS.rules, cards_only=True))
    assert Points((1,), 5) in guesses("Jo gets 5")
    assert {type(effect) for effect in guesses("Jo gets 5", bounds=cards_only)} == {MoveCards}


@pytest.mark.parametrize(
    ("language", "phrases", "effect"),
    [
        ("en", ["Jo", "loses", "5", "points"], Points((1,), -5)),
        ("de", ["verbrenne", "Herzen", "aus OUT"], move(Cards(OUT, match=Match((Suit.HEARTS,))), GONE)),
        ("es", ["pasan", "tres cartas", "de OUT", "a IN"], move(top(OUT, 3), IN)),
    ],
)
def test_the_order_of_phrases_does_not_matter(language, phrases, effect):
    for order in permutations(phrases):
        assert effect in guesses(" ".join(order), language), order


def test_house_rules_are_suggested_for_nobody_in_particular():
    assert suggest_rule("las picas valen el doble", "es")[0] == (Worth(2, Match((Suit.SPADES,))),)
    assert suggest_rule("wer eine Dame spielt, verliert 4 Punkte", "de")[0] == (
        When((Points(Party.ACTOR, -4),), Match(ranks=(QUEEN,))),
    )
    assert suggest_rule("gano 5 puntos", "es") == ()


def test_the_work_is_bounded_however_many_words_fit(monkeypatch):
    made = []
    monkeypatch.setattr(fits, "Fit", lambda *fit, real=fits.Fit: made.append(1) or real(*fit))
    words = "if when Jo Sam me take give put swap show 3 5 hearts kings IN OUT deck hand objective points and turn"
    dice = random.Random(0)
    for _ in range(5):
        made.clear()
        suggest(" ".join(dice.choices(words.split(), k=MAX_TEXT))[:MAX_TEXT], TABLE, BOUNDS)
        assert 0 < len(made) < 20_000
