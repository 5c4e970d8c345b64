"""Scored guesses at a part of a move, and how they are put together."""

from collections.abc import Callable, Iterable, Sequence
from operator import itemgetter
from typing import Any, Generic, NamedTuple, TypeVar

from bot.reader.reading import UnreadableError

T = TypeVar("T", covariant=True)
U = TypeVar("U")
BEAM = 10
"""How many partial guesses are kept at each step, which bounds the work."""
SPREAD = 5
"""How far behind the best of its kind a partial guess may be."""


class Fit(NamedTuple, Generic[T]):
    value: T
    score: float = 0
    """The weight of the words that it accounts for, less the cost of what it assumes."""
    used: int = 0
    """Those words, as a bit for each cue."""


def best(fits: Iterable[Fit[U]], count: int = BEAM) -> list[Fit[U]]:
    return sorted(fits, key=itemgetter(1), reverse=True)[:count]


def assumed(value: U, cost: float = 0) -> list[Fit[U]]:
    return [Fit(value, -cost)]


def weighted(fits: Iterable[Fit[U]], bonus: float) -> list[Fit[U]]:
    return [Fit(value, score + bonus, used) for value, score, used in fits]


def combined(build: Callable[..., U | None], *slots: Sequence[Fit[Any]], cost: float = 0) -> list[Fit[U]]:
    """The best ways to fill every slot without using a word twice. `build` refuses one with None or by raising."""
    if not all(slots):
        return []
    partial: list[tuple[tuple[Any, ...], float, int]] = [((), -cost, 0)]
    for slot in slots:
        longer = [
            ((*values, value), total + score, taken | used)
            for values, total, taken in partial
            for value, score, used in slot
            if not taken & used
        ]
        partial = sorted(longer, key=itemgetter(1), reverse=True)[: 3 * BEAM]
    fits: list[Fit[U]] = []
    for values, score, used in partial:
        if len(fits) == BEAM or (fits and score < fits[0].score - SPREAD):
            break
        try:
            built = build(*values)
        except UnreadableError:
            continue
        if built is not None:
            fits.append(Fit(built, score, used))
    return fits
