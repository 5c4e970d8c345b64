"""The patient's chart: thirteen wounds, progress against the goal, and any complications."""

from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple, Self

from msgspec import Struct

from bot.engine.bleeder.options import FINALE, Rules
from bot.engine.bleeder.patient import Condition
from bot.engine.bleeder.view import View
from bot.engine.cards import Card, Suit
from bot.show.art import colours, shapes
from bot.show.art.canvas import INNER, MARGIN, WIDTH, Box, Canvas
from bot.show.art.colours import Colour
from bot.show.art.lettering import SMALL, shortened, width
from bot.show.art.page import Band, page
from bot.show.bleeder import portrait
from bot.show.bleeder.portrait import Mood
from bot.show.bleeder.shift import patient_title
from bot.show.cards import rank_mark
from bot.show.language import _

TILE_WIDTH, TILE_HEIGHT, TILE_GAP, COLUMNS = 46, 44, 3, 7
_BESIDE_PORTRAIT = MARGIN + portrait.WIDTH + 8


class Look(Enum):
    OPEN = auto()
    UNOPENED = auto()
    CLOSED = auto()
    LOST = auto()


PAINTS = {
    Look.UNOPENED: (colours.PANEL, colours.MUTED),
    Look.OPEN: (colours.BLOOD, colours.PAPER),
    Look.CLOSED: (colours.MINT, colours.TABLE),
    Look.LOST: (colours.SHADOW, colours.CORAL),
}
"""Ground and ink."""


def looks(view: View) -> dict[int, Look]:
    """How each wound stands. A set position may leave some ranks out of the game."""
    to_come = {card.rank for card in view.unplayed if card.suit is Suit.HEARTS}
    return {
        rank: Look.LOST if rank in view.prognosis.lost else Look[wound.condition.name]
        for rank, wound in view.wounds.items()
        if rank in to_come or wound.condition is not Condition.UNOPENED
    }


class Tile(NamedTuple):
    rank: int
    look: Look
    bandages: int
    wasted: tuple[Card, ...]


class Chart(Struct, frozen=True):
    """Only what is shown, so that a picture is made once a turn and holds no secret."""

    rules: Rules
    turn: tuple[int, int] | None
    """This turn and the last, or None once the game is over."""
    tiles: tuple[Tile, ...]
    blood: int | None
    mood: Mood

    @classmethod
    def of(cls, view: View) -> Self:
        wounds = view.wounds
        tiles = (Tile(n, look, len(wounds[n].bandages), wounds[n].wasted) for n, look in looks(view).items())
        return cls(view.rules, None if view.over else (view.turn, view.turns), tuple(tiles), view.blood, _mood(view))


def _mood(view: View) -> Mood:
    if view.prognosis.won is not None and not view.rules.as_printed:
        return Mood.SAVED if view.prognosis.won else Mood.LOST
    return Mood.SHOCKED if view.reveals and view.reveals[-1].artery else Mood.WORRIED


def draw(chart: Chart) -> bytes:
    finale = chart.rules.patient == FINALE and chart.mood is Mood.SAVED and not chart.turn
    return page([heading(chart), tiles(chart), *([_ward()] if finale else _complications(chart))])


def _ward() -> Band:
    """Every patient of the night shift, on the mend."""
    abreast, pitch = FINALE // 2, portrait.HEIGHT + 6

    def paint(canvas: Canvas, top: float) -> None:
        for index in range(FINALE):
            row, column = divmod(index, abreast)
            x = MARGIN + (column + 0.5) * INNER / abreast - portrait.WIDTH / 2
            canvas.place(portrait.portrait(index + 1, Mood.SAVED), x, top + row * pitch)

    return Band(pitch + portrait.HEIGHT, paint)


def heading(chart: Chart) -> Band:
    """The portrait, beside a meter that closed wounds fill from the left and lost ones from the right."""
    rules, total = chart.rules, len(chart.tiles)
    closed, lost = (sum(tile.look is look for tile in chart.tiles) for look in (Look.CLOSED, Look.LOST))
    target = total // 3 if rules.as_printed else rules.wounds_to_close
    # Translators: drawn in a picture, with room for about 24 letters.
    score = _("{closed} closed, limit {target}") if rules.as_printed else _("{closed} closed, goal {target}")
    score = score.format(closed=closed, target=target)
    rise = 0 if rules.patient else 8

    def paint(canvas: Canvas, top: float) -> None:
        top -= rise
        canvas.place(portrait.portrait(rules.patient, chart.mood), MARGIN, top)
        if rules.patient:
            canvas.text(patient_title(rules.patient), _BESIDE_PORTRAIT, top + 7, 12, colours.GOLD)
        if chart.turn:
            turn = _("Turn {turn} of {turns}").format(turn=chart.turn[0], turns=chart.turn[1])
            room = WIDTH - MARGIN - _BESIDE_PORTRAIT - width(turn, 15) - 6
            canvas.text(turn, _BESIDE_PORTRAIT, top + 26, 15)
            canvas.text(shortened(score, 12, room), WIDTH - MARGIN, top + 27, 12, colours.MINT, "right")
        else:
            canvas.text(score, _BESIDE_PORTRAIT, top + 26, 15)
        canvas.place(_meter(total, closed, lost, target), _BESIDE_PORTRAIT, top + 39)

    return Band(portrait.HEIGHT - rise, paint)


def tiles(chart: Chart) -> Band:
    rules = chart.rules

    def corner(index: int, top: float) -> tuple[float, float]:
        row, column = divmod(index, COLUMNS)
        return MARGIN + column * (TILE_WIDTH + TILE_GAP), top + row * (TILE_HEIGHT + TILE_GAP)

    def paint(canvas: Canvas, top: float) -> None:
        for index, (rank, look, bandages, wasted) in enumerate(chart.tiles):
            drawn = _tile(look, rank_mark(rank), bandages, rules.needed(rank), len(wasted), rank in rules.urgent)
            canvas.place(drawn, *corner(index, top))
        x, y = corner(len(chart.tiles), top)
        if not chart.turn:
            trace, colour = (
                (shapes.flatline, colours.CORAL) if chart.mood is Mood.LOST else (shapes.pulse, colours.MINT)
            )
            canvas.shape(trace, x + TILE_WIDTH / 2, y + TILE_HEIGHT / 2, 38, colour)
        else:
            # Translators: drawn over a number of hearts, the most that are safe in a turn. At most 6 letters.
            canvas.text(_("max"), x + TILE_WIDTH / 2, y + 12, SMALL, colours.MUTED, "centre")
            canvas.text(str(rules.safe_hearts), x + 15, y + 29, 16, align="centre")
            canvas.shape(shapes.heart, x + 30, y + 29, 15, colours.BLOOD)

    return Band((len(chart.tiles) // COLUMNS + 1) * (TILE_HEIGHT + TILE_GAP) - TILE_GAP, paint)


def _complications(chart: Chart) -> list[Band]:
    rules, bands = chart.rules, []
    if rules.blood and chart.blood is not None:
        bands.append(_blood(chart.blood, rules.blood))
    notes: list[tuple[shapes.Shape, Colour, str]] = []
    if chart.turn and chart.turn[0] <= rules.due:
        # Translators: this and the next two are drawn side by side in a picture: at most 20 letters each.
        notes.append((shapes.clock, colours.GOLD, _("close by turn {turn}").format(turn=rules.due)))
    if chart.turn and rules.allergy:
        notes.append((shapes.SUITS[rules.allergy], colours.LILAC, _("allergic")))
    if chart.turn and (silent := [str(turn) for turn in rules.silent if turn >= chart.turn[0]]):
        notes.append((shapes.muted, colours.SKY, _("silent on turn {turns}").format(turns=", ".join(silent))))

    def paint(canvas: Canvas, top: float) -> None:
        x = float(MARGIN)
        for placed, (shape, colour, note) in enumerate(notes):
            room, later = WIDTH - MARGIN - x, sum(width(text, 12) + 28 for *_sign, text in notes[placed + 1 :])
            words = shortened(note, 12, max(room / (len(notes) - placed), room - later) - 20)
            canvas.shape(shape, x + 7, top + 7, 14, colour)
            canvas.text(words, x + 19, top + 7, 12, colour)
            x += width(words, 12) + 28

    return [*bands, Band(14, paint)] if notes else bands


def _blood(left: int, full: int) -> Band:
    def paint(canvas: Canvas, top: float) -> None:
        canvas.shape(shapes.drop, MARGIN + 7, top + 7, 14, colours.BLOOD)
        canvas.text(str(left), MARGIN + 19, top + 7, 14, colours.CORAL)
        pitch = (INNER - 40) / full
        for drop in range(full):
            colour = colours.BLOOD if drop < left else colours.SHADOW
            canvas.panel(Box(MARGIN + 42 + drop * pitch, top + 2, pitch * 0.8, 10), colour, min(2, pitch / 4))

    return Band(14, paint)


@lru_cache(maxsize=128)
def _meter(total: int, closed: int, lost: int, target: int) -> Canvas:
    room = WIDTH - MARGIN - _BESIDE_PORTRAIT
    canvas, pitch = Canvas(15, room + 1), (room + 4) / max(total, 1)
    cells = [colours.MINT] * closed + [colours.LINE] * (total - closed - lost) + [colours.SHADOW] * lost
    for index, cell in enumerate(cells):
        canvas.panel(Box(index * pitch, 4, pitch - 4, 7), cell, 3)
    if 0 < target <= total:
        canvas.panel(Box(min(target * pitch - 3.5, room - 2), 0, 3, 15), colours.GOLD, 1.5)
    return canvas


@lru_cache(maxsize=256)
def _tile(look: Look, mark: str, bandages: int, needed: int, wasted: int, urgent: bool) -> Canvas:
    ground, ink = PAINTS[look]
    canvas, box = Canvas(TILE_HEIGHT, TILE_WIDTH), Box(0, 0, TILE_WIDTH, TILE_HEIGHT)
    canvas.panel(box, ground, 6)
    canvas.text(mark, box.centre, 14, 18, ink, "centre")
    if look in (Look.CLOSED, Look.LOST):
        canvas.shape(shapes.tick if look is Look.CLOSED else shapes.cross, box.centre, 33, 13, ink)
        return canvas
    pitch, empty = min(17, 39 / needed), colours.CLOT if look is Look.OPEN else colours.LINE
    for slot in range(needed):
        x = box.centre + (slot - (needed - 1) / 2) * pitch
        canvas.shape(shapes.plaster, x, 33, pitch, colours.PLASTER if slot < bandages else empty)
    if urgent:
        canvas.shape(shapes.clock, 8, 8, 12, colours.GOLD)
    for cross in range(wasted if look is Look.UNOPENED else 0):
        canvas.shape(shapes.cross, box.right - 6, 7 + cross * 7.5, 6, colours.GOLD)
    return canvas
