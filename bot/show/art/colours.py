"""The one palette of every picture: the named colours, and the shades that smooth their edges.

Drawing straight into a palette leaves a PNG a third of the bytes to compress, and nothing to quantise.
"""

from functools import cache
from itertools import chain
from math import dist

from PIL import Image

from bot.engine.cards import Suit

Colour = tuple[int, int, int]

TABLE = (16, 38, 51)
PANEL = (29, 58, 75)
SHADOW = (8, 22, 31)
LINE = (70, 104, 123)
MUTED = (160, 186, 200)
PAPER = (252, 248, 238)

GOLD = (255, 203, 82)
MINT = (104, 222, 176)
CORAL = (255, 142, 132)
BLOOD = (208, 36, 56)
CLOT = (104, 16, 34)
PLASTER = (255, 220, 170)
VIOLET = (112, 72, 200)
SKY = (126, 204, 255)
LILAC = (208, 176, 255)
BACK = (52, 112, 156)
INK = (22, 24, 34)

SUITS = {suit: BLOOD if suit.red else INK for suit in Suit}
"""Two colours, since Anomie scores by them. The suits of a colour are told apart by their shapes."""

GROUNDS = (TABLE, PANEL, PAPER, BLOOD)
"""The usual backgrounds. The palette has anti-aliasing shades for these; others use the nearest."""
_INKS = (SHADOW, LINE, MUTED, GOLD, MINT, CORAL, CLOT, PLASTER, VIOLET, SKY, LILAC, BACK, INK)
ALL = (*GROUNDS, *_INKS)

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


_EDGES = (blend for ground in GROUNDS for ink in ALL for blend in _blends(ground, ink))
_ENTRIES = list(dict.fromkeys(chain(ALL, _EDGES)))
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
