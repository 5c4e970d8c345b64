"""The patient's face, which shows how they are doing, and the hat that tells each of the night shift apart."""

from enum import Enum, auto
from functools import cache

from bot.show.art import colours, shapes
from bot.show.art.canvas import Canvas
from bot.show.art.shapes import Pen

WIDTH, HEIGHT = 48, 54


class Mood(Enum):
    WORRIED = auto()
    SHOCKED = auto()
    SAVED = auto()
    LOST = auto()


def _worried(pen: Pen) -> None:
    for x in (32, 68):
        pen.disc(x, 50, 6.5)
    pen.stroke([(34, 77), (44, 72), (56, 77), (66, 72)], 6)


def _shocked(pen: Pen) -> None:
    for x in (31, 69):
        pen.disc(x, 48, 11)
        pen.disc(x, 48, 5, ink=0)
    pen.disc(50, 76, 12)


def _saved(pen: Pen) -> None:
    for x in (32, 68):
        pen.stroke([(x - 9, 53), (x, 45), (x + 9, 53)], 6)
    pen.stroke([(30, 68), (39, 78), (50, 81), (61, 78), (70, 68)], 7)


def _lost(pen: Pen) -> None:
    for x in (32, 68):
        pen.stroke([(x - 8, 42), (x + 8, 58)], 6)
        pen.stroke([(x - 8, 58), (x + 8, 42)], 6)
    pen.stroke([(38, 77), (62, 77)], 6)


def _toque(pen: Pen) -> None:
    for x, y in ((30, 52), (50, 42), (70, 52)):
        pen.disc(x, y, 17)
    pen.polygon([(25, 55), (75, 55), (77, 88), (23, 88)])


def _cap(pen: Pen) -> None:
    _dome(pen)
    pen.stroke([(20, 86), (95, 86)], 9)


def _widows_peak(pen: Pen) -> None:
    pen.polygon([(13, 99), (8, 52), (30, 62), (50, 57), (70, 62), (92, 52), (87, 99), (72, 82), (50, 99), (28, 82)])


def _straw_hat(pen: Pen) -> None:
    pen.polygon([(32, 52), (68, 52), (76, 84), (24, 84)])
    pen.stroke([(5, 88), (25, 83), (75, 83), (95, 88)], 9)


def _helmet(pen: Pen) -> None:
    _dome(pen)
    pen.stroke([(50, 99), (50, 40), (62, 30), (76, 36)], 10)


def _beret(pen: Pen) -> None:
    pen.stroke([(22, 80), (72, 70)], 27)
    pen.stroke([(46, 62), (44, 51)], 7)


def _horned_helmet(pen: Pen) -> None:
    _dome(pen)
    pen.polygon([(24, 82), (3, 68), (5, 34), (16, 58), (32, 66)])
    pen.polygon([(76, 82), (97, 68), (95, 34), (84, 58), (68, 66)])


def _beanie(pen: Pen) -> None:
    _dome(pen)
    pen.disc(50, 42, 10)
    pen.stroke([(14, 76), (86, 76)], 4, ink=0)


def _flat_cap(pen: Pen) -> None:
    pen.polygon([(3, 90), (28, 62), (62, 56), (84, 68), (86, 90)])
    pen.disc(54, 54, 7)


def _head_mirror(pen: Pen) -> None:
    pen.stroke([(20, 85), (80, 85)], 9)
    pen.disc(50, 72, 21)
    pen.disc(50, 72, 7, ink=0)


def _dome(pen: Pen) -> None:
    pen.disc(50, 84, 35)
    pen.stroke([(0, 105), (100, 105)], 30, ink=0)


_FACES = {
    Mood.WORRIED: (_worried, colours.PLASTER),
    Mood.SHOCKED: (_shocked, colours.CORAL),
    Mood.SAVED: (_saved, colours.PLASTER),
    Mood.LOST: (_lost, colours.MUTED),
}
_HATS = {
    1: (_toque, colours.PAPER),
    2: (shapes.crown, colours.GOLD),
    3: (_cap, colours.CORAL),
    4: (_widows_peak, colours.VIOLET),
    5: (_straw_hat, colours.GOLD),
    6: (_helmet, colours.MUTED),
    7: (_beret, colours.BLOOD),
    8: (_horned_helmet, colours.SKY),
    9: (shapes.jester, colours.LILAC),
    10: (_beanie, colours.BACK),
    11: (_flat_cap, colours.MINT),
    12: (_head_mirror, colours.SKY),
}


@cache
def portrait(patient: int | None, mood: Mood) -> Canvas:
    canvas, (features, skin) = Canvas(HEIGHT, WIDTH), _FACES[mood]
    y, size = (37, 32) if patient else (HEIGHT - 22, 40)
    canvas.shape(shapes.disc, WIDTH / 2, y, size, skin)
    canvas.shape(features, WIDTH / 2, y, size, colours.TABLE)
    if patient:
        hat, colour = _HATS[(patient - 1) % len(_HATS) + 1]
        canvas.shape(hat, WIDTH / 2, 12, 42, colour)
    return canvas
