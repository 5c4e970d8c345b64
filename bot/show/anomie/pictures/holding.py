"""A player's own cards, with their objectives beside them."""

from bot.engine.cards import Card
from bot.show.art import colours, labels
from bot.show.art.canvas import MARGIN, WIDTH, Box, Canvas
from bot.show.art.cards import LARGE, MEDIUM, MINI, Spread
from bot.show.art.page import Band, page, titled

PANEL_WIDTH = 104


def hand(cards: tuple[Card, ...], objectives: tuple[Card, ...]) -> bytes:
    title = labels.HAND if cards else labels.NO_CARDS
    if len(cards) <= 10 and len(objectives) <= 2:
        return page([_side_by_side(title, cards, objectives)])
    return page([titled(title, _across(cards)), titled(_title_of(objectives), _across(objectives), colours.GOLD)])


def _title_of(objectives: tuple[Card, ...]) -> str:
    return {0: labels.NO_OBJECTIVE, 1: labels.OBJECTIVE}.get(len(objectives), labels.OBJECTIVES)


def _across(cards: tuple[Card, ...]) -> Spread:
    return Spread(cards, MEDIUM, 7, 7) if len(cards) <= 14 else Spread(cards, MINI, 12, 4.5)


def _side_by_side(title: str, cards: tuple[Card, ...], objectives: tuple[Card, ...]) -> Band:
    held = Spread(cards, LARGE, 4, 6) if len(cards) <= 4 else Spread(cards, MEDIUM, 5)
    aims = Spread(objectives, LARGE if len(objectives) == 1 else MEDIUM, 2)
    height = 34 + max(aims.height, held.height)

    def draw(canvas: Canvas, top: float) -> None:
        canvas.text(title, MARGIN + 2, top + 13, 12, colours.MUTED)
        held.draw(canvas, MARGIN + 2, top + 26)
        box = Box(WIDTH - MARGIN - PANEL_WIDTH, top, PANEL_WIDTH, height)
        canvas.panel(box, colours.PANEL)
        canvas.text(_title_of(objectives), box.centre, top + 13, 12, colours.GOLD, "centre")
        across = len(objectives) * (aims.size.width + aims.gap) - aims.gap
        aims.draw(canvas, box.centre - across / 2, top + 26, colours.PANEL)

    return Band(height, draw)
