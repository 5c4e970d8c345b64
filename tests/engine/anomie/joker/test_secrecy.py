"""A player picked by score is not named until the ending, however an effect picks them."""

from random import Random

import pytest

from bot.engine.anomie.game import Anomie
from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker.conditions import given_away
from bot.engine.anomie.joker.effects import Party
from bot.engine.anomie.joker.idioms import DECK, hand, move, top
from bot.engine.anomie.joker.parts import players_in, with_players
from bot.engine.errors import IllegalMoveError
from tests.engine.anomie import made_up
from tests.engine.support import fouling, free_move

LEADER_DRAWS = move(top(DECK, 2), hand(Party.MOST_POINTS))


def table(order, rules=Anomie.rules_version):
    """Seats 1 to 3 score 5, -1 and -4 in some order, and seat 0 scores 2. Nothing public tells which."""
    objectives = [["9C"], *([("7H", "6D", "8S")[place]] for place in order)]
    position = {
        "hands": [["JOKER", "2C"], ["3C", "3S"], ["4C", "4S"], ["5C", "5S"]],
        "objectives": objectives,
        "deck": ["10C", "10S", "10D", "10H", "JC", "JS"],
        "in": ["7C", "2H", "3H", "4H", "KC", "AC"],
        "out": ["8H", "2S"],
    }
    return Anomie(4, {}, 0, position, rules=rules)


def seen(game, effect):
    """What the table sees as the Joker is carried out, and as three more moves set off any rule that it left."""
    sights = free_move(game, effect)
    for _ in range(3):
        if not game.over:
            sights += [game.view(), game.prompts(), *game.play(game.timeout_move(game.prompts()[0].seat))]
    return sights


def tells_who_leads(effect, rules):
    def differs(effect):
        return seen(table((0, 1, 2), rules), effect) != seen(table((2, 0, 1), rules), effect)

    # Showing the objectives, or moving cards by them, tells of them whoever is picked.
    (named,) = with_players((effect,), dict.fromkeys(fx.BY_SCORE, (1,)))
    try:
        return not any(given_away((effect,))) and differs(effect) and not differs(named)
    except IllegalMoveError:
        return False


def by_score(kind):
    """Effects of this kind, with each of their players in turn picked by score."""
    rng = Random(kind.__name__)
    for effect in (made_up.of(kind, rng, depth=1) for _ in range(8)):
        for who in sorted(players_in((effect,)), key=str):
            yield from with_players((effect,), {who: rng.choice(fx.BY_SCORE)})


@pytest.mark.parametrize("kind", made_up.KINDS, ids=lambda kind: kind.__name__)
def test_ruling_redealing_the_scores_changes_nothing_public_unless_the_preview_warned(kind):
    assert [effect for effect in by_score(kind) if tells_who_leads(effect, Anomie.rules_version)] == []


def test_cards_no_longer_go_to_the_leader_but_still_do_in_an_old_game():
    with fouling("who is ahead"):
        free_move(table((0, 1, 2)), LEADER_DRAWS)
    assert tells_who_leads(LEADER_DRAWS, rules=2)
    assert any(tells_who_leads(effect, rules=2) for effect in by_score(fx.MoveCards))


def test_asking_each_player_whether_they_lead_is_a_condition_and_so_is_warned_of():
    leads = fx.Is(Party.ACTOR, Party.MOST_POINTS)
    effect = fx.ForEach((fx.If(leads, (move(top(DECK, 2), hand(Party.ACTOR)),)),))
    assert list(given_away((effect,))) == [leads]
    assert [len(cards) for cards in table((2, 0, 1)).rehearse((effect,)).report()["position"]["hands"]] == [2, 2, 4, 2]
