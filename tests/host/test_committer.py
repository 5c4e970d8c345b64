import asyncio
import sqlite3
import threading
from contextlib import closing

import pytest

from bot.domain.refusals import Why
from bot.domain.tables import News, Setup, Status
from bot.host import lobby, seating
from bot.host.table import Table
from bot.store import database
from tests.host.harness import AL, BURN, CHANNEL, GUILD, JO, MIKA, MODERATOR, NEWCOMER, PEOPLE, SAM, SWAP, adding


async def test_two_commands_at_once_open_one_table(harness):
    opening = [harness.host.open("bleeder", GUILD, CHANNEL, person, Setup()) for person in (MIKA, JO)]
    assert await harness.at_once(*opening) == [None, Why.CHANNEL_BUSY]
    assert len(await harness.host.store.tables.active()) == 1


async def test_a_double_join_takes_one_seat_and_the_last_seat_goes_to_one_person(harness):
    await harness.lobby(people=3)
    whys = await harness.at_once((seating.join, AL), (seating.join, AL), (seating.join, NEWCOMER))
    assert whys == [None, Why.ALREADY_SEATED, Why.FULL]
    assert harness.state.people == [person.id for person in PEOPLE]


async def test_a_double_start_deals_once(harness):
    await harness.lobby()
    whys = await harness.at_once((lobby.start, JO), (lobby.start, MIKA), (lobby.start, MIKA), (seating.leave_lobby, JO))
    assert whys == [Why.HOST_ONLY, None, Why.STARTED, Why.STARTED]
    assert harness.news(News.STARTED) == [None]


async def test_four_people_double_clicking_lock_in_make_one_reveal(harness):
    await harness.start()
    clicks = [harness.click(person) for person in PEOPLE for _ in range(2)]
    assert await harness.at_once(*clicks) == [None, Why.NOT_AWAITED] * 3 + [None, Why.STALE]
    assert (len(harness.moves()), len(harness.table.game.view().reveals)) == (4, 1)


async def test_a_double_vote_counts_once_and_a_vote_after_the_close_not_at_all(harness):
    await harness.lay_joker()
    await harness.propose()
    clicks = [harness.click(JO, "vote allow"), harness.click(JO, "vote object")]
    clicks += [harness.click(SAM, "vote allow"), harness.click(AL, "vote object")]
    assert await harness.at_once(*clicks) == [None, Why.NOT_AWAITED, None, Why.NOT_AWAITED]
    [verdict] = harness.table.game.view().verdicts
    assert (len(verdict.allowers), verdict.objectors) == (2, ())


async def test_spree_taps_that_outrun_the_screen_count_but_a_double_tap_counts_once(harness):
    await harness.lay_joker(joker="spree")
    go = harness.click(MIKA, "go voters 1,2,3")
    await harness.do(*go)
    swap, burn = (harness.click(MIKA, adding(effects)) for effects in (SWAP, BURN))
    whys = await harness.at_once(go, swap, swap, burn, harness.click(MIKA, "stop"))
    assert whys == [Why.STALE, None, Why.STALE, None, None]
    assert harness.table.game.view().joker.proposal.effects == SWAP + BURN


async def test_everyone_tapping_rematch_twice_makes_one_lobby(harness):
    await harness.start("anomie", people=2, missions="all")
    await harness.play_out()
    old = harness.table
    taps = [harness.host.rematch(old, person, old.state.setup) for person in (JO, JO, MIKA, MIKA)]
    assert await harness.at_once(*taps) == [None, Why.ALREADY_SEATED, None, Why.ALREADY_SEATED]
    [new] = harness.host.live.values()
    assert [seat.user for seat in new.state.seats] == [JO.id, None, None, MIKA.id]
    assert (new.state.status, new.state.setup) == (Status.LOBBY, old.state.setup)


async def test_a_double_removal_is_announced_once(harness):
    await harness.start()
    removal = (seating.remove, MODERATOR, JO.id)
    assert await harness.at_once(removal, removal) == [None, Why.THEY_ARE_NOT_SEATED]
    assert harness.news(News.REMOVED) == [JO.id]


async def test_one_person_plays_at_two_tables_at_once(harness):
    jobs = []
    for channel in (CHANNEL, CHANNEL + 1):
        await harness.start(people=1, channel=channel)
        jobs.append(harness.host.apply(harness.id, *harness.click(MIKA)))
    assert await harness.at_once(*jobs) == [None, None]
    assert [table.game.view().turn for table in harness.host.live.values()] == [2, 2]


async def test_a_locked_database_refuses_the_move_and_its_time_is_given_back(harness, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0)
    await harness.restart()
    await harness.start("anomie")
    with closing(sqlite3.connect(harness.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(database.StoreError):
            await harness.move(MIKA)
        await harness.wait(125)
    assert harness.moves() == []
    await harness.wait(110)
    assert harness.news(News.MISSED) == []
    await harness.wait(20)
    assert harness.news(News.MISSED) == [MIKA.id]


@pytest.mark.logs_errors
@pytest.mark.parametrize(
    ("damage", "channel"),
    [
        ("UPDATE tables SET state = '{'", None),
        ("UPDATE tables SET state = substr(state, 1, 200) || CAST(x'ff' AS TEXT)", CHANNEL),
        ("UPDATE log SET move = '9 fly', notice = NULL", CHANNEL),
        ("UPDATE log SET move = move || CAST(x'ff' AS TEXT) WHERE move NOT NULL", CHANNEL),
        ("UPDATE log SET move = CAST(move AS BLOB) WHERE move NOT NULL", CHANNEL),
    ],
)
async def test_an_unreadable_table_is_set_aside_alone_and_no_card_is_logged(harness, caplog, damage, channel):
    await harness.start()
    await harness.move(MIKA)
    broken, [move] = harness.id, harness.moves()
    await harness.host.store.database.write((damage, ()))
    await harness.start(channel=CHANNEL + 1)
    await harness.restart()
    assert (list(harness.host.live), harness.host.unreadable) == ([harness.id], {broken: channel})
    assert await harness.at_once(harness.host.table(broken)) == [Why.UNREADABLE]
    assert f"Table {broken} cannot be read" in caplog.text
    assert move not in caplog.text


async def test_other_tables_play_on_while_one_is_being_loaded(harness, monkeypatch):
    await harness.start()
    slow, replayed, may_finish = harness.id, Table.replayed, threading.Event()
    await harness.do(seating.end, MIKA)
    await harness.start()
    monkeypatch.setattr(Table, "replayed", lambda *args: may_finish.wait(10) and replayed(*args))
    loading = asyncio.create_task(harness.host.table(slow))
    for person in PEOPLE:
        await harness.host.apply(harness.id, *harness.click(person))
    assert not loading.done()
    may_finish.set()
    assert (await loading).id == slow
