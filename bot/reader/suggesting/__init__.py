"""The suggesting stage: every well-formed move that the recognised words could make, ranked by how much it explains."""

from collections.abc import Callable, Mapping

from msgspec import Struct

from bot.engine.anomie.joker.effects import MAX_TEXT, Effects
from bot.reader.language import language_of
from bot.reader.reading import Seating
from bot.reader.suggesting.compound import guesses
from bot.reader.suggesting.cues import cues_of
from bot.reader.suggesting.fits import best
from bot.reader.suggesting.slots import SOMEONE, Slots
from bot.reader.walk import players_in, with_players

MAX_SUGGESTIONS = 3
_LEAST_SCORE = 2.25
"""A little more than one word's weight, so that a lone word of the game in a remark suggests nothing."""
_MARGIN = 2.6
"""How far behind the best guess another may be."""
_NEXT_SEAT = 0.25
"""What each further seat costs a guess that lacks a player, so that a close rival is offered too."""
_MAX_CHECKED = 30


class Suggestions(Struct, frozen=True):
    best: tuple[Effects, ...] = ()
    """Up to three, best first."""
    by_seat: Mapping[int, Effects] = {}
    """Where the best guess lacks a player, as "seize a hand" does: that guess for each seat that fits."""


def ranked(text: str, table: Seating, accepts: Callable[[Effects], bool]) -> Suggestions:
    if len(text) > MAX_TEXT:
        return Suggestions()
    slots = Slots(cues_of(text, table, language_of(text, table)), table)
    others = [(table.seat + step) % len(table.names) for step in range(1, len(table.names))]
    found: dict[Effects, float] = {}
    by_seat: dict[int, Effects] = {}
    floor = _LEAST_SCORE
    for effects, score, _ in best(guesses(slots), _MAX_CHECKED):
        if score < floor:
            break
        players = players_in(effects)
        seats = [seat for seat in others if (seat,) not in players] if SOMEONE in players else [table.seat]
        seated = ((seat, with_players(effects, {SOMEONE: (seat,)})) for seat in seats)
        fitting = {seat: each for seat, each in seated if each not in found and accepts(each)}
        by_seat = fitting if SOMEONE in players and not found else by_seat
        found |= {each: score - _NEXT_SEAT * place for place, each in enumerate(fitting.values())}
        scores = sorted(found.values(), reverse=True)
        floor = max([floor, *(top - _MARGIN for top in scores[:1]), *scores[MAX_SUGGESTIONS - 1 :]])
    return Suggestions(tuple(sorted(found, key=lambda effects: -found[effects])[:MAX_SUGGESTIONS]), by_seat)
