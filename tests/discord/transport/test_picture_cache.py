import random

import pytest

from bot.discord.transport.picture_cache import PictureCache, drawn
from bot.engine.anomie.game import Anomie
from bot.engine.bleeder.game import Bleeder
from bot.show.panel import panel
from bot.show.screen import Picture, Screen
from tests.show.support import Sitting


def board(sitting):
    return Screen(sitting.presenter.board(sitting.scene()))


def hand(sitting):
    return panel(sitting.presenter, sitting.scene(0))


async def pngs(screen):
    return [await drawn(block.draw) for block in screen.blocks if isinstance(block, Picture)]


@pytest.mark.parametrize("kind", [Bleeder, Anomie])
@pytest.mark.parametrize("screen_of", [board, hand])
async def test_a_kept_picture_is_never_out_of_date(kind, screen_of):
    sitting, cache, chance = Sitting(kind(4, seed=3)), PictureCache(), random.Random(3)
    while not sitting.game.over:
        assert await pngs(cache.reuse(screen_of(sitting))) == await pngs(screen_of(sitting))
        sitting.step(chance)


@pytest.mark.parametrize(("kind", "screen_of"), [(Bleeder, board), (Bleeder, hand), (Anomie, hand)])
async def test_a_move_that_changes_nothing_in_a_picture_draws_nothing(kind, screen_of):
    sitting, cache, chance = Sitting(kind(4, seed=3)), PictureCache(), random.Random(3)
    sitting.step(chance)
    [before] = await pngs(cache.reuse(screen_of(sitting)))
    sitting.step(chance)
    [after] = await pngs(cache.reuse(screen_of(sitting)))
    assert after is before
