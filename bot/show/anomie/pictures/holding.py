"""A player's own cards, with their objectives beside them."""

from functools import lru_cache

from bot.engine.anomie.view import View
from bot.engine.cards import Card
from bot.show.art import colours, labels
from bot.show.art.canvas import MARGIN, WIDTH, Box, Canvas
from bot.show.art.cards import LARGE, MEDIUM, MINI, Spread
from bot.show.art.page import Band, page

PADDING = 8


def hand(view: View) -> bytes:
    return _hand(view.hand, view.objectives)


@lru_cache(maxsize=64)
def _hand(cards: tuple[Card, ...], objectives: tuple[Card, ...]) -> bytes:
    room = 84 if len(objectives) < 2 else 108 if len(objectives) < 25 else 164
    aims = _fitted(objectives, room)
    held = _fitted(cards, WIDTH - 2 * MARGIN - room - 3 * PADDING)
    height = 26 + max(aims.height, held.height, LARGE.height) + PADDING
    title = (
        labels.OBJECTIVES if len(objectives) > 1 else labels.OBJECTIVE if objectives else labels.NO_OBJECTIVE
    )

    def draw(canvas: Canvas, top: float) -> None:
        canvas.text(labels.HAND if cards else labels.NO_CARDS, MARGIN + 2, top + 13, 12, colours.MUTED)
        held.draw(canvas, MARGIN + 2, top + 26)
        box = Box(WIDTH - MARGIN - room - 2 * PADDING, top, room + 2 * PADDING, height)
        canvas.panel(box, colours.PANEL)
        canvas.text(title, box.centre, top + 13, 12, colours.GOLD, "centre")
        across = min(len(objectives), aims.columns) * (aims.size.width + aims.gap) - aims.gap
        aims.draw(canvas, box.centre - across / 2, top + 26, colours.PANEL)

    return page([Band(height, draw)])


def _fitted(cards: tuple[Card, ...], room: int) -> Spread:
    """The cards as large as they can be without making a tall picture."""
    large, medium, mini = (
        Spread(cards, size, (room + 4) // (size.width + 4)) for size in (LARGE, MEDIUM, MINI)
    )
    return large if len(cards) <= large.columns else medium if len(cards) <= 2 * medium.columns else mini
