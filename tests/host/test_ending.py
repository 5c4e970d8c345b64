"""What goes on record when a table is ended early is what its people were told would."""

import pytest

from bot.domain.tables import Counts, Status
from bot.host import seating
from bot.host.outcome import if_ended
from tests.host.harness import GUILD, MIKA, PEOPLE


async def lose(harness):
    while not harness.table.game.closing_moves():
        await harness.move(PEOPLE[harness.table.ticking()[0][0].seat])
    assert harness.state.live


async def record(harness):
    return [(each.games, each.wins) for each in await harness.host.store.totals.of(GUILD, MIKA.id)]


@pytest.mark.parametrize(("people", "action"), [(4, seating.end), (1, seating.end), (1, seating.leave)])
async def test_a_game_that_is_ended_once_its_result_is_certain_has_that_result(harness, people, action):
    await harness.start(people=people, difficulty="critical")
    await lose(harness)
    assert if_ended(harness.table) is Counts.RESULT
    await harness.do(action, MIKA)
    assert harness.state.status is Status.OVER
    assert await record(harness) == [(1, 0)]
    assert harness.state.series.games == 1


@pytest.mark.parametrize(
    ("people", "moves", "counts", "recorded"),
    [(1, 0, Counts.NOTHING, []), (1, 1, Counts.NOT_WON, [(1, 0)]), (2, 1, Counts.NOTHING, [])],
)
async def test_an_open_game_that_is_ended_counts_as_was_said(harness, people, moves, counts, recorded):
    await harness.start("anomie", people)
    for _ in range(moves):
        await harness.move(MIKA, "play 2C in")
    assert if_ended(harness.table) is counts
    await harness.do(seating.end, MIKA)
    assert await record(harness) == recorded
