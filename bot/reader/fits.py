"""Scored guesses at a part of a move, and how they are put together."""

from collections.abc import Callable, Iterable, Sequence
from operator import itemgetter
from typing import Any, Generic, NamedTuple, TypeVar

from bot.reader.reading import UnreadableError

T = TypeVar("T", covariant=True)
U = TypeVar("U")
BEAM = 8
"""How many guesses are kept at each step, which bounds the work."""
HOPELESS = 9
"""A guess that is this far behind the best is dropped."""
_SCORE = itemgetter(1)


class Fit(NamedTuple, Generic[T]):
    value: T
    score: float = 0
    """The weights of its features, and what it would have cost to leave its words unexplained."""
    used: int = 0
    """Those words, a bit each."""
    features: tuple[str, ...] = ()


def best(fits: Iterable[Fit[U]], count: int = BEAM) -> list[Fit[U]]:
    return sorted(fits, key=_SCORE, reverse=True)[:count]


def combined(build: Callable[..., U | None], *slots: Sequence[Fit[Any]], count: int = BEAM) -> list[Fit[U]]:
    """The best ways to fill every slot without using a word twice. `build` refuses one with None or by raising."""
    if not all(slots):
        return []
    partial: list[tuple[tuple[Any, ...], float, int, tuple[str, ...]]] = [((), 0, 0, ())]
    for slot in slots:
        longer = [
            ((*values, value), total + score, taken | used, earlier + features)
            for values, total, taken, earlier in partial
            for value, score, used, features in slot
            if not taken & used
        ]
        longer.sort(key=_SCORE, reverse=True)
        partial = longer[: 3 * BEAM]
    fits: list[Fit[U]] = []
    for values, score, used, features in partial:
        if len(fits) == count or (fits and score < fits[0].score - HOPELESS):
            break
        try:
            built = build(*values)
        except UnreadableError:
            continue
        if built is not None:
            fits.append(Fit(built, score, used, features))
    return fits
