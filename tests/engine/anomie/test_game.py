"""Anomie's rules and rulings, Jokers apart."""

import pytest

from bot.engine.anomie.events import Aced, Discarded
from bot.engine.anomie.game import Anomie
from bot.engine.anomie.joker.effects import Pile
from bot.engine.anomie.view import PileView
from bot.engine.cards import JOKER, parse_card
from bot.engine.errors import MalformedError
from tests.engine.support import anomie, fouling, play, where


def refused(game, move, reason):
    with fouling(reason):
        play(game, move)


def test_each_player_is_dealt_three_cards_and_an_objective_that_is_never_a_joker():
    for seed in range(60):
        position = Anomie(12, {"decks": 1}, seed).report()["position"]
        assert [len(hand) for hand in position["hands"]] == [3] * 12
        assert [len(held) for held in position["objectives"]] == [1] * 12
        assert ["JOKER"] not in position["objectives"]
        assert len(position["deck"]) == 6


def test_ruling_seats():
    assert [prompt.seat for prompt in Anomie(4).prompts()] == [0]
    for seats in (3, 13):
        with pytest.raises(MalformedError, match=f"Anomie needs 4 to 12 players, not {seats}"):
            Anomie(seats)


def test_only_the_player_whose_turn_it_is_lays_a_card_from_their_hand():
    game = anomie("2C | 3C | 4C | 5C")
    refused(game, "1 play 3C in", "not your turn")
    refused(game, "0 play 3C in", "not in your hand")
    refused(game, "0 play 2C in take", "no power")
    refused(game, "0 discard in", "Only a King's victim")
    refused(game, "4 play 2C in", "no such seat")


def test_ruling_drawing():
    game = anomie("QH | 2C 3C | 4C | 5C", deck="2S 3S 5S 6S 7S", out="2D 3D 4D")
    play(game, "0 play QH in target 1")
    assert where(game)["hands"] == "2S 3S 5S | 2C 3C 2D 3D 4D | 4C | 5C"
    play(game, "1 play 2C in")
    assert where(game)["deck"] == "6S 7S"


def test_ruling_empty_hand_draws_at_the_start_of_its_turn():
    game = anomie("2C 3C 4C 5C | | 6C | 7C", deck="2S 3S 5S 6S")
    play(game, "0 play 2C in")
    assert (game.view().turn, str(game.view(1).hand)) == (1, "(2S, 3S, 5S)")


def test_ruling_empty_hand_is_passed_over_until_a_queen_brings_it_back():
    game = anomie("2C 3C | | QH | ")
    play(game, "0 play 2C in")
    assert game.view().turn == 2
    play(game, "2 play QH out target 3")
    assert (game.view().turn, where(game)["hands"]) == (3, "3C | | | 2C")


def test_ruling_the_end_is_checked_after_the_power_and_objectives_stay_out():
    game = anomie("QH | | | ", out="2C")
    play(game, "0 play QH in target 2")
    assert not game.over
    play(game, "2 play 2C out")
    assert game.over
    assert where(game) == {
        "hands": "| | |",
        "objectives": "7H | 9C | 4S | 10D",
        "deck": "",
        "in_": "QH",
        "out": "2C",
    }


def test_ruling_what_is_public():
    view = anomie("2C 3C | 4C | | 5C", "7H 8H | 9C | | 10D", "2S 3S", in_="2D 3D* 4D", out="5D* 6D").view()
    assert view.piles == {
        Pile.IN: PileView(3, parse_card("2D"), 1, None),
        Pile.OUT: PileView(2, None, 1, None),
    }
    assert [(seat.cards, seat.objectives) for seat in view.seats] == [(2, 2), (1, 1), (0, 0), (1, 1)]
    assert (view.deck, view.ending, view.hand, view.objectives) == (2, None, (), ())


def test_ruling_powers_are_optional():
    game = anomie("JH | 2C | 3C | 4C", out="2D 3D")
    play(game, "0 play JH in")
    assert (where(game)["in_"], where(game)["out"]) == ("JH", "2D 3D")


def test_ruling_powers_are_whole_and_only_for_the_card_laid():
    game = anomie("JH | 2C | 3C | 4C", out="KD 3D 4D")
    refused(game, "0 play JH in take run 0 1", "cannot be taken")
    play(game, "0 play JH in take")
    assert (game.view().victim, game.view().turn) == (None, 1)


@pytest.mark.parametrize(("out", "expected"), [("2D", "2D JH"), ("", "JH")])
def test_ruling_powers_take_what_a_short_pile_has(out, expected):
    game = anomie("JH | 2C | 3C | 4C", out=out)
    play(game, "0 play JH in take")
    assert (where(game)["in_"], where(game)["out"]) == (expected, "")


def test_ruling_jack():
    game = anomie("JH | 2C | 3C | 4C", in_="8S", out="2D* 3D 4D")
    (jacked,) = play(game, "0 play JH in take")
    assert (where(game)["in_"], where(game)["out"]) == ("2D* 3D JH 8S", "4D")
    assert str(jacked.cards) == "(None, 3D)"
    assert str(game.view(0).memory.piles[Pile.IN]) == "(None, 3D, JH, 8S)"


def test_ruling_queen():
    game = anomie("QH | 2C | | 4C", in_="2D 3D* 4D 5D")
    refused(game, "0 play QH out target 0", "another player")
    (queened,) = play(game, "0 play QH out target 2")
    assert (where(game)["hands"], where(game)["in_"]) == ("| 2C | 2D 3D 4D | 4C", "5D")
    assert str(queened.cards) == "(2D, None, 4D)"
    assert str(game.view(0).memory.hands[2]) == "(2D, 4D)"


def test_ruling_king_the_victim_picks_the_pile():
    game = anomie("KH | 2C | 3C | 4C", "7H | 9C | 4S 5S | 10D", deck="6D 7D")
    play(game, "0 play KH in target 2")
    assert [prompt.seat for prompt in game.prompts()] == [2]
    refused(game, "0 discard out", "Only a King's victim")
    assert play(game, "2 discard out") == [Discarded(2, Pile.OUT, 2, replaced=True)]
    assert where(game) == {
        "hands": "7D | 2C | 3C | 4C",
        "objectives": "7H | 9C | 6D | 10D",
        "deck": "",
        "in_": "KH",
        "out": "4S* 5S*",
    }


def test_ruling_king_an_empty_hand_is_judged_after_the_king_has_left_it():
    game = anomie("KH | | 3C | 4C", deck="6D")
    refused(game, "0 play KH in target 0", "who holds cards")
    refused(game, "0 play KH in target 1", "who holds cards")
    game = anomie("KH 2C | | 3C | 4C")
    play(game, "0 play KH in target 0", "0 discard in")
    assert (where(game)["objectives"], where(game)["in_"]) == ("2C | 9C | 4S | 10D", "7H* KH")


def test_with_the_deck_empty_a_kings_victim_gets_a_random_card_from_their_hand():
    drawn = set()
    for seed in range(20):
        game = anomie("KH | 2C JOKER 3C | 4C | 5C", seed=seed)
        play(game, "0 play KH in target 1", "1 discard in")
        drawn.add(str(*game.view(1).objectives))
    assert drawn == {"2C", "3C"}


def test_ruling_king_a_joker_is_passed_over_where_it_lies():
    game = anomie("KH 2S 3S 5S | 2C | 3C | 4C", deck="JOKER 6D 7D")
    play(game, "0 play KH in target 1", "1 discard in")
    assert (where(game)["objectives"], where(game)["deck"]) == ("7H | 6D | 4S | 10D", "JOKER 7D")


def test_ruling_king_with_nothing_to_draw_the_old_objective_stays():
    game = anomie("KH | JOKER | 3C | 4C", deck="JOKER")
    assert play(game, "0 play KH in target 1", "1 discard in") == [Discarded(1, Pile.IN, 0, replaced=False)]
    assert (where(game)["objectives"], where(game)["in_"]) == ("7H | 9C | 4S | 10D", "KH")


def test_ruling_ace():
    game = anomie("AH 2S | | 2C 3C | 4C", out="8D")
    for target in (0, 1):
        refused(game, f"0 play AH in target {target} out", "another player who holds cards")
    refused(game, "0 play AH in target 2", "a pile to put them on")
    assert play(game, "0 play AH in target 2 out") == [Aced(0, parse_card("AH"), Pile.IN, 2, Pile.OUT, 2)]
    assert (where(game)["hands"], where(game)["out"]) == ("2S | | | 4C", "2C* 3C* 8D")
    assert str(game.view(0).memory.piles[Pile.OUT]) == "(None, None, 8D)"


@pytest.mark.parametrize(
    ("objectives", "in_", "out", "points"),
    [
        ("7H", "2H", "", 1),
        ("7H", "2D 2S", "2C", 0),
        ("7H", "", "2D 2H", -2),
        ("7H", "7S", "", 3),
        ("7H", "", "7S", -3),
        ("7H", "", "7D", -4),
        ("7H", "2H* 7C*", "3D*", 3),
        ("7H", "JOKER", "JOKER", 0),
        ("7H 2S", "2H 7S", "", 8),
        ("", "2H", "3H", 0),
    ],
)
def test_ruling_scoring(objectives, in_, out, points):
    assert anomie("|||", f"{objectives}|||", in_=in_, out=out).outcome().scores == (points, 0, 0, 0)


def test_ruling_scoring_highest_wins_even_below_zero_and_ties_share():
    outcome = anomie("|||", "7H | 9C | 4S | 10D", out="2H 2C 3C").outcome()
    assert (outcome.scores, outcome.winners) == ((-1, -2, -2, -1), (0, 3))


@pytest.mark.parametrize(("decks", "turns"), [(1, 162), (2, 324)])
def test_ruling_no_endless_game(decks, turns):
    game = anomie("QH | | | ", out="QS", decks=decks)
    for turn in range(turns):
        play(game, "1 play QS out target 0" if turn % 2 else "0 play QH in target 1")
    assert [str(move) for move in game.legal_moves(0)] == ["0 play QH in", "0 play QH out"]
    refused(game, "0 play QH in target 1", "no power")
    assert game.view().laws.powerless == {0, 12}


@pytest.mark.parametrize("hidden", ["JOKER", "2C"])
def test_a_remembered_card_is_forgotten_when_its_twin_is_laid(hidden):
    game = anomie(f"QH | {hidden} | 3C | 4C", out="JOKER")
    play(game, "0 play QH in target 1")
    assert game.view(0).memory.hands[1] == (JOKER,)
    play(game, "1 play JOKER in")
    assert game.view(0).memory.hands[1] == ()
    assert str(*game.view(1).memory.hands[1]) == hidden
