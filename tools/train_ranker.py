"""Learn the Joker reader's weights from the labelled sets: python -m tools.train_ranker

The weights steer the search for candidates, so searching and fitting take turns.
"""

import argparse
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from itertools import chain, product
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from benchmarks.reader_judge import is_right, seating
from benchmarks.reader_labels import Example, load
from bot.engine.anomie.joker.parts import inner
from bot.reader.candidates import Candidates
from bot.reader.ranker import THRESHOLD, WEIGHTS_FILE, candidates, unsure
from bot.reader.text import Text, Weights

SETS = Path(__file__).parents[1] / "tests/reader/sets"
ROUNDS, FOLDS, STEPS = 3, 4, 200
MARGIN = 12
"""Wider than in reading, so that a right candidate that is far behind can be learnt from."""
RATE, L1, L2 = 0.1, 0.15, 0.5
WRONG_OUTRIGHT = 0.01
"""The share of held-out texts that the threshold may let be misread. Traps, written to mislead, are not counted."""
FIRST_GUESS = {"assumed": -0.5} | {
    f"left {kind}": -2.0 for kind in ("PLAYER", "PLACE", "NOUN", "NUMBER", "VERB", "MARK", "QUALITY", "OWNER")
}
"""For the first search: explain the words of the game, and assume little."""
BOOSTS = 5
JOINTS = {
    "en": (" and ", " and ", ", ", ", then ", ". ", " + ", " while ", ", also ", " so that "),
    "es": (" y ", " y ", ", ", " y luego "),
    "de": (" und ", " und ", ", ", ", außerdem "),
    "fr": (" et ", " et ", ", ", " puis "),
    "pt-BR": (" e ", " e ", ", ", " e depois "),
}

Vector = NDArray[np.float64]


class Option(NamedTuple):
    features: tuple[str, ...]
    right: bool
    is_move: bool
    caution: float = 1


class Question(NamedTuple):
    """The candidates for one text. The last stands for every reading that was not found."""

    example: int
    fold: int
    options: list[Option]
    real: bool
    """False for a text made by joining two, or where the grammar's candidates are withheld."""


def folded(examples: Sequence[Example], seed: int) -> Iterator[tuple[Example, int, bool]]:
    """Each text with its fold, then pairs of plain moves from one fold joined into one text, which are not real."""
    dice, waiting = random.Random(seed), dict[object, Example]()
    for example in sorted(examples, key=lambda _: dice.random()):
        fold = int(dice.random() * FOLDS)
        yield example, fold, True
        if not _is_plain(example):
            continue
        first = waiting.pop(key := (fold, example.names, example.language), None)
        if first is None:
            waiting[key] = example
        elif first.meanings != example.meanings:
            joints = JOINTS.get(example.language, (", ",))
            text = first.text + joints[int(dice.random() * len(joints))] + example.text
            meanings = tuple(one + other for one, other in product(first.meanings, example.meanings))
            yield first._replace(text=text, meanings=meanings), fold, False


def _is_plain(example: Example) -> bool:
    """A short single move, whose sense would not change after another: it opens with whom it is about."""
    (effects, *_), words = example.meanings, example.text.casefold().split()
    subjects = {"i", "everyone", *" ".join(example.names).casefold().split()}
    short = len(words) <= 8 and all(word.replace("'", "").isalnum() for word in words)
    return short and len(effects) == 1 and not inner(effects[0]) and (example.language != "en" or words[0] in subjects)


def questions(weights: Weights, number: int, example: Example, fold: int, real: bool) -> list[Question]:
    """The grammar was written to fit the sets, so each text is also asked without it, as a new text may be."""
    asked = []
    text = Text(example.text, seating(example), weights)
    fits = Candidates(text).all()
    unparsed = [fit for fit in fits if "grammar" not in fit.features]
    for some in [fits] if unparsed == fits or not real else [fits, unparsed]:
        options = [
            Option(features, is_right(effects, example), bool(effects), caution)
            for effects, _, features, caution in candidates(text, some, MARGIN)
        ]
        missing = Option(unsure(text), not any(option.right for option in options), False)
        asked.append(Question(number, fold, [*options, missing], real and some is fits))
    return asked


class Matrix:
    """Questions as a sparse matrix, with a row for each option and a column for each feature."""

    def __init__(self, asked: Sequence[Question]) -> None:
        options = [option for question in asked for option in question.options]
        seen = {(name, each.example) for each in asked for option in each.options for name in option.features}
        # A feature of a single text would only memorise it.
        self.names = sorted(name for name, texts in Counter(name for name, _ in seen).items() if texts > 1)
        column = {name: number for number, name in enumerate(self.names)}
        cells = [[column[name] for name in option.features if name in column] for option in options]
        self.rows = np.repeat(np.arange(len(options)), [len(cell) for cell in cells])
        self.columns = np.array([number for cell in cells for number in cell])
        self._row_starts = np.flatnonzero(np.diff(self.rows, prepend=-1))
        by_column = np.argsort(self.columns, kind="stable")
        self._rows_by_column = self.rows[by_column]
        self._column_starts = np.flatnonzero(np.diff(self.columns[by_column], prepend=-1))
        self.question = np.repeat(np.arange(len(asked)), [len(question.options) for question in asked])
        self.starts = np.flatnonzero(np.diff(self.question, prepend=-1))
        self.importance = np.array([1 if question.real else 0.4 for question in asked])
        self.right = np.array([option.right for option in options])
        self.caution = np.array([option.caution for option in options])

    def scores(self, weights: Vector) -> Vector:
        return np.add.reduceat(weights.take(self.columns), self._row_starts)

    def chances(self, scores: Vector) -> Vector:
        odds: Vector = np.exp(scores - np.maximum.reduceat(scores, self.starts)[self.question])
        return odds / np.add.reduceat(odds, self.starts)[self.question]

    def fitted(self, importance: Vector, start: Vector | None = None) -> Vector:
        """The weights under which right options are likeliest, with an elastic net, by Adam."""
        weights, mean, square = np.zeros((3, len(self.names)))
        weights = weights if start is None else start
        for step in range(1, STEPS + 1):
            scores = self.scores(weights)
            error = self.chances(scores) - self.chances(np.where(self.right, scores, -np.inf))
            error *= importance[self.question]
            slope = np.add.reduceat(error.take(self._rows_by_column), self._column_starts) + L2 * weights
            mean, square = 0.9 * mean + 0.1 * slope, 0.99 * square + 0.01 * slope**2
            rate = RATE * (1 - step / (STEPS + 1)) / (np.sqrt(square / (1 - 0.99**step)) + 0.05)
            weights = weights - rate * mean / (1 - 0.9**step)
            weights = np.sign(weights) * np.maximum(np.abs(weights) - rate * L1, 0)
        return np.round(weights, 1)

    def named(self, weights: Vector) -> dict[str, float]:
        return {name: float(weight) for name, weight in zip(self.names, weights, strict=True) if weight}


def held_out(asked: Sequence[Question], matrix: Matrix) -> Iterator[tuple[Question, list[float]]]:
    """Each real question with the chances of its options, by weights fitted without its text."""
    folds = np.array([question.fold for question in asked])
    with ThreadPoolExecutor() as pool:
        fits = list(pool.map(matrix.fitted, (matrix.importance * (folds != fold) for fold in range(FOLDS))))
    for fold, weights in enumerate(fits):
        chances = matrix.chances(matrix.scores(weights))
        for question, own, its_fold in zip(asked, np.split(chances, matrix.starts[1:]), folds, strict=True):
            if question.real and its_fold == fold:
                yield question, own.tolist()


def threshold(answers: Sequence[tuple[Question, list[float]]]) -> float:
    """The least confidence at which few enough held-out texts are read wrong."""
    firsts = (max(zip(chances[:-1], question.options, strict=False)) for question, chances in answers)
    misread = ((chance, option) for chance, option in firsts if option.is_move and not option.right)
    wrong = sorted((1 - (1 - chance) * option.caution for chance, option in misread), reverse=True)
    allowed = int(WRONG_OUTRIGHT * len(answers))
    # With the least caution, a confidence of 0.75 is an even chance.
    return round(max([0.75, *wrong[allowed : allowed + 1]]) + 0.005, 2)


def keeping_promises(matrix: Matrix, weights: Vector, promised: NDArray[np.bool_], least: float) -> Vector:
    """Fitted again and again, with more importance for each promised text that is not yet read outright."""
    importance = matrix.importance
    for _ in range(BOOSTS):
        confidences = 1 - (1 - matrix.chances(matrix.scores(weights))) * matrix.caution
        confidence = np.maximum.reduceat(confidences * matrix.right, matrix.starts)
        importance = importance * np.where(promised & (confidence < (2 * least + 1) / 3), 3, 1)
        weights = matrix.fitted(importance, weights)
    return weights


def train(
    examples: Sequence[Example], seed: int = 0, rounds: int = ROUNDS, spread: Callable[..., Any] = map
) -> Weights:
    """`spread` is `map`, or a pool's."""
    weights: Weights = FIRST_GUESS
    texts = list(folded(examples, seed))
    for _ in range(rounds):
        asked = list(chain(*spread(partial(questions, weights), range(len(texts)), *zip(*texts, strict=True))))
        matrix = Matrix(asked)
        weights = matrix.named(fitted := matrix.fitted(matrix.importance))
    least = threshold([each for each in held_out(asked, matrix) if texts[each[0].example][0].kind != "traps"])
    promised = np.array([texts[each.example][0].promised and each.real for each in asked])
    promised &= ~np.array([each.options[-1].right for each in asked])
    return {**matrix.named(keeping_promises(matrix, fitted, promised, least)), THRESHOLD: least}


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
