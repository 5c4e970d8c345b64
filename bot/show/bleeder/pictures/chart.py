"""The patient's chart: thirteen wounds, and progress against the target."""

from enum import Enum, auto
from functools import cache, lru_cache

from bot.engine.bleeder.patient import Condition
from bot.engine.bleeder.view import View
from bot.engine.cards import RANK_MARKS, Suit
from bot.show.art import colours, labels, shapes
from bot.show.art.canvas import INNER, MARGIN, WIDTH, Box, Canvas
from bot.show.art.colours import Colour
from bot.show.art.lettering import SMALL, width
from bot.show.art.page import Band

TILE_WIDTH, TILE_HEIGHT, TILE_GAP, COLUMNS = 46, 44, 3, 7


class Look(Enum):
    UNOPENED = auto()
    OPEN = auto()
    CLOSED = auto()
    LOST = auto()


PAINTS = {
    Look.UNOPENED: (colours.PANEL, colours.MUTED),
    Look.OPEN: (colours.BLOOD, colours.PAPER),
    Look.CLOSED: (colours.MINT, colours.TABLE),
    Look.LOST: (colours.SHADOW, colours.CORAL),
}
"""Ground and ink."""
WORDS = {Look.CLOSED: labels.CLOSED, Look.LOST: labels.LOST}


def looks(view: View) -> dict[int, Look]:
    """How each wound stands. A set position may leave some ranks out of the game."""
    to_come = {card.rank for card in view.unplayed if card.suit is Suit.HEARTS}
    return {
        rank: Look.LOST if rank in view.prognosis.lost else Look[wound.condition.name]
        for rank, wound in view.wounds.items()
        if rank in to_come or wound.condition is not Condition.UNOPENED
    }


def progress(view: View, title: str, sign: shapes.Shape, colour: Colour) -> Band:
    """The title, over a meter that closed wounds fill from the left and lost ones from the right."""
    total, closed, lost = len(looks(view)), view.closed, len(view.prognosis.lost)
    target = total // 3 if view.rules.as_printed else view.rules.wounds_to_close
    words = labels.PROGRESS_AS_PRINTED if view.rules.as_printed else labels.PROGRESS

    def draw(canvas: Canvas, top: float) -> None:
        canvas.place(_meter(total, closed, lost, target), 0, top + 20)
        canvas.shape(sign, MARGIN + 13, top + 8, 26, colour)
        canvas.text(title, MARGIN + 32, top + 8, 16)
        canvas.text(words.format(closed=closed, target=target), WIDTH - MARGIN, top + 9, 12, colours.MINT, "right")

    return Band(33, draw)


def wounds(view: View) -> Band:
    standing = looks(view)
    wasted = sum(len(wound.wasted) for wound in view.wounds.values())

    def corner(index: int, top: float) -> tuple[float, float]:
        row, column = divmod(index, COLUMNS)
        return MARGIN + column * (TILE_WIDTH + TILE_GAP), top + row * (TILE_HEIGHT + TILE_GAP)

    def draw(canvas: Canvas, top: float) -> None:
        for index, (rank, look) in enumerate(standing.items()):
            wound = view.wounds[rank]
            on = len(wound.bandages) if look is Look.OPEN else 0
            canvas.place(_tile(rank, look, on, view.rules.bandages_to_close, len(wound.wasted)), *corner(index, top))
        if wasted:
            _wasted_key(canvas, wasted, *corner(len(standing), top))

    return Band((len(standing) // COLUMNS + 1) * (TILE_HEIGHT + TILE_GAP) - TILE_GAP, draw)


def key() -> Band:
    """What the marks on the wounds mean."""
    return Band(15, lambda canvas, top: canvas.place(_key(), 0, top))


@lru_cache(maxsize=128)
def _meter(total: int, closed: int, lost: int, target: int) -> Canvas:
    canvas, pitch = Canvas(15), (INNER + 4) / max(total, 1)
    cells = [colours.MINT] * closed + [colours.LINE] * (total - closed - lost) + [colours.SHADOW] * lost
    for index, cell in enumerate(cells):
        canvas.panel(Box(MARGIN + index * pitch, 4, pitch - 4, 7), cell, 3)
    if target <= total:
        canvas.panel(Box(MARGIN + target * pitch - 3.5, 0, 3, 15), colours.GOLD, 1.5)
    return canvas


@cache
def _key() -> Canvas:
    entries = (
        (shapes.heart, 10, colours.PANEL, colours.LINE, labels.UNOPENED),
        (shapes.plaster, 13, colours.BLOOD, colours.CLOT, labels.BANDAGE_NEEDED),
        (shapes.plaster, 13, colours.BLOOD, colours.PLASTER, labels.BANDAGE_ON),
    )
    spare = INNER - sum(20 + width(entry[-1], SMALL) for entry in entries)
    canvas, x = Canvas(16), float(MARGIN)
    for shape, size, ground, ink, words in entries:
        canvas.panel(Box(x, 0, 16, 16), ground, 4)
        canvas.shape(shape, x + 8, 8, size, ink)
        canvas.text(words, x + 20, 8, SMALL, colours.MUTED)
        x += 20 + width(words, SMALL) + spare / len(entries)
    return canvas


def _wasted_key(canvas: Canvas, count: int, x: float, y: float) -> None:
    left = x + (TILE_WIDTH - width(str(count), 15) - 12) / 2
    canvas.shape(shapes.cross, left + 4, y + 15, 8, colours.GOLD)
    canvas.text(str(count), left + 12, y + 15, 15, colours.GOLD)
    canvas.text(labels.WASTED, x + TILE_WIDTH / 2, y + 33, SMALL, colours.GOLD, "centre")


@lru_cache(maxsize=256)
def _tile(rank: int, look: Look, bandages: int, needed: int, wasted: int) -> Canvas:
    ground, ink = PAINTS[look]
    canvas, box = Canvas(TILE_HEIGHT, TILE_WIDTH), Box(0, 0, TILE_WIDTH, TILE_HEIGHT)
    canvas.panel(box, ground, 6)
    canvas.text(RANK_MARKS[rank], box.centre, 14, 18, ink, "centre")
    if look is Look.OPEN:
        pitch = 17 if needed < 3 else 13
        for slot in range(needed):
            x = box.centre + (slot - (needed - 1) / 2) * pitch
            canvas.shape(shapes.plaster, x, 33, pitch, colours.PLASTER if slot < bandages else colours.CLOT)
    elif look is Look.UNOPENED:
        canvas.shape(shapes.heart, box.centre, 33, 11, colours.LINE)
    else:
        canvas.text(WORDS[look], box.centre, 33, SMALL, ink, "centre")
    for mark in range(wasted):
        canvas.shape(shapes.cross, box.right - 6, 7 + mark * 7.5, 6, ink if look is Look.CLOSED else colours.GOLD)
    return canvas
