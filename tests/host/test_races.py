import sqlite3
from contextlib import closing

import pytest

from bot.host import lobby, seating
from bot.model import News, Setup, Status
from bot.refusals import Why
from bot.store import database
from tests.host.room import AL, BURN, CHANNEL, GUILD, JO, MIKA, MODERATOR, NEWCOMER, PEOPLE, SAM, SWAP, adding


async def test_two_commands_at_once_open_one_table(room):
    opening = [room.host.open("bleeder", GUILD, CHANNEL, person, Setup()) for person in (MIKA, JO)]
    assert await room.at_once(*opening) == [None, Why.CHANNEL_BUSY]
    assert len(await room.host.store.tables.active()) == 1


async def test_a_double_join_takes_one_seat_and_the_last_seat_goes_to_one_person(room):
    await room.lobby(people=3)
    whys = await room.at_once((seating.join, AL), (seating.join, AL), (seating.join, NEWCOMER))
    assert whys == [None, Why.ALREADY_SEATED, Why.FULL]
    assert room.state.people == [person.id for person in PEOPLE]


async def test_a_double_start_deals_once(room):
    await room.lobby()
    whys = await room.at_once((lobby.start, JO), (lobby.start, MIKA), (lobby.start, MIKA), (seating.leave_lobby, JO))
    assert whys == [Why.HOST_ONLY, None, Why.STARTED, Why.STARTED]
    assert room.news(News.STARTED) == [None]


async def test_four_people_double_clicking_lock_in_make_one_reveal(room):
    await room.start()
    clicks = [room.click(person) for person in PEOPLE for _ in range(2)]
    assert await room.at_once(*clicks) == [None, Why.NOT_AWAITED] * 3 + [None, Why.STALE]
    assert (len(room.moves()), len(room.table.game.view().reveals)) == (4, 1)


async def test_a_double_vote_counts_once_and_a_vote_after_the_close_not_at_all(room):
    await room.lay_joker()
    await room.propose()
    clicks = [room.click(JO, "vote allow"), room.click(JO, "vote object")]
    clicks += [room.click(SAM, "vote allow"), room.click(AL, "vote object")]
    assert await room.at_once(*clicks) == [None, Why.NOT_AWAITED, None, Why.NOT_AWAITED]
    [verdict] = room.table.game.view().verdicts
    assert (verdict.allowed, verdict.objected) == (2, 0)


async def test_spree_taps_that_outrun_the_screen_count_but_a_double_tap_counts_once(room):
    await room.lay_joker(joker="spree")
    go = room.click(MIKA, "go voters 1,2,3")
    await room.do(*go)
    swap, burn = (room.click(MIKA, adding(effects)) for effects in (SWAP, BURN))
    whys = await room.at_once(go, swap, swap, burn, room.click(MIKA, "stop"))
    assert whys == [Why.STALE, None, Why.STALE, None, None]
    assert room.table.game.view().joker.proposal.effects == SWAP + BURN


async def test_everyone_tapping_rematch_twice_makes_one_lobby(room):
    await room.start("anomie", people=2, missions="all")
    await room.play_out()
    old = room.table
    taps = [room.host.rematch(old, person, old.state.setup) for person in (JO, JO, MIKA, MIKA)]
    assert await room.at_once(*taps) == [None, Why.ALREADY_SEATED, None, Why.ALREADY_SEATED]
    [new] = room.host.live.values()
    assert [seat.user for seat in new.state.seats] == [JO.id, None, None, MIKA.id]
    assert (new.state.status, new.state.setup) == (Status.LOBBY, old.state.setup)


async def test_a_double_removal_is_announced_once(room):
    await room.start()
    removal = (seating.remove, MODERATOR, JO.id)
    assert await room.at_once(removal, removal) == [None, Why.THEY_ARE_NOT_SEATED]
    assert room.news(News.REMOVED) == [JO.id]


async def test_one_person_plays_at_two_tables_at_once(room):
    jobs = []
    for channel in (CHANNEL, CHANNEL + 1):
        await room.start(people=1, channel=channel)
        jobs.append(room.host.apply(room.id, *room.click(MIKA)))
    assert await room.at_once(*jobs) == [None, None]
    assert [table.game.view().turn for table in room.host.live.values()] == [2, 2]


async def test_a_locked_database_refuses_the_move_and_its_time_is_given_back(room, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0)
    await room.restart()
    await room.start("anomie")
    with closing(sqlite3.connect(room.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(database.StoreError):
            await room.move(MIKA)
        await room.wait(125)
    assert room.moves() == []
    await room.wait(110)
    assert room.news(News.MISSED) == []
    await room.wait(20)
    assert room.news(News.MISSED) == [MIKA.id]
