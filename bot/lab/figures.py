"""What the lab measures, and how sure of it one can be."""

from collections.abc import Sequence
from itertools import product
from math import fsum, sqrt
from statistics import NormalDist
from typing import NamedTuple

from msgspec import Struct

CONFIDENCE = 0.95
_Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)


class Figure(Struct, frozen=True):
    key: str
    """Its name in JSON."""
    title: str
    rate: bool = False
    """Whether its values lie from 0 to 1, and it is shown as a percentage."""
    per_player: bool = False
    """Whether its parts are numbered in the order of the players named."""
    words: tuple[str, str] | None = None
    """What a fall and a rise in it, or in its first part, make the game."""


Part = int | str | None
"""Which player, seat or mission a value belongs to; None if it is the whole game's."""


class Observation(NamedTuple):
    figure: Figure
    value: float
    part: Part = None


class Estimate(Struct):
    """A mean, gathered one value at a time."""

    rate: bool
    count: int = 0
    total: float = 0
    squares: float = 0

    def add(self, value: float) -> None:
        self.count += 1
        self.total += value
        self.squares += value * value

    @property
    def mean(self) -> float:
        return self.total / self.count

    @property
    def interval(self) -> tuple[float, float] | None:
        """Wilson's for a rate, which holds up at 0% and 100%. A mean of one value has none."""
        count, mean = self.count, self.mean
        if self.rate:
            pull = _Z * _Z / count
            centre = (mean + pull / 2) / (1 + pull)
            reach = _Z * sqrt((mean * (1 - mean) + pull / 4) / count) / (1 + pull)
            # Rounding must not push an end past the mean or out of range.
            return min(max(centre - reach, 0), mean), max(min(centre + reach, 1), mean)
        if count < 2:
            return None
        variance = max(self.squares - count * mean * mean, 0) / (count - 1)
        reach = _Z * sqrt(variance / count)
        return mean - reach, mean + reach


class Difference:
    """One mean less another, gathered from pairs of games with the same deal.

    A game may give any number of values, such as one for each Joker. So each mean is a ratio of two totals, and the
    interval comes from how those four totals vary together from deal to deal (the delta method).
    """

    def __init__(self) -> None:
        self.deals = 0
        self._totals = [0.0] * 4
        self._products = [0.0] * 16

    def add(self, changed: Sequence[float], plain: Sequence[float]) -> None:
        terms = sum(changed), len(changed), sum(plain), len(plain)
        self.deals += 1
        self._totals = [total + term for total, term in zip(self._totals, terms, strict=True)]
        self._products = [total + a * b for total, (a, b) in zip(self._products, product(terms, terms), strict=True)]

    @property
    def mean(self) -> float:
        changed, changed_count, plain, plain_count = self._totals
        return changed / changed_count - plain / plain_count

    @property
    def interval(self) -> tuple[float, float] | None:
        if self.deals < 2:
            return None
        changed, changed_count, plain, plain_count = self._totals
        slopes = 1 / changed_count, -changed / changed_count**2, -1 / plain_count, plain / plain_count**2
        variance = fsum(a * b * total for total, (a, b) in zip(self._products, product(slopes, slopes), strict=True))
        reach = _Z * sqrt(max(variance, 0) * self.deals / (self.deals - 1))
        return self.mean - reach, self.mean + reach
