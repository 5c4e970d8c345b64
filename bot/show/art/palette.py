"""The one palette of every picture: the named colours, and the shades that smooth their edges.

Drawing straight into a palette leaves a PNG a third of the bytes to compress, and nothing to quantise.
"""

from functools import cache
from itertools import chain
from math import dist

from PIL import Image

from bot.show.art import colours
from bot.show.art.colours import Colour

STEPS = 3
"""Shades from a ground to its ink. At two pixels to a point, more would add bytes and no smoothness."""

Stencil = tuple[Image.Image, ...]
"""For each step, the pixels that are at least that much inked."""

_THRESHOLDS = [[255 * (round(cover * STEPS / 255) > step) for cover in range(256)] for step in range(STEPS)]


def _blends(ground: tuple[int, ...], ink: Colour) -> list[tuple[int, ...]]:
    return [
        tuple(round(under + (over - under) * step / STEPS) for under, over in zip(ground, ink, strict=True))
        for step in range(1, STEPS + 1)
    ]


_EDGES = (blend for ground in colours.GROUNDS for ink in colours.ALL for blend in _blends(ground, ink))
_ENTRIES = list(dict.fromkeys(chain(colours.ALL, _EDGES)))
PALETTE = bytes(chain(*_ENTRIES))


@cache
def index_of(colour: tuple[int, ...]) -> int:
    """The nearest entry."""
    return min(range(len(_ENTRIES)), key=lambda index: dist(_ENTRIES[index], colour))


@cache
def shades(ground: int, ink: Colour) -> tuple[int, ...]:
    """The entry for each step from the entry `ground` to this ink."""
    return tuple(map(index_of, _blends(_ENTRIES[ground], ink)))


def stencil(mask: Image.Image) -> Stencil:
    return tuple(mask.point(threshold, "1") for threshold in _THRESHOLDS)
