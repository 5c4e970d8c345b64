"""The patient's face, which shows how they are doing, and the hat that tells each of the night shift apart."""

from enum import Enum, auto
from functools import cache, partial
from operator import methodcaller

from bot.show.art import colours, shapes
from bot.show.art.canvas import Canvas
from bot.show.art.shapes import Pen, Shape

WIDTH, HEIGHT = 48, 54


class Mood(Enum):
    WORRIED = auto()
    SHOCKED = auto()
    SAVED = auto()
    LOST = auto()


def _drawing(*marks: Shape) -> Shape:
    def draw(pen: Pen) -> None:
        for mark in marks:
            mark(pen)

    return draw


# Each takes the arguments of the pen's method of that name.
disc, stroke, polygon = (partial(methodcaller, name) for name in ("disc", "stroke", "polygon"))

_FACES = {
    Mood.WORRIED: _drawing(disc(32, 50, 6.5), disc(68, 50, 6.5), stroke([(34, 77), (44, 72), (56, 77), (66, 72)], 6)),
    Mood.SHOCKED: _drawing(
        *(disc(x, 48, radius, ink) for x in (31, 69) for radius, ink in ((11, 255), (5, 0))), disc(50, 76, 12)
    ),
    Mood.SAVED: _drawing(
        *(stroke([(x - 9, 53), (x, 45), (x + 9, 53)], 6) for x in (32, 68)),
        stroke([(30, 68), (39, 78), (50, 81), (61, 78), (70, 68)], 7),
    ),
    Mood.LOST: _drawing(
        *(stroke([(x - 8, 50 - tilt), (x + 8, 50 + tilt)], 6) for x in (32, 68) for tilt in (8, -8)),
        stroke([(38, 77), (62, 77)], 6),
    ),
}
_SKINS = {Mood.SHOCKED: colours.CORAL, Mood.LOST: colours.MUTED}

_DOME = _drawing(disc(50, 84, 35), stroke([(0, 105), (100, 105)], 30, ink=0))
_PUFFS = disc(30, 52, 17), disc(50, 42, 17), disc(70, 52, 17)
_TOQUE = _drawing(*_PUFFS, polygon([(25, 55), (75, 55), (77, 88), (23, 88)]))
_CAP = _drawing(_DOME, stroke([(20, 86), (95, 86)], 9))
_PEAK = polygon([(13, 99), (8, 52), (30, 62), (50, 57), (70, 62), (92, 52), (87, 99), (72, 82), (50, 99), (28, 82)])
_BRIM = stroke([(5, 88), (25, 83), (75, 83), (95, 88)], 9)
_STRAW_HAT = _drawing(polygon([(32, 52), (68, 52), (76, 84), (24, 84)]), _BRIM)
_HELMET = _drawing(_DOME, stroke([(50, 99), (50, 40), (62, 30), (76, 36)], 10))
_BERET = _drawing(stroke([(22, 80), (72, 70)], 27), stroke([(46, 62), (44, 51)], 7))
_HORN = [(24, 82), (3, 68), (5, 34), (16, 58), (32, 66)]
_HORNED_HELMET = _drawing(_DOME, polygon(_HORN), polygon([(100 - x, y) for x, y in _HORN]))
_BEANIE = _drawing(_DOME, disc(50, 42, 10), stroke([(14, 76), (86, 76)], 4, ink=0))
_FLAT_CAP = _drawing(polygon([(3, 90), (28, 62), (62, 56), (84, 68), (86, 90)]), disc(54, 54, 7))
_HEAD_MIRROR = _drawing(stroke([(20, 85), (80, 85)], 9), disc(50, 72, 21), disc(50, 72, 7, ink=0))
_HATS: dict[int, tuple[Shape, colours.Colour]] = {
    1: (_TOQUE, colours.PAPER),
    2: (shapes.crown, colours.GOLD),
    3: (_CAP, colours.CORAL),
    4: (_PEAK, colours.VIOLET),
    5: (_STRAW_HAT, colours.GOLD),
    6: (_HELMET, colours.MUTED),
    7: (_BERET, colours.BLOOD),
    8: (_HORNED_HELMET, colours.SKY),
    9: (shapes.jester, colours.LILAC),
    10: (_BEANIE, colours.BACK),
    11: (_FLAT_CAP, colours.MINT),
    12: (_HEAD_MIRROR, colours.SKY),
}


@cache
def portrait(patient: int | None, mood: Mood) -> Canvas:
    canvas = Canvas(HEIGHT, WIDTH)
    y, size = (37, 32) if patient else (HEIGHT - 22, 40)
    canvas.shape(shapes.disc, WIDTH / 2, y, size, _SKINS.get(mood, colours.PLASTER))
    canvas.shape(_FACES[mood], WIDTH / 2, y, size, colours.TABLE)
    if patient:
        hat, colour = _HATS[(patient - 1) % len(_HATS) + 1]
        canvas.shape(hat, WIDTH / 2, 12, 42, colour)
    return canvas
