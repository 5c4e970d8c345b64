"""IN, OUT and the deck, and the piles laid open."""

from collections.abc import Sequence

from bot.engine.anomie.joker.effects import Pile
from bot.engine.cards import Card
from bot.show.anomie.pictures.tabletop import Tabletop
from bot.show.art import colours
from bot.show.art.canvas import MARGIN, WIDTH, Box, Canvas
from bot.show.art.cards import CHIP, HARD_CHIP, LARGE, MEDIUM, MINI, Size, Spread, sprite
from bot.show.art.colours import Colour
from bot.show.art.lettering import SMALL
from bot.show.art.page import Band, titled
from bot.show.language import _
from bot.show.text import cards_count, counted

COLOURS = {Pile.IN: colours.SKY, Pile.OUT: colours.LILAC}
PANEL_WIDTH, HEIGHT = 142, 90
ONE_DECK = 54
_MOST_AS_CARDS = 24


def tops(view: Tabletop) -> Band:
    def draw(canvas: Canvas, top: float) -> None:
        _pile(canvas, view, Pile.IN, Box(MARGIN, top, PANEL_WIDTH, HEIGHT))
        _pile(canvas, view, Pile.OUT, Box(WIDTH - MARGIN - PANEL_WIDTH, top, PANEL_WIDTH, HEIGHT))
        _stack(canvas, None, view.deck, MEDIUM, (WIDTH - MEDIUM.width) / 2, top + 4, colours.TABLE)
        canvas.text(str(view.deck), WIDTH / 2, top + 79, 16, align="centre")

    return Band(HEIGHT, draw)


def chip_for(view: Tabletop) -> Size:
    """The chip for this board. Only Jokers can put more than two decks on show."""
    in_piles = sum(len(seen.cards or ()) for seen in view.piles.values())
    in_hands = sum(len(seen.open_hand or ()) for seen in view.seats)
    return HARD_CHIP if in_piles + in_hands > 2 * ONE_DECK else CHIP


def laid_open(view: Tabletop) -> list[Band]:
    shown = {pile: seen.cards for pile, seen in view.piles.items() if seen.cards}
    numbered = view.rules.runs != "off"
    if sum(map(len, shown.values())) > _MOST_AS_CARDS:
        return [_as_chips(pile, cards, numbered, chip_for(view)) for pile, cards in shown.items()]
    return [_as_cards(pile, cards, numbered) for pile, cards in shown.items()]


def _top_first(pile: Pile) -> str:
    return _("{pile}, top card first").format(pile=pile.name)


def _as_cards(pile: Pile, cards: Sequence[Card | None], numbered: bool) -> Band:
    return titled(_top_first(pile), Spread(cards, MINI, 12, 4.5, numbered), COLOURS[pile])


def _as_chips(pile: Pile, cards: Sequence[Card | None], numbered: bool, chip: Size) -> Band:
    """Ten to a row, so that numbering each row's first card is enough."""
    spread = Spread(cards, chip, 10, 2.5 if numbered else 5)

    def draw(canvas: Canvas, top: float) -> None:
        canvas.text(_top_first(pile), MARGIN + 2, top + 7, 12, COLOURS[pile])
        spread.draw(canvas, MARGIN + (27 if numbered else 2), top + 20)
        for row, first in enumerate(range(1, len(cards) + 1, 10) if numbered else ()):
            y = top + 20 + row * spread.pitch + chip.height / 2
            canvas.text(str(first), MARGIN + 22, y, SMALL, colours.MUTED, "right")

    return Band(20 + spread.height, draw)


def _pile(canvas: Canvas, view: Tabletop, pile: Pile, box: Box) -> None:
    seen, colour = view.piles[pile], COLOURS[pile]
    canvas.panel(box, colours.PANEL)
    _stack(canvas, seen.top, seen.size, LARGE, box.x + 8, box.y + 8, colours.PANEL)
    x = box.x + 68
    canvas.text(pile.name, x, box.y + 24, 24, colour)
    canvas.text(cards_count(seen.size), x, box.y + 50, 13)
    if seen.face_down:
        # Translators: face-down cards, in a picture. At most 12 characters.
        canvas.text(counted(seen.face_down, "{n} hidden", "{n} hidden"), x, box.y + 68, SMALL, colours.MUTED)


def _stack(canvas: Canvas, top: Card | None, count: int, size: Size, x: float, y: float, ground: Colour) -> None:
    """A pile's top card with the edges of those beneath it, or its empty place."""
    place = Box(x, y, size.width, size.height)
    if not count:
        canvas.panel(place, colours.LINE, size.radius)
        canvas.panel(place.inset(1.5), ground, size.radius - 1.5)
        return
    canvas.place(sprite(top, size, ground), x, y)
    for depth in range(1, min(count, 3)):
        edge = Box(x + 3 * depth, y + size.height + 3 * depth - 2, size.width - 6 * depth, 2)
        canvas.panel(edge, colours.MUTED, 1)
