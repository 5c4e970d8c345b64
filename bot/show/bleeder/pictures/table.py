"""The board: the last reveal, over the patient's chart."""

from collections.abc import Sequence

from bot.engine.bleeder.patient import Result, Reveal
from bot.engine.bleeder.view import View
from bot.show.art import colours, labels, shapes
from bot.show.art.canvas import INNER, MARGIN, Box, Canvas
from bot.show.art.cards import MEDIUM, sprite
from bot.show.art.lettering import SMALL, player, width
from bot.show.art.page import Band, page
from bot.show.bleeder.pictures import chart

CAPTIONS = {
    Result.OPENED: (labels.OPENED, colours.CORAL),
    Result.SET_ASIDE: (labels.SET_ASIDE, colours.PAPER),
    Result.BANDAGED: (labels.BANDAGED, colours.PLASTER),
    Result.CLOSED: (labels.CLOSES, colours.MINT),
    Result.SPARE: (labels.SPARE, colours.MUTED),
    Result.WASTED: (labels.WASTED, colours.GOLD),
}


def board(view: View, names: Sequence[str]) -> bytes:
    last = view.reveals[-1] if view.reveals else None
    title = labels.TURN.format(turn=view.turn, turns=view.turns)
    in_trouble = view.prognosis.won is False or (last and last.artery)
    heading = chart.progress(view, title, shapes.pulse, colours.CORAL if in_trouble else colours.MINT)
    return page([heading, _reveal(last, names), chart.wounds(view), chart.key()])


def _reveal(reveal: Reveal | None, names: Sequence[str]) -> Band:
    artery = reveal is not None and reveal.artery
    ground = colours.CLOT if artery else colours.PANEL
    banner = 40 if artery else 25
    height = banner + (96 if reveal else 84)

    def draw(canvas: Canvas, top: float) -> None:
        box = Box(MARGIN, top, INNER, height)
        canvas.panel(box, ground)
        if artery:
            _bleed(canvas, box)
        else:
            words = labels.REVEAL.format(turn=reveal.turn) if reveal else labels.FIRST_REVEAL
            canvas.text(words, box.centre, top + 13, SMALL, colours.MUTED, "centre")
        pitch, y = INNER / len(names), top + banner
        for seat, name in enumerate(names):
            x = MARGIN + (seat + 0.5) * pitch
            canvas.text(player(name, seat, 12, pitch - 12), x, y + 7, 12, align="centre")
            canvas.place(sprite(reveal.cards[seat] if reveal else None, MEDIUM, ground), x - MEDIUM.width / 2, y + 18)
            if reveal:
                _caption(canvas, reveal.results[seat], x, y + 84)

    return Band(height, draw)


def _caption(canvas: Canvas, result: Result, x: float, y: float) -> None:
    words, colour = CAPTIONS[result]
    if result is Result.WASTED:
        # The same mark as the card leaves on the chart.
        x += 5
        canvas.shape(shapes.cross, x - width(words, 12) / 2 - 7, y + 0.5, 7, colour)
    canvas.text(words, x, y, 12, colour, "centre")


def _bleed(canvas: Canvas, box: Box) -> None:
    """A red banner that runs down between the cards."""
    canvas.panel(box._replace(height=32), colours.BLOOD)
    canvas.text(labels.ARTERY, box.centre, box.y + 16, 18, align="centre")
    for x, length in ((3, 34), (85, 52), (170, 30), (255, 58), (337, 42)):
        canvas.panel(Box(box.x + x - 3, box.y + 24, 6, length), colours.BLOOD, 3)
        if 3 < x < INNER - 3:
            canvas.shape(shapes.drop, box.x + x, box.y + length + 36, 13, colours.BLOOD)
