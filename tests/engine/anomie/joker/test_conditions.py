"""Conditions: their answers, and what the table learns of them."""

import pytest

from bot.engine.anomie import events as ev
from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker.check import gives_away_objective
from bot.engine.anomie.joker.conditions import given_away
from bot.engine.anomie.joker.effects import Cards, Compare, Has, Is, Match, Party
from bot.engine.anomie.joker.idioms import IN, LAID, OUT, hand, objectives, swap, top
from bot.engine.anomie.moves import Propose
from bot.engine.cards import BLACK, RED
from tests.engine.support import anomie, free_move, play, where

MINE_IS_RED = Has(Cards(objectives()), Match(RED))


def table(**changed):
    return anomie("JOKER 2C | 3C 3H | 4C | 5C", **{"in_": "2H 9S 8H", "out": "6D* 5S"} | changed)


@pytest.mark.parametrize(
    ("condition", "answer", "hidden"),
    [
        (MINE_IS_RED, True, True),
        (Has(Cards(objectives((1,))), Match(RED)), False, True),
        (Has(top(IN), Match(RED)), True, False),
        (Has(top(IN), Match(BLACK)), False, False),
        (Has(top(OUT), Match(RED)), False, False),
        (Has(top(IN, 2), Match(BLACK)), True, True),
        (Has(Cards(IN), than=Cards(OUT)), True, False),
        (Has(Cards(IN), Match(RED), Compare.EXACTLY, 2), True, True),
        (Has(Cards(hand((1,))), compare=Compare.FEWER, than=2), False, False),
        (Has(Cards(hand((1,))), Match(RED), Compare.MOST), True, True),
        (Has(Cards(hand((2,))), Match(BLACK), Compare.MOST), True, True),
        (Has(Cards(hand((2,))), Match(RED), Compare.MOST), False, True),
        (Has(Cards(hand((1,))), Match(ranks=(9,)), Compare.MOST), False, True),
        (Has(Cards(hand((1,))), compare=Compare.MOST), True, False),
        (Has(Cards(hand((2,))), Match(RED), Compare.FEWEST), True, True),
        (Has(Cards(hand((1,))), Match(RED), Compare.FEWEST), False, True),
        (Has(Cards(hand((1,))), compare=Compare.FEWEST), False, False),
        (Has(Cards(LAID)), False, False),
        (Is((1,), Party.MOST_CARDS), True, False),
        (Is(Party.ME, Party.LEAST_POINTS), False, True),
    ],
)
def test_a_condition_is_answered_and_is_hidden_unless_all_can_see_its_answer(condition, answer, hidden):
    effect = fx.If(condition, (fx.Reverse(),))
    assert free_move(table(), effect)[-1] == ev.Tested(0, effect, answer)
    assert list(given_away((effect,))) == [condition] * hidden


@pytest.mark.parametrize(("mine", "piles", "turn"), [("7H", "6D* 5S", 1), ("7S", "2H 9S 8H", 3)])
def test_a_condition_has_an_otherwise_and_the_preview_warns_of_the_objective(mine, piles, turn):
    game, effect = table(objectives=f"{mine} | | |"), fx.If(MINE_IS_RED, (swap(IN, OUT),), (fx.Reverse(),))
    play(game, "0 play JOKER out free")
    assert gives_away_objective((effect,), game.view().joker.bounds)
    play(game, Propose(0, (effect,)))
    assert (where(game)["in_"], game.view().turn) == (piles, turn)


def test_ruling_conditions_on_hidden_cards_may_decide_what_stays_hidden_until_the_ending():
    effect = fx.If(MINE_IS_RED, (fx.SetScore((1,), 50),), (fx.SetScore((1,), -50),))
    red, black = table(objectives="7H | | |"), table(objectives="7S | | |")
    assert free_move(red, effect) == free_move(black, effect)
    assert red.view(1) == black.view(1) and not list(given_away((effect,)))
    assert [game.report()["scores"][1] for game in (red, black)] == [50, -50]


def test_a_die_rolled_on_one_side_would_show_the_answer():
    assert list(given_away((fx.If(MINE_IS_RED, (fx.Points(Party.ME, 1, die=6),)),))) == [MINE_IS_RED]


def test_a_coin_falls_both_ways():
    effect = fx.If(fx.Chance(), (fx.Reverse(),))
    assert {free_move(table(seed=seed), effect)[-1].holds for seed in range(12)} == {True, False}


def test_a_rule_can_ask_in_secret_about_the_card_that_set_it_off():
    like_theirs = Has(Cards(LAID), Match(like=fx.Aspect.SUIT, whose=Party.ACTOR))
    game = table(objectives="| 9C | 4D |", in_="", out="")
    free_move(game, fx.When((fx.If(like_theirs, (fx.Points(Party.ACTOR, 20),)),)))
    assert [type(event) for event in play(game, "1 play 3C in")] == [ev.Played, ev.Fired]
    play(game, "2 play 4C in")
    assert game.report()["scores"] == [0, 22, 3, 0]
