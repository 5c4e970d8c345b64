import asyncio
import sqlite3
import threading
from contextlib import closing

import pytest

from bot.domain.refusals import Why
from bot.show.refusals import NOT_SAVED, REFUSALS, SET_ASIDE
from bot.store import database
from bot.store.database import Database, StoreError
from tests.chaos.global_faults import database_locked
from tests.discord.support import dms, lay, notifications, start, told
from tests.play.club import buttons, open_club, said


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.02)


async def test_a_locked_database_refuses_the_move_clearly_and_loses_nothing(tmp_path):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await start(club)
        await club.taps(mika, "2♣")
        hand = club.dm(mika)
        with database_locked(club.settings.database):
            assert said(await club.tap(mika, hand, "IN")) == NOT_SAVED
        assert club.table.game.moves_made == told(club, "2♣") == 0
        await club.tap(mika, hand, "IN")
        await club.restart()
        assert club.table.game.moves_made == told(club, "2♣") == 1


async def queued_up(store, queries):
    """Their results or errors, when all are asked for while the database is busy."""
    disk = threading.Event()
    busy = store._connection.do(lambda _: disk.wait())
    return (await asyncio.gather(busy, *queries, asyncio.to_thread(disk.set), return_exceptions=True))[1:-1]


async def test_writes_queued_behind_a_lock_do_not_each_wait_for_it(tmp_path):
    store, statements = Database(tmp_path / "freemove.db"), []
    await store.open()
    await store._connection.set_trace_callback(statements.append)
    with database_locked(store.path):
        writes = [store.write(("DELETE FROM documents", ())) for _ in range(20)]
        results = await queued_up(store, writes)
    await store.write(("DELETE FROM tallies", ()))
    await store.close()
    assert all(isinstance(result, StoreError) for result in results)
    assert statements == ["BEGIN IMMEDIATE", "BEGIN IMMEDIATE", "DELETE FROM tallies", "COMMIT"]


async def test_a_failed_write_leaves_nothing_and_spoils_no_other(tmp_path):
    def note(number):
        return "INSERT INTO documents VALUES ('note', ?, '')", (number,)

    store = Database(tmp_path / "freemove.db")
    await store.open()
    before, failed, seen, after = await queued_up(
        store,
        [
            store.write(note(1), note(2)),
            store.write(note(3), note(1)),
            store.read("SELECT id FROM documents"),
            store.write(note(4), note(5)),
        ],
    )
    kept = await store.read("SELECT id FROM documents")
    await store.close()
    assert (before, type(failed), after) == (None, StoreError, None)
    assert seen == kept == [(1,), (2,), (4,), (5,)]


async def test_writes_that_queue_up_share_a_commit(tmp_path):
    store, statements = Database(tmp_path / "freemove.db"), []
    await store.open()
    await store._connection.set_trace_callback(statements.append)
    writes = [store.write(("INSERT INTO documents VALUES ('note', ?, '')", (number,))) for number in range(20)]
    await queued_up(store, writes)
    assert statements.count("COMMIT") == 1
    assert await store.number("SELECT count(*) FROM documents") == 20
    await store.close()


async def test_jobs_do_not_repeat_a_save_that_is_under_way(tmp_path):
    async with open_club(tmp_path) as club:
        await start(club)
        context, statements = club.bot.get_cog("Router").publisher.sync(club.table).context, []
        await club.bot.store.database._connection.set_trace_callback(statements.append)
        context.cursor.told_set_aside()
        await asyncio.gather(*(context.save() for _ in range(5)))
        assert sum("'telling'" in statement for statement in statements) == 1


@pytest.mark.logs_errors
@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE tables SET state = '{' WHERE id = ?",
        "UPDATE log SET move = '0 play KS in', notice = NULL WHERE table_id = ?",
    ],
)
async def test_one_unreadable_game_does_not_stop_the_rest(tmp_path, damage):
    async with open_club(tmp_path) as club:
        jo = club.people[1]
        await start(club)
        damaged, its_board = club.table.id, club.board
        club.channel, club.people = club.guild.create_text_channel("more cards"), club.people[2:]
        await start(club)
        with closing(sqlite3.connect(club.settings.database)) as other, other:
            other.execute(damage, (damaged,))
        await club.restart()
        assert said(await club.tap(jo, its_board, "My hand")) == REFUSALS[Why.UNREADABLE]
        await lay(club, club.people[0], "2♣")
        assert told(club, "2♣") == 1


@pytest.mark.logs_errors
async def test_the_players_of_an_unreadable_game_are_told_once(tmp_path):
    async with open_club(tmp_path) as club:
        await start(club)
        await club.bot.store.database.write(("UPDATE log SET move = '0 play KS in', notice = NULL", ()))
        await club.restart()
        await club.restart()
        for place in (club.channel, *(person.user.dm_channel for person in club.people[:2])):
            assert notifications(club, place) == [SET_ASIDE]


@pytest.mark.parametrize("body", ["substr(body, 1, 30)", "json_set(body, '$.told', 999)", "x'ff'"])
async def test_a_damaged_cursor_is_rebuilt_and_the_table_carries_on(tmp_path, body):
    async with open_club(tmp_path) as club:
        mika, jo, *_ = club.people
        await start(club)
        await club.bot.store.database.write((f"UPDATE documents SET body = {body} WHERE kind = 'telling'", ()))
        await club.restart()
        await lay(club, mika, "2♣")
        assert (told(club, "2♣"), club.awaited(), len(dms(jo))) == (1, [jo], 1)
        assert "3♣" in buttons(club.dm(jo))
        assert (await club.bot.store.cursors.get(club.table.id)).board.message == club.board.id
