"""A paramedic's own cards."""

from functools import lru_cache

from bot.engine.bleeder.view import View
from bot.engine.cards import Card
from bot.show.art import colours, labels
from bot.show.art.canvas import MARGIN, Canvas
from bot.show.art.cards import MEDIUM, Spread
from bot.show.art.page import Band, page, titled


def hand(view: View) -> bytes:
    return _hand(view.hand, view.laid)


@lru_cache(maxsize=64)
def _hand(cards: tuple[Card, ...], laid: Card | None) -> bytes:
    bands = [titled(labels.HAND, Spread(cards, MEDIUM, 7, 7))] if cards else []
    if laid:
        bands.append(titled(labels.LAID, Spread([laid], MEDIUM, 1), colours.GOLD))
    return page(bands or [Band(20, _nothing)])


def _nothing(canvas: Canvas, top: float) -> None:
    canvas.text(labels.NO_CARDS, MARGIN + 2, top + 10, 12, colours.MUTED)
