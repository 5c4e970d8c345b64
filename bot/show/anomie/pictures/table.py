"""The board: whose turn it is, the piles, the seats and what Jokers have done."""

from collections.abc import Sequence
from math import ceil

from bot.engine.anomie.view import JokerView, SeatView, View
from bot.show.anomie.pictures import piles
from bot.show.art import colours, labels, shapes
from bot.show.art.canvas import INNER, MARGIN, WIDTH, Box, Canvas
from bot.show.art.cards import CHIP, Spread
from bot.show.art.lettering import SMALL, player, width, wrapped
from bot.show.art.page import Band, page, stacked, caption

SEAT_HEIGHT, SEAT_GAP = 40, 10
MAX_RULES = 5


def board(view: View, names: Sequence[str], rules: Sequence[str] = ()) -> bytes:
    bands = [_heading(view, names), piles.tops(view)]
    if view.joker:
        bands.append(_held_aside(view.joker))
    bands.append(_seats(view, names))
    if rules:
        bands.append(_rules(rules))
    return page([*bands, *piles.laid_open(view), *_open_hands(view, names)])


def _awaited(view: View) -> int | None:
    if view.ending:
        return None
    return view.turn if view.victim is None else view.victim


def _heading(view: View, names: Sequence[str]) -> Band:
    note = labels.REVERSED if view.direction < 0 else ""
    title, seat = labels.GAME_OVER, _awaited(view)
    if seat is not None:
        words = (
            labels.FREE_MOVE if view.joker else labels.TO_PLAY if view.victim is None else labels.TO_DISCARD
        )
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
    arrow, colour = (
        (shapes.onwards, colours.MUTED) if view.direction > 0 else (shapes.backwards, colours.LILAC)
    )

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
        (colours.GOLD, colours.TABLE, colours.TABLE)
        if awaited
        else (colours.PANEL, colours.PAPER, colours.MUTED)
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
        canvas.text(
            labels.SKIPS if seen.skips else labels.EXTRA_TURNS, box.right - 5, y, SMALL, accent, "right"
        )
    else:
        count = str(seen.objectives)
        canvas.shape(shapes.target, box.right - 13 - width(count, SMALL), y, 11, accent)
        canvas.text(count, box.right - 5, y, SMALL, accent, "right")


def _rules(rules: Sequence[str]) -> Band:
    shown = [wrapped(rule, 12, INNER - 32, 2) or (labels.UNDRAWABLE,) for rule in rules[:MAX_RULES]]
    if len(rules) > MAX_RULES:
        shown[-1] = (labels.MORE.format(count=len(rules) - MAX_RULES + 1),)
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
    hands = [(seat, seen.open_hand) for seat, seen in enumerate(view.seats) if seen.open_hand]
    if not hands:
        return []
    abreast, columns = (2, 3) if all(len(cards) <= 3 for _, cards in hands) else (1, 8)

    def row(first: int) -> Band:
        spreads = {seat: Spread(cards, CHIP, columns, 2.5) for seat, cards in hands[first : first + abreast]}

        def draw(canvas: Canvas, top: float) -> None:
            for column, (seat, spread) in enumerate(spreads.items()):
                x = MARGIN + 2 + column * INNER / 2
                canvas.text(player(names[seat], seat, SMALL, 68), x, top + CHIP.height / 2, SMALL)
                spread.draw(canvas, x + 72, top)

        return Band(max(spread.height for spread in spreads.values()), draw)

    title = caption(labels.OPEN_HANDS, colours.LILAC)
    return [stacked([title, *map(row, range(0, len(hands), abreast))], gap=4)]
