"""Every screen of unruly games fits Discord's limits, and every button in a hand leads to a legal move."""

import random

import pytest

from bot.engine.anomie.game import Anomie
from bot.engine.bleeder.game import Bleeder
from bot.engine.contract import Company
from bot.games import GAMES
from bot.show import posts
from bot.show.panel import panel
from bot.show.tap import move_and_step
from tests.show.support import Sitting, assert_fits, taps


@pytest.mark.parametrize(
    "game",
    [
        Bleeder(4, {"bandages_to_close": 3}, seed=1),
        Anomie(4, {"runs": "fixed"}, seed=2),
        Anomie(12, {"runs": "any", "missions": "all"}, seed=3),
    ],
    ids=["bleeder", "four", "twelve"],
)
async def test_every_screen_fits_and_every_tap_is_legal(game):
    sitting, chance, presenter = Sitting(game.copy()), random.Random(0), GAMES[game.name].presenter
    while not sitting.game.over:
        seat, step = sitting.game.prompts()[0].seat, ""
        scene = sitting.scene(seat)
        for _ in range(5):
            await assert_fits(screen := panel(presenter, scene, step))
            verb, step = chance.choice([tap for tap in taps(screen) if tap[0] in ("look", "do")])
            if verb == "do":
                trial = sitting.game.copy()
                for move in presenter.moves(scene.view, Company(), move_and_step(step)[0]):
                    trial.play(move)
                break
        sitting.step(chance)
        await assert_fits(posts.board_post(presenter, sitting.scene(), len(sitting.log) - 1, len(sitting.log)))
    assert game.name == "bleeder" or any(verdict.stands for verdict in sitting.game.view().verdicts)
