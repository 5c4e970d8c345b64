"""People do things at random, and whatever they do the table keeps moving."""

import random
from contextlib import suppress

import pytest

from bot.domain.refusals import RefusedError
from bot.domain.tables import Clearance
from bot.domain.tempo import DAY
from bot.engine.errors import IllegalMoveError
from bot.host import clocks, play, seating
from tests.host.harness import MIKA, MODERATOR, NEWCOMER, PEOPLE


async def meddle(harness, chance):
    everyone = [*PEOPLE, NEWCOMER]
    person, roll = chance.choice(everyone), chance.random()
    seat = harness.state.seat_of(person.id)
    if roll < 0.4 and seat is not None and harness.table.prompt_for(seat):
        move = chance.choice(harness.table.game.legal_moves(seat))
        await harness.move(person, str(move).partition(" ")[2])
    elif roll < 0.55:
        await harness.wait(chance.choice([1, 2, 30, 61, 121]))
    elif roll < 0.6:
        await harness.restart(downtime=DAY, pace=chance.choice([0, 1.5]))
    elif roll < 0.65:
        await harness.do(seating.remove, person, chance.choice(everyone).id)
    elif roll < 0.67:
        await harness.do(play.judge_words, MODERATOR, [1], Clearance.STRUCK)
    else:
        actions = [seating.join, seating.join_or_wait, seating.come_back, seating.leave, clocks.pause, clocks.resume]
        await harness.do(chance.choice(actions), person)


@pytest.mark.parametrize("seed", range(12))
async def test_a_table_always_has_a_clock_running_and_ends_when_left_alone(harness, seed):
    chance, seats_seen = random.Random(seed), {}
    if seed % 3 == 0:
        await harness.start(people=chance.randint(2, 4))
    elif seed % 3 == 1:
        await harness.lay_joker(people=chance.randint(2, 4))
        await harness.propose(held=True)
    else:
        await harness.lay_joker(people=3, joker="spree")
        await harness.move(MIKA, "go voters 1,2 held")

    for _ in range(120):
        with suppress(RefusedError, IllegalMoveError):
            await meddle(harness, chance)
        table = harness.table
        if not table.state.live:
            break
        assert harness.host.time.thinking(table.id) or clocks.next_due(table) is not None
        assert table.state.host in table.state.people or not table.state.people
        assert not table.state.barred & set(table.state.people)
        assert set(table.state.queue).isdisjoint({*table.state.holders, *table.state.barred})
        assert sum(each.moves for each in table.state.sittings) == sum(move[0].isdigit() for move in harness.moves())
        for user in table.state.people:
            assert seats_seen.setdefault(user, table.state.seat_of(user)) == table.state.seat_of(user)

    await harness.wait(DAY)
    assert not harness.state.live
