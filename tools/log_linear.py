"""Fitting a log-linear model to multiple-choice questions, of whose options several may be right."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Vector = NDArray[np.float32]
RATE, L1, L2 = 0.12, 0.17, 1.1
LEAST_TEXTS = 3
"""A feature of fewer texts would only memorise them."""


class Question(NamedTuple):
    text: int
    features: NDArray[np.int32]
    """Those of each option in turn, by their numbers."""
    lengths: list[int]
    """How many each option has."""
    right: list[bool]


class Questions:
    """A sparse matrix, with a row for each option and a column for each feature."""

    def __init__(self, asked: Sequence[Question], width: int) -> None:
        columns = np.concatenate([each.features for each in asked])
        ends = np.cumsum([0, *(length for each in asked for length in each.lengths)], dtype=np.int32)
        self._rows = csr_array((np.ones(len(columns), np.float32), columns, ends), (len(ends) - 1, width))
        self._question = np.repeat(np.arange(len(asked)), [len(each.right) for each in asked])
        self._starts = np.flatnonzero(np.diff(self._question, prepend=-1))
        self._right = np.concatenate([each.right for each in asked])
        self.texts = np.array([each.text for each in asked])
        rows = np.arange(len(self._question))
        by_text = csr_array((np.ones(len(rows), np.float32), (self.texts[self._question], rows))) @ self._rows
        self._common = np.bincount(by_text.indices, minlength=width) >= LEAST_TEXTS

    def chances(self, weights: Vector) -> list[Vector]:
        """Of each question's options."""
        return np.split(self._normalised(self._rows @ weights), self._starts[1:])

    def _normalised(self, scores: Vector) -> Vector:
        odds: Vector = np.exp(scores - np.maximum.reduceat(scores, self._starts)[self._question])
        return odds / np.add.reduceat(odds, self._starts)[self._question]

    def fitted(self, importance: Vector, start: Vector, steps: int, rate: float = RATE) -> Vector:
        """The weights under which right options are likeliest, with an elastic net, by Adam."""
        weights, mean, square = np.zeros((3, len(self._common)), np.float32)
        weights[: len(start)] = start
        importance = importance.astype(np.float32)[self._question]
        for step in range(1, steps + 1):
            scores = self._rows @ (weights * self._common)
            error = self._normalised(scores) - self._normalised(np.where(self._right, scores, np.float32("-inf")))
            slope = (error * importance) @ self._rows + L2 * weights
            mean, square = 0.85 * mean + 0.15 * slope, 0.99 * square + 0.01 * slope**2
            stride = rate * (1 - step / (steps + 1)) / (np.sqrt(square / (1 - 0.99**step)) + 0.05)
            weights = weights - stride * mean / (1 - 0.85**step)
            weights = np.sign(weights) * np.maximum(np.abs(weights) - stride * L1, 0)
        return weights * self._common
