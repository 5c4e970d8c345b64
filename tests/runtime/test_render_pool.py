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
from bot.runtime.render_pool import NO_PROCESS, RenderPool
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
        assert [picture.name for picture in pictures] == ["board", "hand", "ending"]
        for picture in pictures:
            pid, png = await render_pool.paint(partial(with_pid, picture.draw))
            assert pid != os.getpid()
            assert png == picture.draw()


async def test_when_the_process_is_killed_every_picture_is_still_drawn_and_one_warning_logged(render_pool, caplog):
    psutil.Process(await render_pool.paint(os.getpid)).kill()
    assert await asyncio.gather(*(render_pool.paint(os.getpid) for _ in range(5))) == [os.getpid()] * 5
    assert caplog.messages == [NO_PROCESS]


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
