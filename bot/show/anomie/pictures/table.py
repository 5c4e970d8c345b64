"""The board: the piles, the seats and any cards on show."""

from collections.abc import Sequence
from math import ceil

from bot.engine.anomie.view import SeatView
from bot.show.anomie.pictures import piles
from bot.show.anomie.pictures.tabletop import Tabletop
from bot.show.art import colours, shapes
from bot.show.art.canvas import INNER, MARGIN, Box, Canvas
from bot.show.art.cards import Spread
from bot.show.art.lettering import SMALL, player, width, wrapped
from bot.show.art.page import Band, caption, page, stacked
from bot.show.language import _, pgettext

SEAT_HEIGHT, SEAT_GAP = 36, 10
MAX_RULES = 3


def board(view: Tabletop, names: Sequence[str], rules: Sequence[str] = ()) -> bytes:
    """`rules` are short notes on the order of play, drawn under the seats."""
    notes = [caption(line, colours.LILAC) for rule in rules[:MAX_RULES] for line in wrapped(rule, 12, INNER - 4, 1)]
    return page([piles.tops(view), _seats(view, names), *notes, *piles.laid_open(view), *_open_hands(view, names)])


def _seats(view: Tabletop, names: Sequence[str]) -> Band:
    """The seats in reading order, with arrows for the way that play goes."""
    count = len(view.seats)
    columns = 3 if count in (5, 6, 9) else 4
    awaited = view.turn if view.victim is None else view.victim
    pitch = (INNER + SEAT_GAP) / columns
    arrow, colour = (shapes.onwards, colours.MUTED) if view.direction > 0 else (shapes.backwards, colours.LILAC)

    def draw(canvas: Canvas, top: float) -> None:
        for place, seat in enumerate(view.order):
            seen, (row, column) = view.seats[seat], divmod(place, columns)
            box = Box(MARGIN + column * pitch, top + row * (SEAT_HEIGHT + 5), pitch - SEAT_GAP, SEAT_HEIGHT)
            _seat(canvas, box, player(names[seat], seat, 12, box.width - 10), seen, seat == awaited)
            if column:
                canvas.shape(arrow, box.x - SEAT_GAP / 2, box.middle, 8, colour)

    return Band(ceil(count / columns) * (SEAT_HEIGHT + 5) - 5, draw)


def _seat(canvas: Canvas, box: Box, name: str, seen: SeatView, awaited: bool) -> None:
    ground, ink, faint = (
        (colours.GOLD, colours.TABLE, colours.TABLE) if awaited else (colours.PANEL, colours.PAPER, colours.MUTED)
    )
    canvas.panel(box, ground, 6)
    canvas.text(name, box.x + 6, box.y + 11, 12, ink)
    x, y = box.x + 6, box.y + 26
    canvas.shape(shapes.fan, x + 6, y, 12, faint)
    canvas.text(str(seen.cards), x + 14, y, SMALL, faint)
    accent = ink if awaited else colours.LILAC
    if seen.skips or seen.sits_out or seen.extra_turns:
        # Translators: a player misses a turn, or has an extra one. In a picture: at most 7 characters.
        note = pgettext("seat", "skips") if seen.skips or seen.sits_out else pgettext("seat", "again")
        canvas.text(note, box.right - 5, y, SMALL, accent, "right")
    elif seen.objectives != 1:
        count = str(seen.objectives)
        canvas.shape(shapes.target, box.right - 13 - width(count, SMALL), y, 11, accent)
        canvas.text(count, box.right - 5, y, SMALL, accent, "right")


def _open_hands(view: Tabletop, names: Sequence[str]) -> list[Band]:
    """Hands of up to three cards go two abreast; a larger one has its own rows."""
    chip = piles.chip_for(view)
    hands = {seat: Spread(seen.open_hand, chip, 8, 2.5) for seat, seen in enumerate(view.seats) if seen.open_hand}
    small = [seat for seat, spread in hands.items() if len(spread.cards) <= 3]
    rows = [small[first : first + 2] for first in range(0, len(small), 2)]
    rows += [[seat] for seat in hands if seat not in small]

    def row(seats: Sequence[int]) -> Band:
        def draw(canvas: Canvas, top: float) -> None:
            for column, seat in enumerate(seats):
                x = MARGIN + 2 + column * INNER / 2
                canvas.text(player(names[seat], seat, SMALL, 68), x, top + chip.height / 2, SMALL)
                hands[seat].draw(canvas, x + 72, top)

        return Band(hands[seats[0]].height, draw)

    return [stacked([caption(_("Open hands"), colours.LILAC), *map(row, rows)], gap=4)] if rows else []
