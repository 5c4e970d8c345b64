"""Whom a game counts for."""

import pytest

from bot.host import seating
from tests.host.harness import AL, GUILD, JO, MIKA, NEWCOMER, PEOPLE


async def play(harness, turns=13):
    """Whoever is awaited plays, until this many turns are over."""
    people = {person.id: person for person in (*PEOPLE, NEWCOMER)}
    while harness.state.live and len(harness.table.game.view().reveals) < turns:
        await harness.move(people[harness.state.seats[harness.table.ticking()[0][0].seat].user])


async def totals(harness, user=0):
    return [(t.games, t.wins, t.unscored) for t in await harness.host.store.totals.of(GUILD, user)]


async def test_leaving_late_keeps_neither_a_loss_off_the_record_nor_a_latecomer_on_it(harness):
    await harness.start(people=4, wounds_to_close=13)
    await play(harness, 11)
    await harness.do(seating.leave, JO)
    await harness.do(seating.join, NEWCOMER)
    await play(harness)
    assert (await totals(harness, JO.id), await totals(harness, NEWCOMER.id)) == ([(1, 0, 0)], [])


async def test_a_win_goes_to_those_who_played_half_of_the_game(harness):
    await harness.start(people=4, wounds_to_close=1)
    await harness.do(seating.leave, AL)
    await play(harness, 2)
    await harness.do(seating.leave, JO)
    await harness.do(seating.join, NEWCOMER)
    await play(harness)

    assert harness.table.game.outcome().winners
    assert [await totals(harness, p.id) for p in (MIKA, NEWCOMER, JO, AL)] == [
        [(1, 1, 0)],
        [(1, 1, 0)],
        [(1, 0, 1)],
        [],
    ]


async def test_someone_who_never_moves_gets_no_win_and_lifts_nobody_up_the_leaderboard(harness):
    await harness.start(people=2, wounds_to_close=1)
    while JO.id in harness.state.people:
        await harness.move(MIKA)
        await harness.wait(121)
    await play(harness)

    assert (await totals(harness, MIKA.id), await totals(harness, JO.id)) == ([(1, 1, 0)], [])
    assert await harness.host.store.totals.places(GUILD, "bleeder", 5, MIKA.id) == []


@pytest.mark.parametrize("way_out", [seating.leave, seating.end])
async def test_walking_out_of_a_game_alone_counts_as_not_winning_it(harness, way_out):
    await harness.start(people=1)
    await play(harness, 3)
    await harness.do(way_out, MIKA)
    assert (await totals(harness, MIKA.id), await harness.host.store.results.count(GUILD)) == ([(1, 0, 1)], 0)


async def test_the_servers_average_leaves_out_computers(harness):
    await harness.start("anomie", people=1)
    while harness.state.live:
        await harness.do(lambda change: change.play(change.game.timeout_move(0)))
    scores = harness.table.game.outcome().scores
    [server] = await harness.host.store.totals.of(GUILD)
    assert server.points == scores[0] != sum(scores) / 4


async def test_the_furthest_patient_is_the_highest_saved_under_its_own_rules(harness):
    rows = [(1, "patient=2", 1), (2, "patient=10", 1), (1, "patient=11", 0), (1, "patient=12 safe_hearts=3", 1)]
    insert = "INSERT INTO tallies VALUES (?, 101, 'bleeder', ?, 'people', 1, ?, 0, 0, '[]')"
    await harness.host.store.database.write(*((insert, row) for row in rows))
    assert [await harness.host.store.results.furthest(user, "bleeder", "patient") for user in (101, 102)] == [10, 0]
