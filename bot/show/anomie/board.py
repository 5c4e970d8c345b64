"""The board: the table as a picture, or the same in words."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.engine.anomie.joker.effects import Pile
from bot.engine.anomie.view import PileView, SeatView, View
from bot.show.anomie import in_force, tabletop
from bot.show.anomie.proposal import before_the_table
from bot.show.cards import card_list, card_name
from bot.show.language import _, speaking
from bot.show.scene import Scene
from bot.show.screen import Block, Picture, plain
from bot.show.text import cards_count, counted, listed, shorten

_ALT_LENGTH = 1000
_RULES, _RULES_AT_A_BIG_TABLE = 5, 3
"""How many fit a phone under the story and the picture."""


def board(scene: Scene[View]) -> list[Block]:
    view = scene.view
    if view.joker and (vote := before_the_table(scene, view.joker)):
        return [*vote]
    return [picture(scene), *in_force.newest(scene, _RULES if len(view.seats) <= 6 else _RULES_AT_A_BIG_TABLE)]


def picture(scene: Scene[View]) -> Picture:
    """It is drawn in the table's language for every reader, so that hands can show the board's own file."""
    language, words = scene.state.setup.language, table(scene)
    with speaking(language):
        # A scene keeps its names in the language that first asked for them.
        names = replace(scene).plain_names
        draw = partial(tabletop.board, tabletop.Tabletop.of(scene.view), names, _notes(scene.view, names))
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
