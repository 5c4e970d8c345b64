"""What the lab measures, and how sure of it one can be."""

from math import sqrt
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
