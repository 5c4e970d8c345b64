"""Chance that comes out the same on every Python version."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from random import Random
from typing import TypeVar

T = TypeVar("T")
Seed = int | str


class Dice:
    """Built on `Random.random()` alone, the one part of `random` that Python promises not to change."""

    def __init__(self, seed: Seed, purpose: int | str) -> None:
        self._key = f"{seed}/{purpose}"

    @cached_property
    def random(self) -> Callable[[], float]:
        """Seeding takes as long as a move, and most moves never roll."""
        return Random(self._key).random

    def below(self, limit: int) -> int:
        return int(self.random() * limit)

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        result = list(items)
        random = self.random
        for last in range(len(result) - 1, 0, -1):
            other = int(random() * (last + 1))
            result[last], result[other] = result[other], result[last]
        return result
