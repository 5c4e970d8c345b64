"""The ending's picture: each objective, where its points came from, and what lay in the piles."""

from collections.abc import Sequence

from bot.engine.anomie.joker.effects import Aspect, Pile
from bot.engine.anomie.scoring import LINES, Score
from bot.engine.anomie.view import Ending, View
from bot.show.anomie.rules import mission_title
from bot.show.anomie.tabletop import COLOURS
from bot.show.art import colours, shapes
from bot.show.art.canvas import INNER, MARGIN, Box, Canvas
from bot.show.art.cards import CHIP, MINI, Spread, sprite
from bot.show.art.lettering import SMALL, player, shortened
from bot.show.art.page import Band, page, stacked, titled
from bot.show.language import N_, _

# Translators: column headings in a picture. At most 6 characters each.
ASPECTS = {Aspect.SUIT: N_("suit"), Aspect.COLOUR: N_("colour"), Aspect.RANK: N_("rank")}
COLUMNS = dict(zip(LINES, (156, 190, 228, 264), strict=True))
"""The centre of each line of the scoring."""
TOTAL_COLUMN = 328
ROW = 38
_JOKER_COLUMN = 293
_SLIM_ROW = 19
_ONE_DECK = 54
BIG_TABLE = 7
"""From this many seats, the ending is made more compact so that it fits a phone."""


def ending(view: View, names: Sequence[str]) -> bytes:
    end = view.ending
    if end is None:
        raise ValueError("The game is not over, so it has no ending to draw.")
    adjusted = any(score.changes for score in end.scores)
    rows = [_row(end, seat, names[seat]) for seat in ranking(end, view.laws.lowest_wins)]
    heads = Band(24, lambda canvas, top: _column_heads(canvas, top, adjusted))
    return page([heads, stacked(rows, gap=2), *_piles(end)])


def ranking(end: Ending, lowest_wins: bool) -> list[int]:
    """The seats, winners first and then by score."""
    sign = 1 if lowest_wins else -1
    return sorted(range(len(end.scores)), key=lambda seat: (seat not in end.winners, sign * end.scores[seat].total))


def _column_heads(canvas: Canvas, top: float, adjusted: bool) -> None:
    canvas.shape(shapes.target, MARGIN + 18, top + 19, 14, colours.MUTED)
    for pile in Pile:
        left, right = (x for (on, _aspect), x in COLUMNS.items() if on is pile)
        canvas.text(pile.name, (left + right) / 2, top + 6, 13, COLOURS[pile], "centre")
    for (pile, aspect), x in COLUMNS.items():
        canvas.text(shortened(_(ASPECTS[aspect]), SMALL, 38), x, top + 21, SMALL, COLOURS[pile], "centre")
    if adjusted:
        canvas.shape(shapes.jester, _JOKER_COLUMN, top + 19, 14, colours.GOLD)


def _row(end: Ending, seat: int, name: str) -> Band:
    """One player's points. Several objectives are summed."""
    score, won = end.scores[seat], seat in end.winners
    height, size = (_SLIM_ROW, CHIP) if len(end.scores) >= BIG_TABLE else (ROW, MINI)
    mission = mission_title(end.missions[seat]) if end.missions and height == ROW else ""

    def draw(canvas: Canvas, top: float) -> None:
        canvas.panel(Box(MARGIN, top, INNER, height), colours.PANEL, 6)
        x, y = MARGIN + 5, top + height / 2
        if len(score.tallies) == 1:
            canvas.place(sprite(score.tallies[0].objective, size, colours.PANEL), x, y - size.height / 2)
        else:
            canvas.text(f"×{len(score.tallies)}", x + size.width / 2, y, SMALL, colours.MUTED, "centre")
        x += size.width + 6
        ink = colours.GOLD if won else colours.PAPER
        canvas.text(player(name, seat, 13, 140 - x), x, y - 7 if mission else y, 13, ink)
        canvas.text(shortened(mission, SMALL, 140 - x), x, y + 8, SMALL, colours.LILAC)
        _points(canvas, score, y)
        if won:
            canvas.panel(Box(TOTAL_COLUMN - 19, top + 1, 38, height - 2), colours.GOLD, 5)
        total = _figure(score.total)
        ink = colours.TABLE if won else colours.PAPER
        canvas.text(total, TOTAL_COLUMN, y, 15 if len(total) < 4 else SMALL, ink, "centre")

    return Band(height, draw)


def _points(canvas: Canvas, score: Score, y: float) -> None:
    cells = {COLUMNS[line]: points for line, points in score.by_line().items()}
    if score.changes:
        cells[_JOKER_COLUMN] = score.adjusted
    for x, points in cells.items():
        colour = colours.MINT if points > 0 else colours.CORAL if points else colours.MUTED
        figure = _figure(points, "+")
        canvas.text(figure, x, y, 13 if len(figure) < 4 else SMALL, colour, "centre")


def _piles(end: Ending) -> list[Band]:
    """By suit, so that the scores are easy to check."""
    total = sum(map(len, end.piles.values()))
    size, columns, gap = (MINI, 13, 2) if total <= _ONE_DECK and len(end.scores) < BIG_TABLE else (CHIP, 11, 1.5)
    by_suit = {pile: sorted(cards, key=lambda card: (str(card.suit), card)) for pile, cards in end.piles.items()}
    return [titled(p.name, Spread(cards, size, columns, gap), COLOURS[p]) for p, cards in by_suit.items() if cards]


def _figure(points: int, plus: str = "") -> str:
    """A number short enough for its column, however much Jokers have multiplied it."""
    sign, amount = "−" if points < 0 else plus if points else "", abs(points)
    if amount >= 1_000_000:
        return f"{sign}{amount // 1_000_000}M"
    return sign + (f"{amount // 1000}k" if amount >= 10_000 else str(amount))
