"""A picture as a column of bands, each of which knows its height before it is drawn."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.show.art import colours
from bot.show.art.canvas import MARGIN, Canvas
from bot.show.art.cards import Spread
from bot.show.art.colours import Colour

GAP = 8
HUGE = 560
"""Pictures this tall, which only Jokers cause, skip anti-aliasing and are compressed harder, to stay under 60 KB."""


class Band(NamedTuple):
    height: float
    draw: Callable[[Canvas, float], None]
    """Given the canvas and the band's top."""


def stacked(bands: Sequence[Band], gap: float = GAP) -> Band:
    def draw(canvas: Canvas, top: float) -> None:
        for band in bands:
            band.draw(canvas, top)
            top += band.height + gap

    return Band(sum(band.height + gap for band in bands) - gap, draw)


def page(bands: Sequence[Band]) -> bytes:
    whole = stacked(bands)
    canvas = Canvas(whole.height + 2 * MARGIN, smooth=whole.height < HUGE)
    whole.draw(canvas, MARGIN)
    return canvas.png()


def caption(words: str, colour: Colour = colours.MUTED) -> Band:
    return Band(15, lambda canvas, top: canvas.text(words, MARGIN + 2, top + 7, 12, colour))


def titled(title: str, spread: Spread, colour: Colour = colours.MUTED) -> Band:
    cards = Band(spread.height, lambda canvas, top: spread.draw(canvas, MARGIN + 2, top))
    return stacked([caption(title, colour), cards], gap=5)
