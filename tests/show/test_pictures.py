"""Every picture of the benchmark fits its frame and its budget."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from benchmarks.pictures import anomie_scenes, bleeder_scenes
from tests.show.art.support import assert_fits, opened

SCENES = bleeder_scenes() | anomie_scenes()


@pytest.mark.parametrize("scene", SCENES)
def test_every_scene_fits_and_boards_keep_to_their_budget(scene):
    png = SCENES[scene]()
    assert_fits(png)
    assert "board" not in scene or len(png) < 60_000


def test_the_usual_boards_are_short():
    usual = "bleeder board, late", "bleeder board, patient 12", "anomie board, late", "anomie board, 12 seats"
    assert max(opened(SCENES[scene]()).height for scene in usual) <= 2 * 340


def test_threads_draw_the_same_bytes():
    draws = [draw for scene, draw in SCENES.items() if "worst" not in scene] * 2
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda draw: draw(), draws)) == [draw() for draw in draws]
