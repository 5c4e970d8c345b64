"""The board: the piles, the deck, the seats and any cards on show, as a picture or the same in words."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from math import ceil

from bot.engine.anomie.joker.effects import Pile
from bot.engine.anomie.view import PileView, SeatView, Tabletop, View
from bot.engine.cards import Card
from bot.show.anomie import in_force
from bot.show.anomie.proposal import before_the_table
from bot.show.art import colours, shapes
from bot.show.art.canvas import INNER, MARGIN, WIDTH, Box, Canvas
from bot.show.art.cards import CHIP, LARGE, MEDIUM, MINI, Size, Spread, sprite
from bot.show.art.colours import Colour
from bot.show.art.lettering import SMALL, drawable, player, shortened, width
from bot.show.art.page import Band, caption, page, stacked, titled
from bot.show.cards import card_list, card_name
from bot.show.language import _, pgettext, speaking
from bot.show.scene import Scene
from bot.show.screen import Block, Picture, plain
from bot.show.text import cards_count, counted, listed, shorten

_ALT_LENGTH = 1000
_RULES, _RULES_AT_A_BIG_TABLE = 5, 3
"""How many fit a phone under the story and the picture."""
SEAT_HEIGHT, SEAT_GAP = 36, 10
COLOURS = {Pile.IN: colours.SKY, Pile.OUT: colours.LILAC}
PANEL_WIDTH, HEIGHT = 142, 90
_MOST_AS_CARDS = 24


def board(scene: Scene[View]) -> list[Block]:
    view = scene.view
    if view.joker and (vote := before_the_table(scene, view.joker)):
        return [*vote]
    return [picture(scene), *in_force.newest(scene, _RULES if len(view.seats) <= 6 else _RULES_AT_A_BIG_TABLE)]


def picture(scene: Scene[View]) -> Picture:
    """It is drawn in the table's language for every reader, so that hands can show the board's own file."""
    language, words = scene.state.setup.language, table(scene)
    seen = Tabletop(**{field: getattr(scene.view, field) for field in Tabletop.__struct_fields__})
    with speaking(language):
        # A scene keeps its names in the language that first asked for them.
        names = replace(scene).plain_names
        draw = partial(drawn, seen, names, _notes(scene.view, names))
    return Picture("board", alt_text(words), draw, "\n".join(words), language)


def alt_text(lines: Sequence[str]) -> str:
    return shorten(" ".join(plain(lines).split()), _ALT_LENGTH)


def table(scene: Scene[View]) -> list[str]:
    """All that the picture shows."""
    view = scene.view
    seats = ", ".join(_seat(scene.names[seat], view.seats[seat]) for seat in view.order)
    return [
        *(_pile(pile, view.piles[pile]) for pile in Pile),
        _("**Deck:** {cards}.").format(cards=cards_count(view.deck)),
        _("**Hands:** {seats}.").format(seats=seats),
        *_notes(view, scene.names),
    ]


def _pile(pile: Pile, view: PileView) -> str:
    if not view.size:
        return _("**{pile}** is empty.").format(pile=pile.name)
    size = cards_count(view.size)
    if view.face_down:
        size += " " + counted(view.face_down, "({n} face down)", "({n} face down)")
    if view.cards is not None:
        laid_open = _("**{pile}:** {size}. From the top: {cards}.")
        return laid_open.format(pile=pile.name, size=size, cards=card_list(view.cards))
    return _("**{pile}:** {size}, {card} on top.").format(pile=pile.name, size=size, card=card_name(view.top))


def _seat(name: str, seat: SeatView) -> str:
    notes = [card_list(seat.open_hand)] if seat.open_hand else []
    notes += [counted(seat.objectives, "{n} objective", "{n} objectives")] if seat.objectives != 1 else []
    notes += [counted(seat.skips, "misses a turn", "misses {n} turns")] if seat.skips else []
    notes += [counted(seat.extra_turns, "has an extra turn", "has {n} extra turns")] if seat.extra_turns else []
    notes += [_("sits out")] if seat.sits_out else []
    return f"{name} ({'; '.join([str(seat.cards), *notes])})"


def _notes(view: View, names: Sequence[str]) -> tuple[str, ...]:
    notes = [_("Play runs backwards.")] if view.direction < 0 else []
    for pile in Pile:
        shut_out = [name for name, seat in zip(names, view.seats, strict=True) if seat.may_lay_on == (pile.opposite,)]
        if shut_out:
            note = _("{pile} is closed.") if len(shut_out) == len(names) else _("{pile} is closed to {names}.")
            notes.append(note.format(pile=pile.name, names=listed(shut_out)))
    return tuple(notes)


def drawn(view: Tabletop, names: Sequence[str], notes: Sequence[str] = ()) -> bytes:
    """`notes` are on the order of play, a line each under the seats."""
    captions = [caption(shortened(drawable(note), 12, INNER - 4), colours.LILAC) for note in notes]
    return page([_tops(view), _seats(view, names), *captions, *_laid_open(view), *_open_hands(view, names)])


def height(view: Tabletop) -> float:
    """Of the board, in points, without drawing it."""
    names = [""] * len(view.seats)
    return stacked([_tops(view), _seats(view, names), *_laid_open(view), *_open_hands(view, names)]).height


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
            _draw_seat(canvas, box, player(names[seat], seat, 12, box.width - 10), seen, seat == awaited)
            if column:
                canvas.shape(arrow, box.x - SEAT_GAP / 2, box.middle, 8, colour)

    return Band(ceil(count / columns) * (SEAT_HEIGHT + 5) - 5, draw)


def _draw_seat(canvas: Canvas, box: Box, name: str, seen: SeatView, awaited: bool) -> None:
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
    hands = {seat: Spread(seen.open_hand, CHIP, 8, 2.5) for seat, seen in enumerate(view.seats) if seen.open_hand}
    small = [seat for seat, spread in hands.items() if len(spread.cards) <= 3]
    rows = [small[first : first + 2] for first in range(0, len(small), 2)]
    rows += [[seat] for seat in hands if seat not in small]

    def row(seats: Sequence[int]) -> Band:
        def draw(canvas: Canvas, top: float) -> None:
            for column, seat in enumerate(seats):
                x = MARGIN + 2 + column * INNER / 2
                canvas.text(player(names[seat], seat, SMALL, 68), x, top + CHIP.height / 2, SMALL)
                hands[seat].draw(canvas, x + 72, top)

        return Band(hands[seats[0]].height, draw)

    return [stacked([caption(_("Open hands"), colours.LILAC), *map(row, rows)], gap=4)] if rows else []


def _tops(view: Tabletop) -> Band:
    def draw(canvas: Canvas, top: float) -> None:
        _draw_pile(canvas, view, Pile.IN, Box(MARGIN, top, PANEL_WIDTH, HEIGHT))
        _draw_pile(canvas, view, Pile.OUT, Box(WIDTH - MARGIN - PANEL_WIDTH, top, PANEL_WIDTH, HEIGHT))
        _stack(canvas, None, view.deck, MEDIUM, (WIDTH - MEDIUM.width) / 2, top + 4, colours.TABLE)
        canvas.text(str(view.deck), WIDTH / 2, top + 79, 16, align="centre")

    return Band(HEIGHT, draw)


def _laid_open(view: Tabletop) -> list[Band]:
    shown = {pile: seen.cards for pile, seen in view.piles.items() if seen.cards}
    numbered = view.rules.runs != "off"
    # Chips go ten to a row, so that numbering each row's first is enough.
    chips = sum(map(len, shown.values())) > _MOST_AS_CARDS
    size, columns, gap = (CHIP, 10, 2.5 if numbered else 5) if chips else (MINI, 12, 4.5)
    return [
        titled(_("{pile}, top card first").format(pile=p.name), Spread(cards, size, columns, gap, numbered), COLOURS[p])
        for p, cards in shown.items()
    ]


def _draw_pile(canvas: Canvas, view: Tabletop, pile: Pile, box: Box) -> None:
    seen, colour = view.piles[pile], COLOURS[pile]
    canvas.panel(box, colours.PANEL)
    _stack(canvas, seen.top, seen.size, LARGE, box.x + 8, box.y + 8, colours.PANEL)
    x = box.x + 68
    canvas.text(pile.name, x, box.y + 24, 24, colour)
    canvas.text(cards_count(seen.size), x, box.y + 50, 13)
    if seen.face_down:
        # Translators: face-down cards, in a picture. At most 12 characters.
        canvas.text(counted(seen.face_down, "{n} hidden", "{n} hidden"), x, box.y + 68, SMALL, colours.MUTED)


def _stack(canvas: Canvas, top: Card | None, count: int, size: Size, x: float, y: float, ground: Colour) -> None:
    """A pile's top card with the edges of those beneath it, or its empty place."""
    place = Box(x, y, size.width, size.height)
    if not count:
        canvas.panel(place, colours.LINE, size.radius)
        canvas.panel(place.inset(1.5), ground, size.radius - 1.5)
        return
    canvas.place(sprite(top, size, ground), x, y)
    for depth in range(1, min(count, 3)):
        edge = Box(x + 3 * depth, y + size.height + 3 * depth - 2, size.width - 6 * depth, 2)
        canvas.panel(edge, colours.MUTED, 1)
