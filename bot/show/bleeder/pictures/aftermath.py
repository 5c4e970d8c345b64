"""The ending: how the patient fared, and which plays cost which wounds."""

from collections.abc import Sequence

from bot.engine.bleeder.view import View
from bot.show.art import colours, labels, shapes
from bot.show.art.canvas import INNER, MARGIN, Box, Canvas
from bot.show.art.cards import MINI, sprite
from bot.show.art.lettering import SMALL, player
from bot.show.art.page import Band, page
from bot.show.bleeder.blame import Cause, Loss, Played, blame
from bot.show.bleeder.pictures import chart

HEADINGS = {
    Cause.ARTERY: labels.LOST_TO_ARTERY,
    Cause.TOO_EARLY: labels.LOST_TOO_EARLY,
    Cause.SAME_TURN: labels.LOST_SAME_TURN,
    Cause.UNDEALT: labels.LOST_UNDEALT,
}
ROW = 36


def ending(view: View, names: Sequence[str]) -> bytes:
    # Under the rule as printed, the team wins by letting the patient bleed.
    won, lost = (labels.WON, labels.FAILED) if view.rules.as_printed else (labels.SAVED, labels.DIED)
    if view.prognosis.won:
        heading = chart.progress(view, won, shapes.pulse, colours.MINT)
    else:
        heading = chart.progress(view, lost, shapes.flatline, colours.CORAL)
    bands = [heading, chart.wounds(view)]
    losses = blame(view)
    for cause, title in HEADINGS.items():
        # Wounds lost to one artery share a row.
        if rows := list(dict.fromkeys(_story(loss) for loss in losses if loss.cause is cause)):
            bands.append(_culprits(title, rows, names, in_sequence=cause is not Cause.ARTERY))
    return page(bands)


def _story(loss: Loss) -> tuple[Played, ...]:
    return loss.plays if loss.cause is Cause.ARTERY else (*loss.plays, loss.heart)


def _culprits(title: str, rows: Sequence[Sequence[Played]], names: Sequence[str], in_sequence: bool) -> Band:
    """Rows of plays. In a sequence, the bandages lead up to their heart in the last column."""
    height = 29 + len(rows) * ROW
    columns = max(map(len, rows))
    pitch = (INNER - 8) // max(columns, 3)

    def draw(canvas: Canvas, top: float) -> None:
        canvas.panel(Box(MARGIN, top, INNER, height), colours.PANEL)
        canvas.text(title, MARGIN + 8, top + 13, 12, colours.CORAL)
        for row, plays in enumerate(rows):
            for column, play in enumerate(plays):
                is_last = in_sequence and 0 < column == len(plays) - 1
                x, y = MARGIN + 8 + (columns - 1 if is_last else column) * pitch, top + 26 + row * ROW
                canvas.place(sprite(play.card, MINI, colours.PANEL), x, y)
                who = labels.PLAYED_OUT if play.played_out else player(names[play.seat], play.seat, SMALL, pitch - 32)
                canvas.text(who, x + 28, y + 9, SMALL)
                canvas.text(labels.IN_TURN.format(turn=play.turn), x + 28, y + 23, SMALL, colours.MUTED)
                if is_last:
                    canvas.shape(shapes.onwards, x - 6, y + 23, 8, colours.CORAL)

    return Band(height, draw)
