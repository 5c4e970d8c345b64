"""Suits and icons. Each is drawn large on a square of 100 units, then shrunk to a smooth mask."""

from collections.abc import Callable, Sequence
from math import cos, pi, sin

from PIL import Image, ImageDraw

from bot.engine.cards import Suit

Point = tuple[float, float]
OVERSAMPLING = 4


class Pen:
    """Draws on a mask in hundredths of its side."""

    def __init__(self, mask: Image.Image) -> None:
        self._draw = ImageDraw.Draw(mask)
        self._unit = mask.width / 100

    def polygon(self, points: Sequence[Point], ink: int = 255) -> None:
        self._draw.polygon([(x * self._unit, y * self._unit) for x, y in points], ink)

    def disc(self, x: float, y: float, radius: float, ink: int = 255) -> None:
        self._draw.circle((x * self._unit, y * self._unit), radius * self._unit, ink)

    def stroke(self, points: Sequence[Point], width: float, ink: int = 255) -> None:
        self._draw.line([(x * self._unit, y * self._unit) for x, y in points], ink, round(width * self._unit))
        for x, y in points:
            self.disc(x, y, width / 2, ink)


Shape = Callable[[Pen], None]


def mask_of(shape: Shape, pixels: int) -> Image.Image:
    mask = Image.new("L", (pixels * OVERSAMPLING,) * 2)
    shape(Pen(mask))
    return mask.reduce(OVERSAMPLING)


def _curve(a: Point, b: Point, c: Point, d: Point) -> list[Point]:
    """Points along a cubic Bézier curve."""

    def along(t: float, axis: int) -> float:
        s = 1 - t
        return s**3 * a[axis] + 3 * s * s * t * b[axis] + 3 * s * t * t * c[axis] + t**3 * d[axis]

    return [(along(step / 16, 0), along(step / 16, 1)) for step in range(17)]


def _mirrored(half: Sequence[Point]) -> list[Point]:
    return [*half, *((100 - x, y) for x, y in reversed(half))]


_STEM = _mirrored(_curve((47, 55), (47, 80), (42, 92), (31, 99)))


def heart(pen: Pen) -> None:
    lobe = _curve((50, 24), (40, -4), (1, 0), (1, 34))
    pen.polygon(_mirrored(lobe + _curve((1, 34), (1, 60), (34, 76), (50, 97))))


def diamond(pen: Pen) -> None:
    """Hollow, so that it is never taken for a heart, which in Bleeder is a wound."""
    pen.polygon([(50, -2), (95, 50), (50, 102), (5, 50)])
    pen.polygon([(50, 25), (72, 50), (50, 75), (28, 50)], ink=0)


def club(pen: Pen) -> None:
    """Its leaves stand well apart, so that a small one is not a spade."""
    for x, y in ((50, 20), (20, 61), (80, 61)):
        pen.disc(x, y, 20)
        pen.stroke([(x, y), (50, 56)], 9)
    pen.polygon(_STEM)


def spade(pen: Pen) -> None:
    flank = _curve((50, 0), (36, 22), (4, 36), (4, 60))
    pen.polygon(_mirrored(flank + _curve((4, 60), (4, 86), (40, 88), (50, 64))))
    pen.polygon(_STEM)


def star(pen: Pen) -> None:
    radii = (52, 23) * 5
    pen.polygon([(50 + r * sin(n * pi / 5), 54 - r * cos(n * pi / 5)) for n, r in enumerate(radii)])


def jester(pen: Pen) -> None:
    horn = _curve((20, 76), (24, 56), (20, 42), (8, 46)) + _curve((8, 46), (12, 24), (34, 28), (39, 46))
    pen.polygon(_mirrored(horn + _curve((39, 46), (39, 32), (44, 20), (50, 12))))
    for x, y in ((8, 53), (50, 11), (92, 53)):
        pen.disc(x, y, 7.5)
    pen.stroke([(23, 87), (77, 87)], 11)


def crown(pen: Pen) -> None:
    pen.polygon(_mirrored([(12, 86), (0, 24), (29, 48), (50, 8)]))


def fan(pen: Pen) -> None:
    for left, top in ((4, 2), (38, 26)):
        card = [(left + 6, top + 6), (left + 48, top + 6), (left + 48, top + 66), (left + 6, top + 66)]
        pen.stroke([*card, card[0]], 30, ink=0)
        pen.stroke([*card, card[0]], 12)
        pen.polygon(card)


def target(pen: Pen) -> None:
    for radius, ink in ((49, 255), (34, 0), (18, 255)):
        pen.disc(50, 50, radius, ink)


def disc(pen: Pen) -> None:
    pen.disc(50, 50, 50)


def drop(pen: Pen) -> None:
    pen.polygon(_mirrored(_curve((50, 0), (42, 22), (17, 42), (17, 66))))
    pen.disc(50, 66, 33)


def cross(pen: Pen) -> None:
    pen.stroke([(16, 16), (84, 84)], 21)
    pen.stroke([(16, 84), (84, 16)], 21)


def tick(pen: Pen) -> None:
    pen.stroke([(11, 54), (38, 80), (89, 22)], 21)


def clock(pen: Pen) -> None:
    pen.disc(50, 50, 49)
    pen.stroke([(50, 20), (50, 53), (72, 66)], 14, ink=0)


def muted(pen: Pen) -> None:
    pen.polygon([(2, 34), (22, 34), (50, 8), (50, 92), (22, 66), (2, 66)])
    pen.stroke([(66, 36), (93, 64)], 12)
    pen.stroke([(66, 64), (93, 36)], 12)


def plaster(pen: Pen) -> None:
    pen.stroke([(24, 76), (76, 24)], 46)
    pen.stroke([(21, 47), (53, 79)], 5, ink=0)
    pen.stroke([(47, 21), (79, 53)], 5, ink=0)
    for x, y in ((42, 50), (58, 50), (50, 42), (50, 58)):
        pen.disc(x, y, 3.5, ink=0)


def onwards(pen: Pen) -> None:
    pen.polygon([(25, 5), (80, 50), (25, 95)])


def backwards(pen: Pen) -> None:
    pen.polygon([(75, 5), (20, 50), (75, 95)])


def pulse(pen: Pen) -> None:
    pen.stroke([(4, 54), (24, 54), (32, 40), (42, 78), (56, 18), (68, 64), (74, 54), (96, 54)], 7)


def flatline(pen: Pen) -> None:
    pen.stroke([(4, 54), (12, 54), (18, 36), (26, 66), (31, 54), (96, 54)], 7)


SUITS: dict[Suit, Shape] = {Suit.HEARTS: heart, Suit.DIAMONDS: diamond, Suit.CLUBS: club, Suit.SPADES: spade}
