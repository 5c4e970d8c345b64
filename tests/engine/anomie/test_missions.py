"""Our own missions, each on both sides of its line."""

import pytest

from bot.engine.anomie.game import Anomie
from bot.engine.anomie.missions import CLASSIC, Mission, fulfilled
from bot.show.anomie.rules import mission_card, mission_title

# Seat 0 holds the mission. Its neighbour is seat 1.
JUST_MET_AND_JUST_MISSED = {
    Mission.NEIGHBOUR_FIRST: ([0, 5, 5, 1], [0, 5, 6, 1]),
    Mission.RUNNER_UP: ([4, 5, 4, 1], [5, 5, 4, 1]),
    Mission.LAST: ([1, 5, 1, 3], [2, 5, 1, 3]),
    Mission.NEAREST_ZERO: ([2, -2, 9, -7], [-2, 1, 9, -7]),
    Mission.IN_BETWEEN: ([2, 3, 9, 1], [2, 3, 0, 2]),
    Mission.ABOVE_BOTH: ([2, 1, 9, 1], [2, 1, 0, 2]),
    Mission.CLOSE_TO_NEIGHBOUR: ([-1, 2, 9, 9], [-1, -5, -1, -1]),
    Mission.ACROSS_ZERO: ([1, -1, 9, 9], [0, -1, 9, 9]),
    Mission.TIED: ([3, 1, 3, 2], [3, 2, 2, 4]),
    Mission.MOST_ABOVE_ZERO: ([-9, 1, 1, 1], [-9, 0, 1, 1]),
}


def succeeds(mission, scores, seat=0):
    return seat in fulfilled([mission] * len(scores), scores)


@pytest.mark.parametrize("seat", range(4))
@pytest.mark.parametrize("mission", [mission for mission in Mission if mission not in CLASSIC])
def test_a_mission_is_settled_as_it_is_worded(mission, seat):
    met, missed = (scores[-seat:] + scores[:-seat] for scores in JUST_MET_AND_JUST_MISSED[mission])
    assert succeeds(mission, met, seat)
    assert not succeeds(mission, missed, seat)


@pytest.mark.parametrize(("seats", "needed"), [(4, 3), (5, 4), (6, 5), (8, 6), (12, 9)])
def test_three_quarters_is_rounded_up(seats, needed):
    assert succeeds(Mission.MOST_ABOVE_ZERO, [1] * needed + [0] * (seats - needed))
    assert not succeeds(Mission.MOST_ABOVE_ZERO, [1] * (needed - 1) + [0] * (seats - needed + 1))


@pytest.mark.parametrize(
    ("seats", "version", "withheld"),
    [
        (6, 2, set()),
        (7, 2, {Mission.RUNNER_UP}),
        (9, 2, {Mission.RUNNER_UP, Mission.NEIGHBOUR_FIRST, Mission.MOST_ABOVE_ZERO}),
        (12, 1, set()),
    ],
)
def test_hopeless_missions_of_ours_are_withheld_at_large_tables_but_not_from_old_games(seats, version, withheld):
    games = (Anomie(seats, {"missions": "all"}, seed, rules=version) for seed in range(30))
    assert set(Mission).difference(*(game.missions for game in games)) == withheld


def test_every_mission_has_its_own_words():
    assert len({mission_title(mission) for mission in Mission}) == len(Mission)
    cards = {mission: mission_card(mission, ["Ana", "{Ben}"], 0).partition(":** ")[2] for mission in Mission}
    assert len(set(cards.values())) == len(Mission)
    assert cards[Mission.CLOSE_TO_NEIGHBOUR] == "You win if you end within 3 points of {Ben}."
