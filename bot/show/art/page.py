"""A picture as a column of bands, each of which knows its height before it is drawn."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.show.art import colours
from bot.show.art.canvas import MARGIN, Canvas
from bot.show.art.cards import Spread
from bot.show.art.colours import Colour

GAP = 8


class Band(NamedTuple):
    height: float
    draw: Callable[[Canvas, float], None]
    """Given the canvas and the band's top."""


def page(bands: Sequence[Band]) -> bytes:
    canvas = Canvas(sum(band.height + GAP for band in bands) - GAP + 2 * MARGIN)
    top: float = MARGIN
    for band in bands:
        band.draw(canvas, top)
        top += band.height + GAP
    return canvas.png()


def titled(title: str, spread: Spread, colour: Colour = colours.MUTED) -> Band:
    def draw(canvas: Canvas, top: float) -> None:
        canvas.text(title, MARGIN + 2, top + 6, 12, colour)
        spread.draw(canvas, MARGIN + 2, top + 18)

    return Band(18 + spread.height, draw)
