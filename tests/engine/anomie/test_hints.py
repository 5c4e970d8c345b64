"""A hint is true under the rules in force, or there is none."""

from collections import Counter
from random import Random

import pytest

from bot.engine.anomie.game import Anomie
from bot.engine.anomie.hints import play_worth
from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker.effects import Party
from bot.engine.anomie.joker.idioms import DECK, IN, move, top
from bot.engine.anomie.moves import Play
from bot.engine.cards import Suit
from tests.engine.anomie import made_up
from tests.engine.anomie.probe import next_move
from tests.engine.support import anomie, free_move, play

QUEENS = fx.Match(ranks=(12,))


def worth(game, text):
    return play_worth(game.view(0), game.parse_move(f"0 play {text}"))


def after(*effects, **position):
    game = anomie("JOKER QH JC 2S | 3C | 4C | 5C", **position)
    free_move(game, *effects, fx.ExtraTurns())
    return game


@pytest.mark.parametrize(
    ("effect", "hint"),
    [
        (fx.Reverse(), 1),
        (fx.When((fx.Points(Party.ACTOR, -4),), QUEENS), -3),
        (fx.Worth(2, fx.Match((Suit.HEARTS,))), 2),
        (fx.When((fx.Points(Party.ACTOR, 1, die=6),), QUEENS), None),
        (fx.When((fx.Points(Party.MOST_POINTS, -4),), QUEENS), None),
        (fx.When((move(top(DECK), IN),), QUEENS), None),
        (fx.SwapScores(Party.ME, (2,)), None),
        (fx.Multiply(Party.OTHERS, 2), 1),
    ],
    ids=repr,
)
def test_a_queen_is_worth_what_the_rules_in_force_make_it(effect, hint):
    assert worth(after(effect, deck="2D 3D 4D"), "QH in") == hint


def test_a_jack_counts_the_cards_that_it_pulls_unless_one_is_unseen():
    assert worth(anomie("JC | 3C | |", out="4H 7D 9H*"), "JC in take") == 9
    assert worth(anomie("JC | 3C | |", out="4H 9S*"), "JC in take") is None


def test_an_ace_is_not_told_what_its_victim_holds():
    game = anomie("AH | 3C | |")
    assert (worth(game, "AH in"), worth(game, "AH in target 1 in")) == (1, None)


def test_a_rule_on_the_card_before_is_allowed_for():
    game = after(fx.When((fx.Points(Party.ACTOR, 5),), occasion=fx.Occasion.SAME_COLOUR), fx.ExtraTurns())
    play(game, "0 play 2S in")
    assert (worth(game, "JC in"), worth(game, "QH in")) == (5, 1)


def test_every_hint_comes_true_in_games_with_made_up_jokers_and_rules():
    checked = Counter()
    for seed in range(40):
        rng = Random(seed)
        ideas = [made_up.of(fx.When, rng) for _ in range(12)] + [made_up.effect(rng) for _ in range(6)]
        game = Anomie(rng.choice((4, 6)), {"joker_deal": "each", "length": "short"}, seed, rules=3)
        while not game.over:
            made = next_move(game, rng, ideas)
            if not isinstance(made, Play) or (hint := play_worth(game.view(made.seat), made)) is None:
                game.play(made)
                continue
            before, ruled = game.state.totals()[made.seat], bool(game.view().in_force)
            events = game.play(made)
            assert game.state.totals()[made.seat] - before == hint, (seed, str(made))
            checked["power" if made.power else "fired" if ruled and len(events) > 1 else "plain"] += 1
    assert min(checked[kind] for kind in ("plain", "power", "fired")) >= 20, checked
