"""Measure every patient, and make new ones up to a number: `python -m tools.patients 50`.

It rewrites bot/engine/bleeder/patients.toml, and is seeded. Patients who are already there keep their options,
since records name them by number.
"""

import json
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import count
from math import ceil
from pathlib import Path

from bot.engine.bleeder.game import SEATS, Bleeder
from bot.engine.bleeder.options import OPTIONS, PATIENTS, Rules
from bot.engine.dice import Dice
from bot.engine.options import Options, check_options
from bot.review import save_rate, winnable

FILE = Path("bot/engine/bleeder/patients.toml")
RANK_SETS = ("A", "7", "A,2", "Q,K", "A,K", "A,2,3", "6,7,8", "J,Q,K", "2,4,6,8", "3,5,7,9", "10,J,Q,K", "A,10,J,Q,K")
"""Ranks that are easy to remember together."""

MEASURE = ("measure", 200)
TRIALS = (("glance", 12, 0.3, 0.7), ("trial", 50, 0.38, 0.6), (*MEASURE, 0.35, 0.6))
"""The seed and games of each trial, and the rates that pass it. They leave a margin inside 25% to 70%."""
FAIR_DEALS, MOST_UNFAIR = 20, 2
"""A patient should be hard to play, not hopeless from the deal."""
MOST_OF_A_KIND = 3
_save_rate = cache(save_rate)
"""Without a limit, so that a patient is measured once."""


def candidates(dice: Dice) -> Iterator[Options]:
    while True:
        safe, goal = dice.choice([(1, 10), (1, 11), (1, 11), (1, 12), (1, 12), (1, 12), (2, 12), (2, 13)])
        urgent = dice.choice(RANK_SETS[:-1])
        dials: list[dict[str, object]] = [
            {"blood": 16 + dice.below(13)},
            # A deep wound needs all three suits, so it never comes with an allergy.
            dice.choice(
                [{"deep": dice.choice(RANK_SETS[2:])}, {"allergy": dice.choice(["diamonds", "clubs", "spades"])}]
            ),
            {"urgent": urgent, "due": ceil(len(urgent.split(",")) / safe) + 1 + dice.below(3)},
            {"silent": dice.shuffled(range(1, 13))[: 1 + dice.below(4)]},
        ]
        chosen: dict[str, object] = {"safe_hearts": safe, "wounds_to_close": goal}
        for dial in dice.shuffled(dials)[: dice.choice([1, 2, 2, 2, 3, 3, 4])]:
            chosen |= dial
        yield check_options(OPTIONS, chosen)


def kind(options: Options) -> frozenset[str]:
    return frozenset(Rules.of(options).complications)


def rate(options: Options, seed: str, games: int) -> float:
    return _save_rate(tuple(options.items()), games, seed)


def suitable(options: Options) -> bool:
    if not all(low <= rate(options, seed, games) <= high for seed, games, low, high in TRIALS):
        return False
    return sum(not winnable(Bleeder(SEATS, options, f"fair/{deal}")) for deal in range(FAIR_DEALS)) <= MOST_UNFAIR


def new_patients(known: list[Options], wanted: int) -> list[Options]:
    found: list[Options] = []
    kinds: Counter[frozenset[str]] = Counter()
    for options in candidates(Dice("patients", len(known))):
        if len(found) >= wanted:
            break
        if (
            kinds[kind(options)] < max(MOST_OF_A_KIND, wanted / 12)
            and options not in known + found
            and suitable(options)
        ):
            found.append(options)
            kinds[kind(options)] += 1
            print(f"{len(found)} of {wanted}: {rate(options, *MEASURE):.0%} {options}", flush=True)
    return found


def in_order(patients: list[Options], previous: Options) -> Iterator[Options]:
    """Easiest first, except that neighbours differ by two complications wherever they can."""
    waiting = sorted(patients, key=lambda options: -rate(options, *MEASURE))
    while waiting:
        previous = waiting.pop(max(range(len(waiting)), key=lambda n: min(len(kind(waiting[n]) ^ kind(previous)), 2)))
        yield previous


def line(number: int, options: Options) -> str:
    listed = ", ".join(f"{name} = {json.dumps(value)}" for name, value in options.items())
    return f"{number} = {{ saved = {rate(options, *MEASURE):.2f}, options = {{ {listed} }} }}"


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("last", type=int, help="the number of the last patient")
    known = list(PATIENTS.values())
    patients = [*known, *in_order(new_patients(known, parser.parse_args().last - len(known)), known[-1])]
    heading = [text for text in FILE.read_text("utf-8").splitlines() if text.startswith("#")]
    FILE.write_text("\n".join([*heading, *map(line, count(1), patients), ""]), "utf-8", newline="\n")
