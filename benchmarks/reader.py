"""Score the Joker reader on labelled sets, and time it: python -m benchmarks.reader FILE..."""

import argparse
import random
import re
import statistics
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.reader_judge import bounds, is_right, is_same, seating
from benchmarks.reader_labels import Example, load
from bot.engine.anomie.joker.effects import MAX_TEXT, Effects, Party
from bot.engine.anomie.joker.parts import with_players
from bot.reader import MAX_SUGGESTIONS, read, suggest
from bot.reader.vocabulary import ENGLISH, vocabulary
from bot.show.anomie.effects import describe

VERDICTS = ("outright", "suggested", "missed", "wrong")
AMBIGUOUS = re.findall(r"\S+", "in out on her them one to with and hand turn go score top , drop my the of from 's if")


def offers(example: Example) -> tuple[Effects, Sequence[Effects]]:
    """The outright reading, or else the first three things on offer. No effects stands for Just the words."""
    reading = read(example.text, seating(example))
    if reading.effects:
        return reading.effects, ()
    guesses = suggest(example.text, seating(example), bounds(example)).best
    return (), [*[()] * (reading.no_move or not guesses), *guesses][:MAX_SUGGESTIONS]


def verdict(example: Example) -> str:
    """A text with no move is right outright if Just the words is the first offer, and otherwise missed or wrong."""
    effects, guesses = offers(example)
    if effects:
        return "outright" if is_right(effects, example) else "wrong"
    if not guesses[0] and is_right((), example):
        return "outright"
    # Where the words name nobody, an offer of any player will do.
    seats = len(example.names)
    filled = [with_players(meant, {Party.CHOSEN: (seat,)}) for meant in example.meanings for seat in range(1, seats)]
    right = (
        is_right(guess, example) or any(is_same(guess, meant, seats) for meant in filled) for guess in guesses if guess
    )
    return "suggested" if any(right) and example.meanings != ((),) else "missed"


def nonsense(count: int, seed: int = 0) -> Iterator[str]:
    """Texts of the greatest length, made of the reader's own words, and above all its most ambiguous."""
    dice, wordings = random.Random(seed), sorted(" ".join(wording) for wording in vocabulary(ENGLISH).senses)
    for _ in range(count):
        pool = dice.sample(AMBIGUOUS, dice.randint(1, 8)) + dice.sample(wordings, dice.randint(0, 30))
        pool += dice.sample(["Jo", "Al's", "IN", "3", "zzz", "hnad", "+5", "."], dice.randint(0, 8))
        yield " ".join(dice.choices(pool, k=MAX_TEXT))[:MAX_TEXT]


def _milliseconds(examples: Sequence[Example]) -> str:
    times = []
    for example in examples:
        start = time.process_time()
        read(example.text, seating(example))
        times.append((time.process_time() - start) * 1000)
    return f"median {statistics.median(times):.1f} ms, slowest {max(times):.0f} ms of CPU"


def _print_miss(example: Example, result: str) -> None:
    effects, guesses = offers(example)
    print(f"{result:9} {example.text}")
    for guess in [effects] if effects else guesses:
        print(" " * 11, " ".join(describe(effect, example.names, 0) for effect in guess) or "Just the words.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--nonsense", type=int, default=500, help="how many made-up texts to time")
    parser.add_argument("--quiet", action="store_true", help="print the scores without the misses")
    args = parser.parse_args()
    try:
        examples = [example for path in args.files for example in load(path)]
    except (OSError, ValueError) as error:
        parser.error(str(error))
    tallies: dict[str, Counter[str]] = {}
    for example in examples:
        result = verdict(example)
        tallies.setdefault(example.kind, Counter())[result] += 1
        if result in ("missed", "wrong") and not args.quiet:
            _print_miss(example, result)
    for kind, tally in tallies.items():
        shares = (f"{tally[result]} {result} ({tally[result] / tally.total():.0%})" for result in VERDICTS)
        print(f"{kind}: {tally.total()} texts, {', '.join(shares)}")
    print("these texts:", _milliseconds(examples))
    if args.nonsense:
        names = ("Mika", "Jo", "Will", "Al")
        print("nonsense:", _milliseconds([Example(text, names, (), False) for text in nonsense(args.nonsense)]))


if __name__ == "__main__":
    main()
