"""People do things at random, and whatever they do the table keeps moving."""

import random
from contextlib import suppress

import pytest

from bot.engine.errors import IllegalMoveError
from bot.host import clocks, play, seating
from bot.model import Standing
from bot.refusals import RefusedError
from bot.tempo import DAY
from tests.host.room import MIKA, MODERATOR, NEWCOMER, PEOPLE


async def meddle(room, chance):
    everyone = [*PEOPLE, NEWCOMER]
    person, roll = chance.choice(everyone), chance.random()
    seat = room.state.seat_of(person.id)
    if roll < 0.4 and seat is not None and room.table.prompt_for(seat):
        move = chance.choice(room.table.game.legal_moves(seat))
        await room.move(person, str(move).partition(" ")[2])
    elif roll < 0.55:
        await room.wait(chance.choice([1, 2, 30, 61, 121]))
    elif roll < 0.6:
        await room.restart(downtime=DAY, pace=chance.choice([0, 1.5]))
    elif roll < 0.65:
        await room.do(seating.remove, person, chance.choice(everyone).id)
    elif roll < 0.67:
        await room.do(play.judge_words, MODERATOR, [1], Standing.STRUCK)
    else:
        actions = [seating.join, seating.join, seating.come_back, seating.leave, clocks.pause, clocks.resume]
        await room.do(chance.choice(actions), person)


@pytest.mark.parametrize("seed", range(12))
async def test_a_table_always_has_a_clock_running_and_ends_when_left_alone(room, seed):
    chance, seats_seen = random.Random(seed), {}
    if seed % 3 == 0:
        await room.start(people=chance.randint(2, 4))
    elif seed % 3 == 1:
        await room.lay_joker(people=chance.randint(2, 4))
        await room.propose(held=True)
    else:
        await room.lay_joker(people=3, joker="spree")
        await room.move(MIKA, "go voters 1,2 held")

    for _ in range(120):
        with suppress(RefusedError, IllegalMoveError):
            await meddle(room, chance)
        table = room.table
        if not table.state.live:
            break
        assert room.host.time.thinking(table.id) or clocks.next_due(table) is not None
        assert table.state.host in table.state.people or not table.state.people
        assert not table.state.barred & set(table.state.people)
        for user in table.state.people:
            assert seats_seen.setdefault(user, table.state.seat_of(user)) == table.state.seat_of(user)

    await room.wait(DAY)
    assert not room.state.live
