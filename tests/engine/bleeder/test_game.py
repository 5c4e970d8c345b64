"""Bleeder's rules, rulings and options."""

import pytest

from bot.engine.bleeder.game import Bleeder
from bot.engine.bleeder.moves import Finish, Intent
from bot.engine.bleeder.options import Rules
from bot.engine.bleeder.patient import Condition, Result
from bot.engine.bleeder.view import Certain, FinishedEarly, Locked
from bot.engine.cards import RANK_MARKS
from bot.engine.errors import MalformedError
from tests.engine.bleeder.support import played, results, turn
from tests.engine.support import bleeder, fouling, play


def closing(wounds):
    """Thirteen turns in which the first so many hearts each come a turn before their bandages."""
    hearts = RANK_MARKS[1:]
    bandages = (hearts[wounds], *hearts[:wounds], *hearts[wounds + 1 :])
    return [f"{heart}H {mark}D {mark}C {mark}S" for heart, mark in zip(hearts, bandages, strict=True)]


def test_the_deal_is_thirteen_cards_each():
    game = Bleeder(4)
    hands = [game.view(seat).hand for seat in range(4)]
    assert [len(hand) for hand in hands] == [13, 13, 13, 13]
    assert len(set().union(*hands)) == 52


@pytest.mark.parametrize("seats", [3, 5])
def test_it_is_for_exactly_four(seats):
    with pytest.raises(MalformedError, match=f"Bleeder needs exactly 4 players, not {seats}"):
        Bleeder(seats)


def test_a_card_is_secret_until_all_four_are_down_and_cannot_be_changed():
    game = bleeder("2H 3H | 2D 3D | 2C 3C | 2S 3S")
    assert play(game, "2 play 3C") == [Locked(2)]
    assert (str(game.view(2).laid), game.view(1).laid, game.view().reveals) == ("3C", None, ())
    with fouling("cannot be changed"):
        play(game, "2 play 2C")
    with fouling("not in your hand"):
        play(game, "0 play 2C")


def test_a_wound_stays_with_its_player_and_two_bandages_close_it_over_turns():
    turns = ("2D 3D 7H 4D", "7D 2C 3C 4C", "2S 7C 3S 4S", "5D 5C 5S 7S")
    assert results(played(*turns, stop=1)) == "wasted wasted opened wasted"
    assert results(played(*turns, stop=2)) == "bandaged wasted wasted wasted"
    assert results(played(*turns, stop=3)) == "wasted closed wasted wasted"
    game = played(*turns)
    wound = game.view().wounds[7]
    assert results(game) == "wasted wasted wasted spare"
    assert (wound.condition, wound.seat, str(wound.bandages)) == (Condition.CLOSED, 2, "(7D, 7C, 7S)")


@pytest.mark.parametrize(
    ("cards", "expected"),
    [
        ("2H 3H 4D 5D", "opened opened wasted wasted"),
        ("2H 3H 4H 5D", "set_aside set_aside set_aside wasted"),
        ("2H 3H 4H 5H", "set_aside set_aside set_aside set_aside"),
    ],
)
def test_three_or_four_hearts_are_the_artery(cards, expected):
    assert results(played(cards)) == expected


@pytest.mark.parametrize(("closed", "won", "winners"), [(8, False, ()), (9, True, (0, 1, 2, 3))])
def test_ruling_the_team_wins_with_nine_of_thirteen_closed(closed, won, winners):
    game = played(*closing(closed))
    assert game.report() == {"over": True, "closed": closed, "open": 13 - closed, "won": won, "arteries": 0}
    assert game.outcome().winners == winners


def test_ruling_a_bandage_revealed_with_its_heart_is_discarded():
    assert results(played("7H 7D 7C 2S")) == "opened wasted wasted wasted"


def test_ruling_set_aside_hearts_count_as_open_and_their_bandages_are_discarded():
    game = played("2H 3H 4H 9D", "2D 2C 2S 3D")
    assert results(game) == "wasted wasted wasted wasted"
    assert game.report() == {"over": True, "closed": 0, "open": 3, "won": False, "arteries": 1}


def test_ruling_all_turns_are_played_and_the_table_is_told_once_the_result_is_certain():
    turns = closing(9)
    game = played(*turns, stop=0)
    told = [(n, event) for n, cards in enumerate(turns, 1) for event in turn(game, cards)[2:]]
    assert told == [(9, Certain(won=True))]
    assert (game.over, game.moves_made) == (True, 52)


def test_ruling_the_first_player_only_fixes_the_order_shown():
    forwards, backwards = (bleeder("2H | 3D | 4C | 5S") for _ in range(2))
    assert [prompt.seat for prompt in forwards.prompts()] == [0, 1, 2, 3]
    reveal = play(backwards, "3 play 5S", "2 play 4C", "1 play 3D", "0 play 2H")[1]
    assert reveal == turn(forwards, "2H 3D 4C 5S")[1]
    assert str(reveal.cards) == "(2H, 3D, 4C, 5S)"


@pytest.mark.parametrize(
    ("difficulty", "safe", "to_close"), [("standard", 2, 9), ("serious", 1, 11), ("critical", 1, 12)]
)
def test_option_difficulty(difficulty, safe, to_close):
    assert Bleeder(4, {"difficulty": difficulty}).view().rules == Rules(safe, to_close, 2, False, False)
    assert played(*closing(to_close), difficulty=difficulty).report()["won"] is True
    assert played(*closing(to_close - 1), difficulty=difficulty).report()["won"] is False


def test_option_safe_hearts_overrides_the_difficulty():
    assert results(played("2H 3H 4D 5D", difficulty="serious")) == "set_aside set_aside wasted wasted"
    assert results(played("2H 3H 4H 5D", difficulty="serious", safe_hearts=3)) == "opened opened opened wasted"


def test_option_wounds_to_close_overrides_the_difficulty():
    assert played(*closing(3), difficulty="critical", wounds_to_close=3).report()["won"] is True


@pytest.mark.parametrize(
    ("needed", "expected"),
    [(1, "closed spare spare wasted"), (3, "bandaged bandaged closed wasted")],
)
def test_option_bandages_to_close(needed, expected):
    assert results(played("7H 2D 3D 4D", "7D 7C 7S 5D", bandages_to_close=needed)) == expected


def test_option_same_turn_bandages():
    assert results(played("7D 7C 7H 2S", same_turn_bandages="on")) == "bandaged closed opened wasted"
    artery = played("7D 2H 7H 3H", same_turn_bandages=True)
    assert artery.view().reveals[0].results[0] is Result.WASTED


@pytest.mark.parametrize(("closed", "won"), [(0, True), (4, True), (5, False)])
def test_option_win_as_printed(closed, won):
    report = played(*closing(closed), win="as_printed").report()
    assert (report["closed"], report["won"]) == (closed, won)


def test_signals_last_for_a_turn_and_are_limited():
    game = bleeder("2H 3H | 2D 3D | 2C 3C | 2S 3S")
    play(game, "1 signal heart", "1 signal nothing_safe")
    assert game.view().intents == {1: Intent.NOTHING_SAFE}
    with fouling("already said"):
        play(game, "1 signal nothing_safe")
    play(game, *["1 signal either", "1 signal bandage"] * 2)
    with fouling("enough signals"):
        play(game, "1 signal heart")
    turn(game, "2H 2D 2C 2S")
    assert game.view().intents == {}


def test_three_players_can_finish_once_the_result_is_certain():
    with fouling("not certain yet"):
        play(played(*closing(9), stop=8), "0 finish")
    game = played(*closing(9), stop=9)
    play(game, "0 finish", "3 finish")
    with fouling("already voted"):
        play(game, "3 finish")
    assert play(game, "1 finish") == [Finish(1), FinishedEarly(10, game.view().reveals[9:])]
    assert (game.over, game.report()["won"], len(game.view().reveals)) == (True, True, 13)


def test_a_certain_game_can_be_closed_and_no_other():
    assert played(*closing(9), stop=8).closing_moves() == []
    game = played(*closing(9), stop=9)
    play(game, "1 finish")
    for move in game.closing_moves():
        game.play(move)
    assert (game.over, game.won, game.closing_moves()) == (True, True, [])
