"""Learn the Joker reader's weights from the labelled sets: python -m tools.train_ranker

The weights steer the search for candidates, so searching and fitting take turns. Each text is searched by weights that
were fitted without it, so its candidates are those that a new text would have.
"""

import argparse
import gc
import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np

from benchmarks.reader_judge import is_right, seating
from benchmarks.reader_labels import Example, load
from bot.reader.candidates import Candidates
from bot.reader.ranker import THRESHOLD, WEIGHTS_FILE, candidates, unsure
from bot.reader.text import Text, Weights
from tools.log_linear import RATE, Question, Questions, Vector

SETS = Path(__file__).parents[1] / "tests/reader/sets"
ROUNDS = (23, 11, 7, 3, 1, 1)
"""Each searches one text in so many."""
FOLDS, STEPS = 4, 80
MARGIN = 9
"""Wider than in reading, so that a right candidate that is far behind can be learnt from."""
NOISE = 0.8
EARLIER = 0.2
"""How much a text's search in the round before still counts. A fit would otherwise forget what it had ruled out."""
WRONG_OUTRIGHT = 0.0125
"""The share of held-out texts that the threshold may let be misread. Many of them were written to mislead."""
FIRST_GUESS = {"assumed": -0.5} | {
    f"left {kind}": -2.0 for kind in ("PLAYER", "PLACE", "NOUN", "NUMBER", "VERB", "MARK", "QUALITY", "OWNER")
}
"""For the first search: explain the words of the game, and assume little."""
PROMISED, BOOSTS = 0.92, 14
"""A promised text with less chance than this has its importance doubled, up to so many times."""


class Search(NamedTuple):
    """The candidates for one text: the features of each, between tabs, and whether it is right. No move is first."""

    options: list[tuple[str, bool]]
    unsure: str
    missed: list[tuple[str, bool]]
    """Right ones that only another search found."""


class Shaken(dict[str, float]):
    """Weights halved, with seeded noise on every feature, even one that has no weight yet."""

    def __init__(self, weights: Weights, seed: int) -> None:
        super().__init__()
        self._weights, self._odd = weights, random.Random(seed).getrandbits(32) | 1

    def get(self, name: str, _: object = None) -> float:  # type: ignore[override]
        if name not in self:
            noise = 0 if name.startswith("left ") else NOISE * (crc32(name.encode()) * self._odd % 2**32 / 2**31 - 1)
            self[name] = self._weights.get(name, 0) / 2 + noise
        return self[name]


def search(models: Sequence[Weights], retries: Sequence[Weights], model: int, example: Example) -> Search:
    """By that model. The retries may find a right candidate that it is steered away from."""

    def options(text: Text) -> list[tuple[str, bool]]:
        found = candidates(text, Candidates(text).all(), MARGIN)
        return [("\t".join(each.features), is_right(each.effects, example)) for each in found]

    texts = (Text(example.text, seating(example), weights) for weights in (models[model], *retries))
    own = options(text := next(texts))
    hopeful = not (example.beyond or any(right for _, right in own))
    missed = ([option for option in options(other) if option[1]] for other in (texts if hopeful else ()))
    return Search(own, "\t".join(unsure(text)), next(filter(None, missed), []))


class Trainer:
    def __init__(self, examples: Sequence[Example], seed: int, spread: Callable[..., Any]) -> None:
        self._examples, self._spread, self._dice = examples, spread, random.Random(seed)
        self._folds = np.array([crc32(f"{seed} {each.text.lower()}".encode()) % FOLDS for each in examples])
        self._columns: dict[str, int] = defaultdict(count(len(FIRST_GUESS)).__next__, zip(FIRST_GUESS, count()))
        self._fits: list[Vector] = [np.array(list(FIRST_GUESS.values()), np.float32)] * FOLDS
        self._real: list[Question] = []
        """The last round's candidates. The last option of each stands for every reading that was not found."""
        self._taught: list[Question] = []
        """The same with right candidates added, where it found none."""
        self._earlier: list[Question] = []

    def round(self, stride: int) -> None:
        """Search some texts, and fit each fold's weights to those of the other folds."""
        texts = range(self._dice.randrange(min(stride, len(self._examples))), len(self._examples), stride)
        self._earlier = [each for each in self._real if not each.right[-1]] + self._taught
        models, average = [*map(self._named, self._fits)], self._named(np.mean(self._fits, axis=0))
        retries = [average, *(Shaken(average, self._dice.getrandbits(32)) for _ in range(1 + (stride > 1)))]
        self._real, self._taught = self._asked(texts, partial(search, models, retries), self._folds[texts])
        questions, importance = self._questions()
        held_in = (importance * (self._folds[questions.texts] != fold) for fold in range(FOLDS))
        with ThreadPoolExecutor() as pool:
            self._fits = list(pool.map(partial(questions.fitted, steps=STEPS), held_in, self._fits))

    def threshold(self) -> float:
        """The least chance at which few enough texts are read wrong by the weights that were fitted without them."""
        questions = Questions(self._real, len(self._columns))
        by_fold = [questions.chances(weights) for weights in self._fits]
        chances = (by_fold[self._folds[each.text]][at][:-1] for at, each in enumerate(self._real))
        firsts = ((each, own.argmax(), own.max()) for each, own in zip(self._real, chances, strict=True))
        wrong = sorted((float(chance) for each, at, chance in firsts if at and not each.right[at]), reverse=True)
        allowed = int(WRONG_OUTRIGHT * len(self._real))
        return round(max([0.5, *wrong[allowed : allowed + 1]]) + 0.005, 2)

    def final(self) -> Weights:
        """Fitted to every text, and then again until the promised ones are read outright."""
        promised = [at for at, each in enumerate(self._examples) if each.promised]
        boosts, weights = np.ones(len(self._examples), np.float32), np.mean(self._fits, axis=0)
        for boost in range(BOOSTS + 1):
            questions, importance = self._questions()
            steps, rate = (STEPS // 2, RATE / 3) if boost else (2 * STEPS, RATE)
            weights = questions.fitted(importance * boosts[questions.texts], weights, steps, rate)
            named = self._named(weights)
            real, _ = self._asked(promised, partial(search, [named], []), [0] * len(promised))
            if not (doubted := list(self._doubted(real, np.round(weights, 1)))):
                break
            self._taught += [each for each in doubted if not each.right[-1]]
            boosts[[each.text for each in doubted]] *= 2
        return named

    def _doubted(self, asked: Sequence[Question], weights: Vector) -> Iterator[Question]:
        padded = np.pad(weights, (0, len(self._columns) - len(weights)))
        for each, chances in zip(asked, Questions(asked, len(padded)).chances(padded) if asked else (), strict=True):
            if max(chances[:-1] * each.right[:-1]) < PROMISED:
                yield each

    def _asked(self, texts: Sequence[int], searching: Any, models: Any) -> tuple[list[Question], list[Question]]:
        real, taught = [], []
        found = self._spread(searching, models, [self._examples[text] for text in texts])
        for text, (options, unfound, missed) in zip(texts, found, strict=True):
            real.append(self._question(text, [*options, (unfound, not any(right for _, right in options))]))
            taught += [self._question(text, options + missed)] if missed else []
        return real, taught

    def _question(self, text: int, options: list[tuple[str, bool]]) -> Question:
        names = [features.split("\t") for features, _ in options]
        columns = np.fromiter((self._columns[name] for own in names for name in own), np.int32)
        return Question(text, columns, [len(own) for own in names], [right for _, right in options])

    def _questions(self) -> tuple[Questions, Vector]:
        current = self._real + self._taught
        importance = np.repeat(np.array([1, EARLIER], np.float32), [len(current), len(self._earlier)])
        return Questions(current + self._earlier, len(self._columns)), importance

    def _named(self, weights: Vector) -> dict[str, float]:
        rounded = (round(float(weight), 1) for weight in np.round(weights, 1))
        return {name: weight for name, weight in zip(self._columns, rounded, strict=False) if weight}


def train(
    examples: Sequence[Example], seed: int = 0, rounds: Sequence[int] = ROUNDS, spread: Callable[..., Any] = map
) -> Weights:
    """`spread` is `map`, or a pool's."""
    trainer = Trainer(examples, seed, spread)
    for stride in rounds:
        trainer.round(stride)
    threshold = trainer.threshold()
    return {**trainer.final(), THRESHOLD: threshold}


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
    # Millions of long-lived objects would otherwise be scanned again and again.
    with ProcessPoolExecutor(initializer=gc.set_threshold, initargs=(100_000, 50, 1000)) as pool:
        weights = train(examples, args.seed, spread=partial(pool.map, chunksize=400))
    args.output.write_text(as_text(weights), encoding="utf-8", newline="\n")
    print(f"{len(examples)} texts, {len(weights) - 1} weights, threshold {weights[THRESHOLD]}: {args.output}")


if __name__ == "__main__":
    main()
