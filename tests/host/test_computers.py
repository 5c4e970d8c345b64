import itertools
import threading
from collections import defaultdict
from functools import partial

import pytest
from msgspec.structs import replace

from bot.domain.tables import News, Status
from bot.domain.tempo import HOUR
from bot.engine.anomie.game import Anomie
from bot.engine.bleeder.game import Bleeder
from bot.host import computers, scheduler
from bot.host.change import Change
from bot.host.scheduler import RETRY_SECONDS, SLICE_SECONDS
from tests.host.harness import GUILD, MIKA

pytestmark = pytest.mark.logs_errors


def raising(view, events, company, dice):
    raise KeyError


def illegal(view, events, company, dice):
    return Bleeder.parse_move(f"{view.seat} play JOKER")


def for_another_seat(view, events, company, dice):
    return Bleeder.parse_move("0 play 2C")


async def with_computers_due(harness):
    await harness.restart(pace=60)
    await harness.start(people=1)
    return Change(harness.table, 0)


@pytest.mark.parametrize("player", [raising, illegal, for_another_seat, lambda *_: "not a move"])
async def test_a_faulty_player_makes_the_time_out_move(harness, player, caplog):
    change = await with_computers_due(harness)
    expected = [str(change.game.timeout_move(seat)) for seat in (1, 2, 3)]
    change.table.spec = replace(change.table.spec, players={"casual": player})
    computers.run(change)
    assert list(change.table.lines[-3:]) == expected
    assert caplog.text.count("A computer player failed") == 3


async def test_an_engine_fault_drops_the_whole_change(harness, monkeypatch, caplog):
    before, play = (await with_computers_due(harness)).before, Bleeder._play

    def fail_halfway(game, move):
        monkeypatch.setattr(Bleeder, "_play", play)
        play(game, move)
        raise KeyError

    monkeypatch.setattr(Bleeder, "_play", fail_halfway)
    await harness.wait(61)
    assert harness.table is before
    assert "KeyError" in caplog.text

    await harness.wait(RETRY_SECONDS)
    assert harness.state.live and len(harness.moves()) > 0


async def test_a_table_whose_computers_keep_meeting_an_engine_fault_is_closed_and_counts_for_nobody(
    harness, monkeypatch
):
    await with_computers_due(harness)
    await harness.move(MIKA)
    monkeypatch.setattr(Bleeder, "_play", lambda game, move: {}[move])
    await harness.wait(HOUR)
    assert (harness.state.status, harness.news(News.FAULTY)) == (Status.CLOSED, [None])
    assert await harness.host.store.totals.of(GUILD, MIKA.id) == []


async def test_a_table_whose_time_out_keeps_meeting_an_engine_fault_is_closed(harness, monkeypatch):
    await harness.lay_joker()
    monkeypatch.setattr(Anomie, "_play", lambda game, move: {}[move])
    await harness.wait(HOUR)
    assert (harness.state.status, harness.news(News.FAULTY)) == (Status.CLOSED, [None])


async def test_long_runs_of_computer_moves_go_in_slices_and_take_turns(harness, monkeypatch):
    """On this clock, a slice has time for one move."""
    clocks = defaultdict(partial(itertools.count, step=SLICE_SECONDS * 0.6))
    monkeypatch.setattr(computers, "thread_time", lambda: next(clocks[threading.get_ident()]))
    monkeypatch.setattr(scheduler, "REST_SECONDS", 0)
    clicks = {}
    for channel in (11, 12):
        await harness.start("anomie", people=1, channel=channel)
        clicks[harness.id] = harness.click(MIKA, "play 2C in")
    harness.told.clear()

    await harness.at_once(*(harness.host.apply(table, *click) for table, click in clicks.items()))

    made = [count for _table, count in dict.fromkeys((table.id, len(table.moves)) for table in harness.told)]
    assert made == [1, 1, 2, 2, 3, 3, 4, 4]
