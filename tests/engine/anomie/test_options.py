"""Anomie's variants and the designer's missions. The Joker's options are tested with its vote."""

import pytest

from bot.engine.anomie.game import Anomie
from bot.engine.anomie.joker.effects import Pile
from bot.engine.anomie.missions import CLASSIC, Mission, fulfilled
from bot.engine.errors import MalformedError
from tests.engine.anomie.probe import census
from tests.engine.support import anomie, fouling, play, split, where

ALL_BELOW, NEIGHBOUR, TWO_THIRDS, ALONE = CLASSIC


@pytest.mark.parametrize(
    ("seats", "options", "cards"), [(5, {}, 54), (6, {}, 108), (4, {"decks": 2}, 108), (12, {"decks": 1}, 54)]
)
def test_option_decks(seats, options, cards):
    assert census(Anomie(seats, options)).total() == cards


def test_option_decks_the_same_card_twice_scores_twice():
    assert anomie("|||", "7H|||", in_="7H 2H 2H", decks=2).outcome().scores[0] == 6


def test_option_open_piles():
    def laid_out(**options):
        return str(anomie("2C|||", in_="2D 3D* 4D", **options).view().piles[Pile.IN].cards)

    assert laid_out() == "None"
    assert laid_out(open_piles="on") == laid_out(runs="fixed") == laid_out(runs="any") == "(2D, None, 4D)"


def test_option_runs_fixed():
    game = anomie("JH | QH | 2C | 3C", out="2D 3D 4D* 5D 6D 7D", runs="fixed")
    for run in ("1 1", "1 3", "5 2"):
        with fouling("cannot be taken"):
            play(game, f"0 play JH in take run {run}")
    play(game, "0 play JH in take run 1 2", "1 play QH in target 2 run 1 3")
    assert (where(game)["in_"], where(game)["out"]) == ("QH 3D 4D* JH", "2D")
    assert where(game)["hands"] == "| | 2C 5D 6D 7D | 3C"


def test_option_runs_any():
    game = anomie("JH | 2C | 3C | 4C", out="2D 3D 4D", runs="any")
    runs = [str(move).split("run ")[1] for move in game.legal_moves(0) if "run" in str(move)]
    assert runs == ["0 1", "1 1", "2 1", "0 2", "1 2", "0 3"]
    play(game, "0 play JH in take run 0 3")
    assert (where(game)["in_"], where(game)["out"]) == ("2D 3D 4D JH", "")


def test_option_missions_are_secret_and_dealt_from_several_copies():
    def dealt(option):
        games = [Anomie(4, {"missions": option}, seed) for seed in range(60)]
        assert games[0].view().mission is None
        return [[game.view(seat).mission for seat in range(4)] for game in games]

    assert set().union(*dealt("off")) == {None}
    assert set().union(*dealt("classic")) == {ALL_BELOW, NEIGHBOUR, TWO_THIRDS, ALONE}
    assert set().union(*dealt("all")) == set(Mission)
    assert any(len(set(missions)) < 4 for missions in dealt("classic"))


def test_option_missions_decide_the_winners_and_objectives_still_make_the_points():
    position = {"hands": split("|||"), "objectives": split("7H | 9C | 4S | 10D"), "out": ["9S", "2H"]}
    position["missions"] = ["neighbour_last", "all_below_zero", "alone_below_zero", "neighbour_last"]
    outcome = Anomie(4, {"missions": "classic"}, position=position).outcome()
    assert (outcome.scores, outcome.winners) == ((-1, -4, -1, -1), (0, 1))


def test_ruling_zero_is_not_below_zero():
    assert fulfilled([ALL_BELOW] * 4, [-1, -2, -3, 0]) == ()
    assert fulfilled([ALL_BELOW] * 4, [-1, -2, -3, -1]) == (0, 1, 2, 3)


def test_ruling_your_neighbour_is_on_your_left_and_a_tie_counts():
    assert fulfilled([NEIGHBOUR] * 4, [1, 5, 1, 3]) == (1, 3)


def test_ruling_two_thirds_is_settled_after_the_other_missions():
    assert fulfilled([TWO_THIRDS, ALL_BELOW, ALL_BELOW, TWO_THIRDS], [-1, -1, -1, -1]) == (0, 1, 2, 3)
    assert fulfilled([TWO_THIRDS, ALL_BELOW, TWO_THIRDS, TWO_THIRDS], [-1, -1, -1, -1]) == (1,)
    assert fulfilled([TWO_THIRDS] * 4, [0, 0, 0, 0]) == ()


def test_mission_you_alone_end_below_zero():
    assert fulfilled([ALONE] * 4, [0, -1, 0, 3]) == (1,)
    assert fulfilled([ALONE] * 4, [-1, -1, 0, 3]) == ()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"decks": 3}, "decks must be a whole number from 1 to 2, not 3"),
        ({"spree_seconds": 121}, "from 10 to 120, not 121"),
        ({"runs": "all"}, "runs must be one of off, fixed, any, not 'all'"),
        ({"difficulty": "serious"}, "no option 'difficulty'; the options are decks, open_piles, runs"),
    ],
)
def test_a_bad_option_is_told_the_allowed_values(options, message):
    with pytest.raises(MalformedError, match=message):
        Anomie(4, options)


@pytest.mark.parametrize("seats", [4, 8, 12])
def test_joker_deal_each_gives_every_player_one_among_three_and_the_deck_none(seats):
    position = Anomie(seats, {"joker_deal": "each"}).report()["position"]
    assert [(len(hand), hand.count("JOKER")) for hand in position["hands"]] == [(3, 1)] * seats
    assert "JOKER" not in position["deck"]


@pytest.mark.parametrize(("seats", "decks", "deck"), [(4, 1, 8), (8, 2, 16), (12, 2, 24), (12, 1, 6)])
def test_length_short_sets_cards_aside_unseen_after_the_deal(seats, decks, deck):
    full, short = (Anomie(seats, {"decks": decks, "length": length}) for length in ("full", "short"))
    assert (short.view().deck, short.view(0).memory.gone) == (deck, ())
    assert (where(short)["hands"], census(short)) == (where(full)["hands"], census(full))
