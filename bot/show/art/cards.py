"""Playing cards in several sizes."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from bot.engine.cards import Card
from bot.show.art import colours, shapes
from bot.show.art.canvas import Box, Canvas
from bot.show.art.colours import Colour
from bot.show.art.lettering import SMALL
from bot.show.cards import rank_mark


class Size(NamedTuple):
    width: int
    height: int
    rank: int
    pip: int
    radius: int
    wide: bool = False


LARGE = Size(52, 70, 24, 28, 6)
MEDIUM = Size(42, 56, 19, 22, 5)
MINI = Size(24, 32, 13, 12, 3)
CHIP = Size(29, 17, SMALL, 10, 1, wide=True)
"""Rank beside suit, for when there are very many."""


def sprite(card: Card | None, size: Size, ground: Colour, smooth: bool = True) -> Canvas:
    """A card lying on this colour; None is a card face down."""
    return _sprite(card, rank_mark(card.rank) if card else "", size, ground, smooth)


@lru_cache(maxsize=512)
def _sprite(card: Card | None, mark: str, size: Size, ground: Colour, smooth: bool) -> Canvas:
    canvas, box = Canvas(size.height, size.width, ground, smooth), Box(0, 0, size.width, size.height)
    canvas.panel(box, colours.VIOLET if card and not card.suit else colours.PAPER, size.radius)
    if card is None:
        canvas.panel(box.inset(max(size.radius / 2, 1)), colours.BACK, max(size.radius / 2, 1))
        canvas.shape(shapes.star, box.centre, box.middle, size.pip, colours.SKY)
    elif card.suit:
        ink = colours.SUITS[card.suit]
        stacked = (box.centre, size.height * 0.27), (box.centre, size.height * 0.7)
        rank_at, (pip_x, pip_y) = ((8.5, box.middle), (22, box.middle)) if size.wide else stacked
        # So small a rank reads better dark, and hundreds of them compress better in one colour.
        rank_ink = colours.TABLE if size.wide else ink
        canvas.text(mark, *rank_at, size.rank, rank_ink, "centre")
        canvas.shape(shapes.SUITS[card.suit], pip_x, pip_y, size.pip, ink)
    elif size.width < MEDIUM.width:
        canvas.shape(shapes.jester, box.centre, box.middle, size.pip * 1.5, colours.PAPER)
    else:
        canvas.shape(shapes.jester, box.centre, size.height * 0.38, size.pip * 1.3, colours.PAPER)
        canvas.text(mark, box.centre, size.height * 0.8, SMALL, colours.PAPER, "centre")
    return canvas


class Spread(NamedTuple):
    """Cards laid out in rows."""

    cards: Sequence[Card | None]
    size: Size
    columns: int
    gap: float = 4
    numbered: bool = False
    """Under each card, or for wide ones at the start of each row."""

    @property
    def pitch(self) -> float:
        return self.size.height + (18 if self.numbered and not self.size.wide else self.gap)

    @property
    def height(self) -> float:
        return ceil(len(self.cards) / self.columns) * self.pitch - self.gap if self.cards else 0

    def draw(self, canvas: Canvas, x: float, y: float) -> None:
        by_row = self.numbered and self.size.wide
        for index, card in enumerate(self.cards):
            row, column = divmod(index, self.columns)
            left, top = x + 25 * by_row + column * (self.size.width + self.gap), y + row * self.pitch
            canvas.place(sprite(card, self.size, colours.TABLE, canvas.smooth), left, top)
            if by_row and not column:
                canvas.text(str(index + 1), left - 5, top + self.size.height / 2, SMALL, colours.MUTED, "right")
            elif self.numbered and not by_row:
                under = left + self.size.width / 2, top + self.size.height + 7
                canvas.text(str(index + 1), *under, SMALL, colours.MUTED, "centre")
