"""Bleeder's pictures."""

import pytest

from benchmarks.pictures import played
from bot.engine.bleeder.game import Bleeder
from bot.show.bleeder import pictures as bleeder
from bot.show.bleeder.pictures.chart import Look, looks
from tests.show.art.support import FOUR, after, assert_fits


@pytest.mark.parametrize(
    "options",
    [{"bandages_to_close": 1, "win": "as_printed"}, {"bandages_to_close": 3, "wounds_to_close": 13}],
)
def test_each_turn_of_bleeder_has_its_own_board(options):
    game, boards = Bleeder(4, options), set()
    while not game.over:
        boards.add(bleeder.board(played(game, 4).view(), FOUR))
        assert_fits(bleeder.hand(game.view(0).hand, None))
    assert len(boards) == 13
    for png in (*boards, bleeder.ending(game.view(), FOUR)):
        assert_fits(png)


def test_a_bleeder_board_hides_hands_and_locked_cards():
    games = [played(Bleeder(4, seed=seed), 3) for seed in (1, 2)]
    assert games[0].laid != games[1].laid
    assert len({bleeder.board(game.view(seat), FOUR) for game in games for seat in (None, 0, 3)}) == 1


def test_a_hand_shows_the_locked_card():
    view = played(Bleeder(4), 1).view(0)
    assert bleeder.hand(view.hand, view.laid) != bleeder.hand(view.hand, None)


def test_the_chart_tells_the_wounds_apart_and_omits_ranks_not_in_the_game():
    turns = "2H 3H 4C 4D", "2C 2D 3C 9C", "5H 9D 9S 8C", "4H 3D 5C 8D", "5D 5S 4S 8S"
    game = Bleeder(4, position={"hands": [list(hand) for hand in zip(*map(str.split, turns), strict=True)]})
    after(game, *(f"{seat} play {card}" for turn in turns[:2] for seat, card in enumerate(turn.split())))
    assert looks(game.view()) == {2: Look.CLOSED, 3: Look.OPEN, 4: Look.LOST, 5: Look.UNOPENED}
