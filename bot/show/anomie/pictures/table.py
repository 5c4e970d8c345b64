"""The board: whose turn it is, the piles, the seats and what Jokers have done."""

from collections.abc import Sequence
from math import ceil

from bot.engine.anomie.view import JokerView, SeatView, View
from bot.show.anomie.pictures import piles
from bot.show.art import colours, labels, shapes
from bot.show.art.canvas import INNER, MARGIN, TALL, WIDTH, Box, Canvas
from bot.show.art.cards import Spread
from bot.show.art.lettering import SMALL, player, width, wrapped
from bot.show.art.page import Band, caption, page, stacked

SEAT_HEIGHT, SEAT_GAP = 40, 10
MAX_RULES, MAX_RULES_WHEN_TALL = 5, 2


def board(view: View, names: Sequence[str], rules: Sequence[str] = ()) -> bytes:
    held_aside = [_held_aside(view.joker)] if view.joker else []
    table = [_heading(view, names), piles.tops(view), *held_aside, _seats(view, names)]
    on_show = [*piles.laid_open(view), *_open_hands(view, names)]
    if rules:
        tall = stacked(table + on_show).height > TALL
        table.append(_rules(rules, MAX_RULES_WHEN_TALL if tall else MAX_RULES))
    return page(table + on_show)


def _awaited(view: View) -> int | None:
    if view.ending:
        return None
    return view.turn if view.victim is None else view.victim


def _heading(view: View, names: Sequence[str]) -> Band:
    note = labels.REVERSED if view.direction < 0 else ""
    title, seat = labels.GAME_OVER, _awaited(view)
    if seat is not None:
        words = labels.FREE_MOVE if view.joker else labels.TO_PLAY if view.victim is None else labels.TO_DISCARD
        room = INNER - 12 - width(note, SMALL) - width(words.format(name=""), 16)
        title = words.format(name=player(names[seat], seat, 16, room))

    def draw(canvas: Canvas, top: float) -> None:
        canvas.text(title, MARGIN + 2, top + 8, 16, colours.GOLD)
        canvas.text(note, WIDTH - MARGIN - 2, top + 9, SMALL, colours.LILAC, "right")

    return Band(17, draw)


def _held_aside(joker: JokerView) -> Band:
    def draw(canvas: Canvas, top: float) -> None:
        canvas.panel(Box(MARGIN, top, INNER, 34), colours.VIOLET)
        canvas.shape(shapes.jester, MARGIN + 19, top + 17, 22, colours.PAPER)
        canvas.text(labels.HELD_ASIDE.format(pile=piles.NAMES[joker.pile]), MARGIN + 36, top + 17, 12)

    return Band(34, draw)


def _seats(view: View, names: Sequence[str]) -> Band:
    """The seats in reading order, with arrows for the way that play goes."""
    count = len(view.seats)
    columns = 3 if count in (5, 6, 9) else 4
    pitch = (INNER + SEAT_GAP) / columns
    arrow, colour = (shapes.onwards, colours.MUTED) if view.direction > 0 else (shapes.backwards, colours.LILAC)

    def draw(canvas: Canvas, top: float) -> None:
        for seat, seen in enumerate(view.seats):
            row, column = divmod(seat, columns)
            box = Box(MARGIN + column * pitch, top + row * (SEAT_HEIGHT + 5), pitch - SEAT_GAP, SEAT_HEIGHT)
            _seat(canvas, box, player(names[seat], seat, 12, box.width - 10), seen, seat == _awaited(view))
            if column:
                canvas.shape(arrow, box.x - SEAT_GAP / 2, box.middle, 8, colour)

    return Band(ceil(count / columns) * (SEAT_HEIGHT + 5) - 5, draw)


def _seat(canvas: Canvas, box: Box, name: str, seen: SeatView, awaited: bool) -> None:
    ground, ink, faint = (
        (colours.GOLD, colours.TABLE, colours.TABLE) if awaited else (colours.PANEL, colours.PAPER, colours.MUTED)
    )
    canvas.panel(box, ground, 6)
    canvas.text(name, box.x + 6, box.y + 12, 12, ink)
    x, y = box.x + 6, box.y + 29
    if seen.objectives == 1 and not seen.skips and not seen.extra_turns:
        canvas.text(labels.cards(seen.cards), x, y, SMALL, faint)
        return
    canvas.shape(shapes.fan, x + 6, y, 12, faint)
    canvas.text(str(seen.cards), x + 14, y, SMALL, faint)
    accent = ink if awaited else colours.LILAC
    if seen.skips or seen.extra_turns:
        canvas.text(labels.SKIPS if seen.skips else labels.EXTRA_TURNS, box.right - 5, y, SMALL, accent, "right")
    else:
        count = str(seen.objectives)
        canvas.shape(shapes.target, box.right - 13 - width(count, SMALL), y, 11, accent)
        canvas.text(count, box.right - 5, y, SMALL, accent, "right")


def _rules(rules: Sequence[str], most: int) -> Band:
    shown = [wrapped(rule, 12, INNER - 32, 2) or (labels.UNDRAWABLE,) for rule in rules[:most]]
    if len(rules) > most:
        shown[-1] = (labels.MORE.format(count=len(rules) - most + 1),)
    height = 29 + sum(15 * len(lines) + 3 for lines in shown)

    def draw(canvas: Canvas, top: float) -> None:
        canvas.panel(Box(MARGIN, top, INNER, height), colours.PANEL)
        canvas.shape(shapes.jester, MARGIN + 14, top + 13, 14, colours.LILAC)
        canvas.text(labels.JOKER_RULES, MARGIN + 26, top + 14, 12, colours.LILAC)
        y = top + 32
        for lines in shown:
            canvas.shape(shapes.disc, MARGIN + 14, y, 4, colours.LILAC)
            for line in lines:
                canvas.text(line, MARGIN + 26, y, 12)
                y += 15
            y += 3

    return Band(height, draw)


def _open_hands(view: View, names: Sequence[str]) -> list[Band]:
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

    return [stacked([caption(labels.OPEN_HANDS, colours.LILAC), *map(row, rows)], gap=4)] if rows else []
