"""Bleeder's chart."""

import pytest

from benchmarks.pictures import played
from bot.engine.bleeder.game import Bleeder
from bot.engine.bleeder.options import PATIENTS
from bot.show.bleeder.board import picture
from bot.show.bleeder.chart import Look, looks
from bot.show.bleeder.portrait import Mood, portrait
from tests.engine.bleeder import support
from tests.show.art.support import assert_fits


@pytest.mark.parametrize(
    "options",
    [
        {"bandages_to_close": 1, "win": "as_printed"},
        {"bandages_to_close": 3, "wounds_to_close": 13},
        {"patient": 12},
        {"bandages_to_close": 3, "deep": "K", "blood": 99},
    ],
)
def test_each_turn_has_its_own_chart(options):
    game, charts = Bleeder(4, options), set()
    while not game.over:
        charts.add(picture(played(game, 4).view()).png())
    assert len(charts) == 13
    for png in charts:
        assert_fits(png)


def test_every_patient_has_a_look_of_their_own():
    assert len({portrait.__wrapped__(number, Mood.WORRIED).png() for number in (None, *range(1, 13))}) == 13
    for number in PATIENTS:
        assert_fits(picture(Bleeder(4, {"patient": number}).view()).png())


def test_the_chart_and_its_alt_text_hide_hands_and_locked_cards():
    games = [played(Bleeder(4, seed=seed), 3) for seed in (1, 2)]
    assert games[0].laid != games[1].laid
    first, *rest = (picture(game.view(seat)) for game in games for seat in (None, 0, 3))
    assert all(first == other and first.draws_like(other) for other in rest)


def test_the_chart_and_its_alt_text_tell_the_wounds_apart_and_omit_ranks_not_in_the_game():
    turns = "2H 3H 4C 4D", "2C 2D 3C 9C", "5H 9D 9S 8C", "4H 3D 5C 8D", "5D 5S 4S 8S"
    view = support.played(*turns, stop=2).view()
    assert looks(view) == {2: Look.CLOSED, 3: Look.OPEN, 4: Look.LOST, 5: Look.UNOPENED}
    assert "Open, 1 bandage to go: 3♥\nNot opened yet: 5♥\nClosed: 2♥\nLost: 4♥\n" in picture(view).alt
