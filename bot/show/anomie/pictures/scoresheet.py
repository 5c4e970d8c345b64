"""The ending: each objective, and where its points came from."""

from collections.abc import Sequence
from math import ceil

from bot.engine.anomie.joker.effects import Aspect, Pile
from bot.engine.anomie.scoring import LINES, Score, Tally
from bot.engine.anomie.view import Ending, View
from bot.show.anomie.pictures import piles
from bot.show.art import colours, labels, shapes
from bot.show.art.canvas import INNER, MARGIN, WIDTH, Box, Canvas
from bot.show.art.cards import CHIP, MINI, sprite
from bot.show.art.lettering import SMALL, player, width
from bot.show.art.page import Band, page, stacked

ASPECTS = {Aspect.SUIT: labels.SUIT, Aspect.COLOUR: labels.COLOUR, Aspect.RANK: labels.RANK}
COLUMNS = dict(zip(LINES, (164, 200, 242, 282), strict=True))
"""The centre of each line of the scoring."""
TOTAL_COLUMN = 326
ROW = 38
TALLIES_ABREAST, TALLY_ROW = 5, 21


def ending(view: View, names: Sequence[str]) -> bytes:
    end = view.ending
    if end is None:
        raise ValueError("The game is not over, so it has no ending to draw.")
    sign = 1 if view.laws.lowest_wins else -1
    order = sorted(range(len(end.scores)), key=lambda s: (s not in end.winners, sign * end.scores[s].total))
    rows = [_row(names[seat], seat, end.scores[seat], seat in end.winners) for seat in order]
    return page([_heading(end, names, view.laws.lowest_wins), Band(24, _column_heads), stacked(rows, gap=3)])


def _heading(end: Ending, names: Sequence[str], lowest_wins: bool) -> Band:
    reasons = ((end.declared, labels.BY_JOKER), (end.missions, labels.BY_MISSION), (lowest_wins, labels.BY_LOWEST))
    note = next((words for holds, words in reasons if holds), "")
    match end.winners:
        case []:
            title = labels.NO_WINNER
        case [seat]:
            room = INNER - 40 - width(note, SMALL) - width(labels.WINNER.format(name=""), 18)
            title = labels.WINNER.format(name=player(names[seat], seat, 18, room))
        case _:
            title = labels.WINNERS.format(count=len(end.winners))

    def draw(canvas: Canvas, top: float) -> None:
        canvas.shape(shapes.crown, MARGIN + 12, top + 10, 20, colours.GOLD if end.winners else colours.LINE)
        canvas.text(title, MARGIN + 30, top + 10, 18, colours.GOLD)
        canvas.text(note, WIDTH - MARGIN - 2, top + 11, SMALL, colours.MUTED, "right")

    return Band(20, draw)


def _column_heads(canvas: Canvas, top: float) -> None:
    canvas.text(labels.OBJECTIVE, MARGIN + 4, top + 21, SMALL, colours.MUTED)
    for pile in Pile:
        left, right = (x for (on, _), x in COLUMNS.items() if on is pile)
        canvas.text(piles.NAMES[pile], (left + right) / 2, top + 6, 13, piles.COLOURS[pile], "centre")
    for (pile, aspect), x in COLUMNS.items():
        canvas.text(ASPECTS[aspect], x, top + 21, SMALL, piles.COLOURS[pile], "centre")
    canvas.text(labels.TOTAL, TOTAL_COLUMN, top + 21, SMALL, colours.MUTED, "centre")


def _row(name: str, seat: int, score: Score, won: bool) -> Band:
    """One player's points. Several objectives are summed, and each is listed underneath."""
    several = score.tallies if len(score.tallies) > 1 else ()
    height = ROW + ceil(len(several) / TALLIES_ABREAST) * TALLY_ROW
    note = "" if score.tallies else labels.NO_OBJECTIVE
    if score.changes:
        note = labels.JOKERS.format(points=_figure(sum(change for _, change in score.changes), "+"))

    def draw(canvas: Canvas, top: float) -> None:
        canvas.panel(Box(MARGIN, top, INNER, height), colours.PANEL, 6)
        x, y = MARGIN + 6, top + ROW / 2
        if len(score.tallies) == 1:
            canvas.place(sprite(score.tallies[0].objective, MINI, colours.PANEL), x, top + 3)
            x += MINI.width + 6
        ink = colours.GOLD if won else colours.PAPER
        canvas.text(player(name, seat, 13, 144 - x), x, y - 7 if note else y, 13, ink)
        canvas.text(note, x, y + 8, SMALL, colours.LILAC)
        for index, column in enumerate(COLUMNS.values()):
            _points(canvas, sum(tally.lines[index].points for tally in score.tallies), column, y)
        _total(canvas, score.total, y, won)
        _tallies(canvas, several, top + ROW - 2)

    return Band(height, draw)


def _tallies(canvas: Canvas, tallies: Sequence[Tally], top: float) -> None:
    for index, tally in enumerate(tallies):
        row, column = divmod(index, TALLIES_ABREAST)
        x, y = MARGIN + 6 + column * 66, top + row * TALLY_ROW
        canvas.place(sprite(tally.objective, CHIP, colours.PANEL), x, y)
        _points(canvas, tally.points, x + 45, y + CHIP.height / 2, SMALL)


def _points(canvas: Canvas, points: int, x: float, y: float, size: int = 13) -> None:
    colour = colours.MINT if points > 0 else colours.CORAL if points else colours.MUTED
    figure = _figure(points, "+")
    canvas.text(figure, x, y, size if len(figure) < 4 else SMALL, colour, "centre")


def _total(canvas: Canvas, total: int, y: float, won: bool) -> None:
    if won:
        canvas.panel(Box(TOTAL_COLUMN - 20, y - 14, 40, 28), colours.GOLD, 5)
    figure = _figure(total)
    ink = colours.TABLE if won else colours.PAPER
    canvas.text(figure, TOTAL_COLUMN, y, 17 if len(figure) < 4 else SMALL, ink, "centre")


def _figure(points: int, plus: str = "") -> str:
    """A number short enough for its column, however much Jokers have multiplied it."""
    sign, amount = "−" if points < 0 else plus if points else "", abs(points)
    if amount >= 1_000_000:
        return sign + labels.MILLIONS.format(count=amount // 1_000_000)
    return sign + (labels.THOUSANDS.format(count=amount // 1000) if amount >= 10_000 else str(amount))
