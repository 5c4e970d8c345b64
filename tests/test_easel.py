"""Pictures are drawn whatever becomes of the process that draws them."""

import asyncio
import os
import random
import traceback
from functools import partial

import psutil
import pytest

from bot.easel import NO_PROCESS, Easel
from bot.engine.anomie.game import Anomie
from bot.engine.bleeder.game import Bleeder
from bot.show.panel import panel
from bot.show.screen import Picture
from tests.show.test_screens import Sitting


@pytest.fixture
def easel():
    easel = Easel()
    with easel.in_own_process():
        yield easel


def signed(draw):
    return os.getpid(), draw()


def smudge():
    raise ValueError


async def test_every_kind_of_picture_is_drawn_there_as_it_is_here(easel):
    for kind in (Bleeder, Anomie):
        sitting, chance = Sitting(kind(4, seed=3)), random.Random(3)
        blocks = [*sitting.face.board(sitting.scene()), *panel(sitting.face, sitting.scene(0)).blocks]
        while not sitting.game.over:
            sitting.step(chance)
        blocks += sitting.face.ending(sitting.scene())
        pictures = [block for block in blocks if isinstance(block, Picture)]
        assert [picture.name for picture in pictures] == ["board", "hand", "ending"]
        for picture in pictures:
            painter, png = await easel.paint(partial(signed, picture.draw))
            assert painter != os.getpid()
            assert png == picture.draw()


async def test_when_the_process_is_killed_every_picture_is_still_drawn_and_one_warning_logged(easel, caplog):
    psutil.Process(await easel.paint(os.getpid)).kill()
    assert await asyncio.gather(*(easel.paint(os.getpid) for _ in range(5))) == [os.getpid()] * 5
    assert caplog.messages == [NO_PROCESS]


async def test_a_picture_that_fails_there_is_tried_here_and_costs_the_others_nothing(easel):
    assert await easel.paint(lambda: b"not picklable") == b"not picklable"
    with pytest.raises(ValueError, match=r"^$") as failure:
        await easel.paint(smudge)
    assert traceback.extract_tb(failure.tb)[-1].name == "smudge"
    assert await easel.paint(os.getpid) != os.getpid()


async def test_a_system_without_shared_memory_draws_on_the_thread(monkeypatch, caplog):
    def refuse(*_):
        raise NotImplementedError

    monkeypatch.setattr("bot.easel.ProcessPoolExecutor", refuse)
    easel = Easel()
    with easel.in_own_process():
        assert await easel.paint(os.getpid) == os.getpid()
    assert caplog.messages == [NO_PROCESS]
