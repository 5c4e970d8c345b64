"""A paramedic's own cards."""

from bot.engine.cards import Card
from bot.show.art import colours, labels
from bot.show.art.canvas import MARGIN, WIDTH, Box, Canvas
from bot.show.art.cards import MEDIUM, Spread, sprite
from bot.show.art.lettering import SMALL
from bot.show.art.page import Band, page, titled


def hand(cards: tuple[Card, ...], laid: Card | None) -> bytes:
    title = labels.HAND if cards else labels.NO_CARDS
    if laid is None:
        return page([titled(title, Spread(cards, MEDIUM, 7, 7))])
    held = titled(title, Spread(cards, MEDIUM, 6, 3))

    def draw(canvas: Canvas, top: float) -> None:
        held.draw(canvas, top)
        box = Box(WIDTH - MARGIN - 62, top - 2, 62, 84)
        canvas.panel(box, colours.GOLD)
        canvas.text(labels.LAID, box.centre, top + 9, SMALL, colours.TABLE, "centre")
        canvas.place(sprite(laid, MEDIUM, colours.GOLD), box.centre - MEDIUM.width / 2, top + 20)

    return page([Band(max(held.height, 82), draw)])
