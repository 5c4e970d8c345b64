"""The ending: each objective, and where its points came from."""

from collections.abc import Sequence

from bot.engine.anomie.joker.effects import Aspect, Pile
from bot.engine.anomie.scoring import LINES, Score
from bot.engine.anomie.view import Ending, View
from bot.show.anomie.pictures import piles
from bot.show.art import colours, labels, shapes
from bot.show.art.canvas import INNER, MARGIN, WIDTH, Box, Canvas
from bot.show.art.cards import MINI, Spread, sprite
from bot.show.art.lettering import SMALL, player, width
from bot.show.art.page import Band, page

ASPECTS = {Aspect.SUIT: labels.SUIT, Aspect.COLOUR: labels.COLOUR, Aspect.RANK: labels.RANK}
COLUMNS = dict(zip(LINES, (166, 204, 246, 286), strict=True))
"""The centre of each line of the scoring."""
TOTAL_COLUMN = 326
ROW = 38


def ending(view: View, names: Sequence[str]) -> bytes:
    end = view.ending
    if end is None:
        raise ValueError("The game is not over, so it has no ending to draw.")
    sign = 1 if view.laws.lowest_wins else -1
    order = sorted(range(len(end.scores)), key=lambda s: (s not in end.winners, sign * end.scores[s].total))
    rows = [_row(names[seat], seat, end.scores[seat], seat in end.winners) for seat in order]
    return page([_heading(end, names, view.laws.lowest_wins), Band(24, _column_heads), *rows])


def _heading(end: Ending, names: Sequence[str], lowest_wins: bool) -> Band:
    reasons = (
        (end.declared, labels.BY_JOKER),
        (end.missions, labels.BY_MISSION),
        (lowest_wins, labels.BY_LOWEST),
    )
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
        canvas.shape(shapes.crown, MARGIN + 12, top + 10, 20, colours.GOLD)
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
    """One player's points. Several objectives are summed, and laid out underneath."""
    objectives = [tally.objective for tally in score.tallies]
    several = Spread(objectives, MINI, 12, 3.5) if len(objectives) > 1 else None
    height = ROW + (several.height + 4 if several else 0)
    by_jokers = sum(change for _, change in score.changes)
    note = labels.JOKERS.format(points=_figure(by_jokers, "+")) if score.changes else ""
    note = note or ("" if objectives else labels.NO_OBJECTIVE)

    def draw(canvas: Canvas, top: float) -> None:
        box, y = Box(MARGIN, top, INNER, height), top + ROW / 2
        canvas.panel(box, colours.PANEL, 6)
        x = MARGIN + 6
        if several:
            several.draw(canvas, x, top + ROW - 1, colours.PANEL)
        elif objectives:
            canvas.place(sprite(objectives[0], MINI, colours.PANEL), x, top + 3)
            x += MINI.width + 6
        canvas.text(
            player(name, seat, 13, 146 - x),
            x,
            y - 7 if note else y,
            13,
            colours.GOLD if won else colours.PAPER,
        )
        canvas.text(note, x, y + 8, SMALL, colours.LILAC)
        for index, column in enumerate(COLUMNS.values()):
            points = sum(tally.lines[index].points for tally in score.tallies)
            colour = colours.MINT if points > 0 else colours.CORAL if points else colours.MUTED
            figure = _figure(points, "+")
            canvas.text(figure, column, y, 13 if len(figure) < 4 else SMALL, colour, "centre")
        if won:
            canvas.panel(Box(TOTAL_COLUMN - 20, y - 14, 40, 28), colours.GOLD, 5)
        total = _figure(score.total)
        canvas.text(
            total,
            TOTAL_COLUMN,
            y,
            17 if len(total) < 4 else SMALL,
            colours.TABLE if won else colours.PAPER,
            "centre",
        )

    return Band(height, draw)


def _figure(points: int, plus: str = "") -> str:
    """A number short enough for its column, however much Jokers have multiplied it."""
    sign, amount = "−" if points < 0 else plus if points else "", abs(points)
    if amount >= 1_000_000:
        return sign + labels.MILLIONS.format(count=amount // 1_000_000)
    return sign + (labels.THOUSANDS.format(count=amount // 1000) if amount >= 10_000 else str(amount))
