"""What a part of the benchmark reports."""

import math
from collections.abc import Sequence

from msgspec import Struct


class Figure(Struct, frozen=True):
    name: str
    value: float
    unit: str = ""
    most: float | None = None
    least: float | None = None

    @property
    def missed(self) -> bool:
        too_high = self.most is not None and self.value > self.most
        too_low = self.least is not None and self.value < self.least
        return too_high or too_low

    def __str__(self) -> str:
        value = f"{self.value:,}" if isinstance(self.value, int) else f"{self.value:,.2f}"
        line = f"  {self.name:<58}{value:>10} {self.unit:<4}"
        for words, bound in (("at most", self.most), ("at least", self.least)):
            if bound is not None:
                line += f"{f'{words} {bound:g}':<15}{'MISSED' if self.missed else 'met'}"
        return line.rstrip()


def percentile(values: Sequence[float], rank: float) -> float:
    """By nearest rank, so that it is always a value that was measured."""
    return sorted(values)[math.ceil(len(values) * rank / 100) - 1]
