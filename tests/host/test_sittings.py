from bot.domain.tables import News, Sitting
from bot.host import seating
from tests.host.harness import AL, JO, MIKA, NEWCOMER, SAM


def of_seat(harness, seat):
    return [each for each in harness.state.sittings if each.seat == seat]


async def lay_cards(harness, *people):
    for person in people:
        await harness.move(person, f"play {harness.table.game.view(harness.state.seat_of(person.id)).hand[-1]} in")


async def change_hands(harness):
    """Jo plays once, misses a turn and leaves, and Nia takes the seat."""
    await harness.start("anomie")
    await lay_cards(harness, MIKA, JO, SAM, AL, MIKA)
    await harness.wait(121)
    await lay_cards(harness, SAM)
    await harness.do(seating.leave, JO)
    await lay_cards(harness, AL)
    await harness.do(seating.join, NEWCOMER)
    await lay_cards(harness, MIKA, NEWCOMER)


CHANGES = [
    Sitting(1, 0, JO.id, moves=1),
    Sitting(1, 5, JO.id, computer=True, moves=1),
    Sitting(1, 6, JO.id),
    Sitting(1, 7, JO.id, computer=True),
    Sitting(1, 8, NEWCOMER.id, moves=1),
]


async def test_each_move_is_put_down_to_whoever_made_it(harness):
    await change_hands(harness)
    await harness.restart()
    assert of_seat(harness, 1) == CHANGES
    assert [harness.state.sitting(1, move) for move in (1, 5, 9)] == [CHANGES[0], CHANGES[1], CHANGES[4]]


async def test_a_table_stored_without_sittings_gets_them_from_its_notices(harness):
    await change_hands(harness)
    recorded = harness.state.sittings
    await harness.host.store.database.write(("UPDATE tables SET state = json_remove(state, '$.sittings')", ()))
    await harness.restart()
    assert harness.state.sittings == recorded


async def test_a_passer_by_is_announced_once_and_leaves_no_record(harness):
    await harness.start("anomie", people=2)
    lines = len(harness.table.lines)
    for _ in range(5):
        await harness.do(seating.join, NEWCOMER)
        await harness.do(seating.leave, NEWCOMER)
    assert [line.news for line in harness.table.lines[lines:]] == [News.TOOK_OVER, News.LEFT]
    assert len(of_seat(harness, 2)) == 1
