"""Pictures are drawn whatever becomes of the process that draws them."""

import asyncio
import os
import random
import traceback
from functools import partial

import psutil
import pytest

from bot.engine.anomie.game import Anomie
from bot.engine.bleeder.game import Bleeder
from bot.runtime.render_pool import HUNG, NO_PROCESS, NotDrawnError, RenderPool
from bot.show.language import current, speaking
from bot.show.panel import panel
from bot.show.screen import Picture
from tests.show.support import Sitting


@pytest.fixture
def render_pool():
    render_pool = RenderPool()
    with render_pool.in_own_process():
        yield render_pool


def with_pid(draw):
    return os.getpid(), draw()


def language_now():
    return current()


def broken_draw():
    raise ValueError


async def test_every_kind_of_picture_is_drawn_there_as_it_is_here(render_pool):
    for kind in (Bleeder, Anomie):
        sitting, chance = Sitting(kind(4, seed=3)), random.Random(3)
        blocks = [*sitting.presenter.board(sitting.scene()), *panel(sitting.presenter, sitting.scene(0)).blocks]
        while not sitting.game.over:
            sitting.step(chance)
        blocks += sitting.presenter.ending(sitting.scene())
        pictures = [block for block in blocks if isinstance(block, Picture)]
        assert [picture.name for picture in pictures] == ["board", "board", "ending"]
        for picture in pictures:
            pid, png = await render_pool.paint(partial(with_pid, picture.draw))
            assert pid != os.getpid()
            assert png == picture.draw()


async def test_when_the_process_is_killed_every_picture_is_still_drawn_and_one_warning_logged(render_pool, caplog):
    psutil.Process(await render_pool.paint(os.getpid)).kill()
    assert await asyncio.gather(*(render_pool.paint(os.getpid) for _ in range(5))) == [os.getpid()] * 5
    assert caplog.messages == [NO_PROCESS]


async def test_a_process_that_hangs_while_idle_is_found_by_a_check_and_replaced(render_pool, caplog, monkeypatch):
    first = await render_pool.paint(os.getpid)
    assert await render_pool.check()
    psutil.Process(first).suspend()
    with monkeypatch.context() as patch:
        patch.setattr("bot.runtime.render_pool.DRAW_SECONDS", 0.05)
        assert not await render_pool.check()
    with pytest.raises(NotDrawnError):
        await render_pool.paint(os.getpid)
    async with asyncio.timeout(20):
        while not await render_pool.check():  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    assert await render_pool.paint(os.getpid) not in (first, os.getpid())
    assert caplog.messages == [HUNG]


async def test_a_process_that_can_never_start_is_not_started_for_ever(caplog, monkeypatch):
    monkeypatch.setattr("bot.runtime.render_pool.FAILED_STARTS", 2)
    render_pool = RenderPool()
    with render_pool.in_own_process(partial(os._exit, 1)):
        async with asyncio.timeout(20):
            while len(caplog.messages) < 3:
                assert await render_pool.paint(os.getpid) == os.getpid()
                await asyncio.sleep(0.05)
        assert await render_pool.check()
    assert caplog.messages == [NO_PROCESS] * 3


async def test_a_picture_is_drawn_there_in_its_own_language(render_pool):
    with speaking("de"):
        picture = Picture("board", "", language_now)
    pid, language = await render_pool.paint(partial(with_pid, picture.png))
    assert (language, pid != os.getpid()) == ("de", True)


async def test_a_picture_that_fails_there_is_tried_here_and_costs_the_others_nothing(render_pool):
    assert await render_pool.paint(lambda: b"not picklable") == b"not picklable"
    with pytest.raises(ValueError, match=r"^$") as failure:
        await render_pool.paint(broken_draw)
    assert traceback.extract_tb(failure.tb)[-1].name == "broken_draw"
    assert await render_pool.paint(os.getpid) != os.getpid()


async def test_a_system_without_shared_memory_draws_on_the_thread(monkeypatch, caplog):
    def refuse(*_):
        raise NotImplementedError

    monkeypatch.setattr("bot.runtime.render_pool.ProcessPoolExecutor", refuse)
    render_pool = RenderPool()
    with render_pool.in_own_process():
        assert await render_pool.paint(os.getpid) == os.getpid()
    assert caplog.messages == [NO_PROCESS]
