import random

import pytest

from bot.discord.transport.attachments import Attachments
from bot.engine.anomie.game import Anomie
from bot.engine.bleeder.game import Bleeder
from bot.show.screen import Screen
from tests.show.support import Sitting


def board(sitting):
    return Screen(sitting.presenter.board(sitting.scene()))


@pytest.mark.parametrize("kind", [Bleeder, Anomie])
async def test_a_kept_picture_is_never_out_of_date(kind):
    draw = Attachments().draw
    sitting, attached, chance = Sitting(kind(4, seed=3)), {}, random.Random(3)
    for _ in range(16):
        screen = board(sitting)
        attached = await draw(screen, attached)
        assert [drawn.image for drawn in attached.values()] == [picture.png() for picture in screen.pictures]
        sitting.step(chance)


async def test_locking_in_a_card_draws_nothing():
    draw = Attachments().draw
    sitting, chance = Sitting(Bleeder(4, seed=3)), random.Random(3)
    before = await draw(board(sitting), {})
    sitting.step(chance)
    after = await draw(board(sitting), before)
    assert after["board"] is before["board"]
