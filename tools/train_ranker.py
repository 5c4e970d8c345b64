"""Learn the Joker reader's weights from the labelled sets: python -m tools.train_ranker

The weights steer the search for candidates, so searching and fitting take turns.
"""

import argparse
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from benchmarks.reader_judge import is_right, seating
from benchmarks.reader_labels import Example, load
from bot.engine.anomie.joker.effects import Effects
from bot.reader.candidates import Candidates
from bot.reader.fits import Fit
from bot.reader.ranker import THRESHOLD, WEIGHTS_FILE, candidates, unsure
from bot.reader.text import Text, Weights

SETS = Path(__file__).parents[1] / "tests/reader/sets"
ROUNDS, FOLDS, STEPS = 5, 4, 120
MARGIN = 12
"""Wider than in reading, so that a right candidate that is far behind can be learnt from."""
RETRIES, NOISE = 3, 0.8
UNPARSED = 0.2
"""How much a text counts when it is asked without the grammar."""
RATE, L1, L2 = 0.15, 0.12, 0.8
LEAST_TEXTS = 3
"""A feature of fewer texts would only memorise them."""
WRONG_OUTRIGHT = 0.015
"""The share of held-out texts that the threshold may let be misread.

Traps, written to mislead, are not counted, nor are texts that the effects cannot express.
"""
FIRST_GUESS = {"assumed": -0.5} | {
    f"left {kind}": -2.0 for kind in ("PLAYER", "PLACE", "NOUN", "NUMBER", "VERB", "MARK", "QUALITY", "OWNER")
}
"""For the first search: explain the words of the game, and assume little."""
BOOSTS, PROMISED_CHANCE = 3, 0.88
"""In each later round, a promised text under that chance has its importance doubled up to so many times."""

Vector = NDArray[np.float64]


class Option(NamedTuple):
    features: tuple[str, ...]
    right: bool
    effects: Effects = ()


class Question(NamedTuple):
    """The candidates for one text. In a real one, the last stands for every reading that was not found."""

    example: int
    options: list[Option]
    real: bool = False
    """Whether these are the candidates that the reader would have."""
    importance: float = 1


class Shaken(dict[str, float]):
    """Weights with seeded noise on every feature, even one that has no weight yet."""

    def __init__(self, weights: Weights, seed: int) -> None:
        super().__init__()
        self._weights, self._odd = weights, random.Random(seed).getrandbits(32) | 1

    def get(self, name: str, _: object = None) -> float:  # type: ignore[override]
        if name not in self:
            noise = 0 if name.startswith("left ") else NOISE * (crc32(name.encode()) * self._odd % 2**32 / 2**31 - 1)
            self[name] = self._weights.get(name, 0) / 2 + noise
        return self[name]


def questions(searches: Sequence[Weights], number: int, example: Example) -> list[Question]:
    """The first of `searches` is the reader's own. The rest may find a right candidate that it is steered away from."""

    def ask(text: Text, fits: Sequence[Fit[Effects]], real: bool = False) -> Question:
        found = candidates(text, fits, MARGIN)
        options = [Option(each.features, is_right(each.effects, example), each.effects) for each in found]
        return Question(number, [*options, Option(unsure(text), not any(each.right for each in options))], real)

    texts = (Text(example.text, seating(example), weights) for weights in searches)
    fits = Candidates(text := next(texts)).all()
    asked = [own := ask(text, fits, real=True)]
    # The grammar was written to fit the sets, so each text is also asked without it, as a new text may be.
    if (unparsed := [fit for fit in fits if "grammar" not in fit.features]) != fits:
        asked.append(ask(text, unparsed)._replace(importance=UNPARSED))
    for other in texts if own.options[-1].right and not example.beyond else ():
        if not (retry := ask(other, Candidates(other).all())).options[-1].right:
            return [*asked, retry]
    return asked


def remembering(asked: Sequence[Question], seen: dict[Effects, Option]) -> list[Question]:
    """One text's questions, with what earlier searches found. A fit would otherwise forget what it had ruled out."""
    own = asked[0]
    *options, missing = own.options
    seen |= {option.effects: option for question in asked[::-1] for option in question.options if option.effects}
    current = {option.effects for option in options}
    earlier = [option for option in seen.values() if option.effects not in current]
    right, wrong = [each for each in earlier if each.right], [each for each in earlier if not each.right]
    taught = [Question(own.example, [*options, *wrong, *right])] if missing.right and right else []
    return [
        own._replace(options=[*options, *wrong, missing]),
        *(each for each in asked if each.importance < 1),
        *taught,
    ]


class Matrix:
    """Questions as a sparse matrix, with a row for each option and a column for each feature."""

    def __init__(self, asked: Sequence[Question]) -> None:
        options = [option for question in asked for option in question.options]
        seen = {(name, each.example) for each in asked for option in each.options for name in option.features}
        self.names = sorted(name for name, texts in Counter(name for name, _ in seen).items() if texts >= LEAST_TEXTS)
        column = {name: number for number, name in enumerate(self.names)}
        cells = [[column[name] for name in option.features if name in column] for option in options]
        ends = np.cumsum([0, *map(len, cells)])
        self._features = csr_array((np.ones(ends[-1]), [*chain(*cells)], ends), (len(options), len(column)))
        self.question = np.repeat(np.arange(len(asked)), [len(question.options) for question in asked])
        self.starts = np.flatnonzero(np.diff(self.question, prepend=-1))
        self.right = np.array([option.right for option in options])

    def chances(self, weights: Vector) -> Vector:
        return self._normalised(self._features @ weights)

    def _normalised(self, scores: Vector) -> Vector:
        odds: Vector = np.exp(scores - np.maximum.reduceat(scores, self.starts)[self.question])
        return odds / np.add.reduceat(odds, self.starts)[self.question]

    def fitted(self, importance: Vector) -> Vector:
        """The weights under which right options are likeliest, with an elastic net, by Adam."""
        weights, mean, square = np.zeros((3, len(self.names)))
        for step in range(1, STEPS + 1):
            scores = self._features @ weights
            error = self._normalised(scores) - self._normalised(np.where(self.right, scores, -np.inf))
            slope = (error * importance[self.question]) @ self._features + L2 * weights
            mean, square = 0.9 * mean + 0.1 * slope, 0.99 * square + 0.01 * slope**2
            rate = RATE * (1 - step / (STEPS + 1)) / (np.sqrt(square / (1 - 0.99**step)) + 0.05)
            weights = weights - rate * mean / (1 - 0.9**step)
            weights = np.sign(weights) * np.maximum(np.abs(weights) - rate * L1, 0)
        return np.round(weights, 1)

    def named(self, weights: Vector) -> dict[str, float]:
        return {name: float(weight) for name, weight in zip(self.names, weights, strict=True) if weight}


def neglected(examples: Sequence[Example], asked: Sequence[Question], matrix: Matrix, weights: Vector) -> list[int]:
    """The promised texts that have a right candidate, but would not be read outright."""
    chances = np.maximum.reduceat(matrix.chances(weights) * matrix.right, matrix.starts)
    doubted = (each for each, chance in zip(asked, chances, strict=True) if each.real and chance < PROMISED_CHANCE)
    return [each.example for each in doubted if examples[each.example].promised and not each.options[-1].right]


def held_out(
    asked: Sequence[Question], matrix: Matrix, importance: Vector, seed: int
) -> Iterator[tuple[Question, float, Option]]:
    """Each real question with its likeliest candidate and that one's chance, by weights fitted without its text."""
    folds = np.array([int(random.Random(f"{seed} {question.example}").random() * FOLDS) for question in asked])
    with ThreadPoolExecutor() as pool:
        fits = list(pool.map(matrix.fitted, (importance * (folds != fold) for fold in range(FOLDS))))
    chances = np.choose(folds[matrix.question], [matrix.chances(weights) for weights in fits])
    for question, own in zip(asked, np.split(chances, matrix.starts[1:]), strict=True):
        if question.real:
            yield question, float(own[first := own[:-1].argmax()]), question.options[first]


def threshold(firsts: Sequence[tuple[float, Option]]) -> float:
    """The least chance at which few enough held-out texts are read wrong."""
    wrong = sorted((chance for chance, option in firsts if option.effects and not option.right), reverse=True)
    allowed = int(WRONG_OUTRIGHT * len(firsts))
    return round(max([0.5, *wrong[allowed : allowed + 1]]) + 0.005, 2)


def train(
    examples: Sequence[Example], seed: int = 0, rounds: int = ROUNDS, spread: Callable[..., Any] = map
) -> Weights:
    """`spread` is `map`, or a pool's."""
    weights: Weights = FIRST_GUESS
    seen: list[dict[Effects, Option]] = [{} for _ in examples]
    boosts = np.ones(len(examples))
    for done in range(rounds):
        retries = range(RETRIES * (0 < done < rounds - 1))
        searches = [weights, *(Shaken(weights, done * RETRIES + retry) for retry in retries)]
        found = spread(partial(questions, searches), range(len(examples)), examples)
        asked = [*chain(*map(remembering, found, seen))]
        matrix = Matrix(asked)
        for boost in range(BOOSTS if done > 1 else 0, -1, -1):
            importance = np.array([each.importance * boosts[each.example] for each in asked])
            fitted = matrix.fitted(importance)
            boosts[neglected(examples, asked, matrix, fitted) if boost else []] *= 2
        weights = matrix.named(fitted)
    answers = held_out(asked, matrix, importance, seed)
    counted = [example.kind != "traps" and not example.beyond for example in examples]
    firsts = [(chance, first) for question, chance, first in answers if counted[question.example]]
    return {**weights, THRESHOLD: threshold(firsts)}


def as_text(weights: Weights) -> str:
    """A line for each weight, with the features that have it."""
    features = defaultdict(list)
    for name, weight in sorted(weights.items()):
        features[weight].append(name)
    return "".join("\t".join([str(weight), *features[weight]]) + "\n" for weight in sorted(features))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help="labelled sets (default: the project's)")
    parser.add_argument("--seed", type=int, default=0, help="it picks the texts that are held out")
    parser.add_argument("--output", type=Path, default=Path(str(WEIGHTS_FILE)), metavar="FILE")
    args = parser.parse_args()
    try:
        examples = [example for path in args.files or sorted(SETS.glob("*.txt")) for example in load(path)]
    except (OSError, ValueError) as error:
        parser.error(str(error))
    with ProcessPoolExecutor() as pool:
        weights = train(examples, args.seed, spread=partial(pool.map, chunksize=200))
    args.output.write_text(as_text(weights), encoding="utf-8", newline="\n")
    print(f"{len(examples)} texts, {len(weights) - 1} weights, threshold {weights[THRESHOLD]}: {args.output}")


if __name__ == "__main__":
    main()
