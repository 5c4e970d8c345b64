"""Score the Joker reader on labelled sets, and time it: python -m benchmarks.reader FILE..."""

import argparse
import contextlib
import random
import re
import statistics
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from benchmarks.reader_labels import Example, load
from bot.engine.anomie.game import Anomie
from bot.engine.anomie.joker.effects import MAX_TEXT, Effects
from bot.engine.anomie.layout import full_deck
from bot.engine.cards import JOKER
from bot.engine.errors import IllegalMoveError
from bot.reader import Seating, read
from bot.reader.vocabulary import SENSES
from bot.show.anomie.effects import describe

POSITIONS = 5
HAND_SIZES = (2, 3, 4, 3)
AMBIGUOUS = re.findall(r"\S+", "in out on her them one to with and hand turn go score top , drop my the of from 's")


@cache
def positions(seats: int) -> tuple[Anomie, ...]:
    """Games half played, with some cards face down and either pile the bigger."""
    games = []
    for seed in range(POSITIONS):
        dice = random.Random(seed)
        cards = [str(card) for card in full_deck(1) if card != JOKER]
        dice.shuffle(cards)
        objectives = [[cards.pop()] for _ in range(seats)]
        cards.insert(dice.randrange(len(cards)), str(JOKER))
        hands = [[cards.pop() for _ in range(size)] for size in _hand_sizes(seats)]
        piles = [[cards.pop() + "*" * (dice.random() < 0.25) for _ in range(size)] for size in (9, 12)]
        dice.shuffle(piles)
        position = {"hands": hands, "objectives": objectives, "deck": cards, "in": piles[0], "out": piles[1]}
        games.append(Anomie(seats, {"decks": 1}, seed, position))
    return tuple(games)


def _hand_sizes(seats: int) -> tuple[int, ...]:
    return (*HAND_SIZES, *[1] * seats)[:seats]


@cache
def results(effects: Effects, seats: int) -> list[tuple[object, object]]:
    """In each position, the cards and scores afterwards, and everything else that a Joker can change."""
    found: list[tuple[object, object]] = []
    for game in positions(seats):
        with contextlib.suppress(IllegalMoveError):
            game = game.rehearse(effects) if effects else game
        report, state = game.report(), game.state
        for held in ("hands", "objectives"):
            report["position"][held] = [sorted(cards) for cards in report["position"][held]]
        laws = replace(state.laws, values=(), decrees=())
        rest = (laws, state.order, set(state.glimpses), state.ended, state.declared_winners)
        found.append(((report["position"], report["scores"]), rest))
    return found


def reading_of(example: Example) -> Effects:
    return read(example.text, Seating(example.names, 0, hand_sizes=_hand_sizes(len(example.names)))).effects


def judge(example: Example) -> tuple[str, str]:
    """The kind of text, and whether it was read right, left unread or read wrong."""
    seats = len(example.names)
    untouched, got = results((), seats), results(reading_of(example), seats)
    wanted = [results(meaning, seats) for meaning in example.meanings]
    if example.beyond:
        return "cards or scores", "unread" if got == untouched else "wrong"
    if not example.meanings[0]:
        kind = "no move"
    elif [cards for cards, _ in wanted[0]] == [cards for cards, _ in untouched]:
        kind = "other moves"
    else:
        kind = "cards or scores"
    return kind, "right" if got in wanted else "unread" if got == untouched else "wrong"


def nonsense(count: int, seed: int = 0) -> Iterator[str]:
    """Texts of the greatest length, made of the reader's own words, and above all its most ambiguous."""
    dice, wordings = random.Random(seed), sorted(" ".join(wording) for wording in SENSES)
    for _ in range(count):
        pool = dice.sample(AMBIGUOUS, dice.randint(1, 8)) + dice.sample(wordings, dice.randint(0, 30))
        pool += dice.sample(["Jo", "Al's", "IN", "3", "zzz", "hnad", "+5", "."], dice.randint(0, 8))
        yield " ".join(dice.choices(pool, k=MAX_TEXT))[:MAX_TEXT]


def _milliseconds(texts: Sequence[tuple[str, tuple[str, ...]]]) -> str:
    times = []
    for text, names in texts:
        start = time.process_time()
        read(text, Seating(names, 0))
        times.append((time.process_time() - start) * 1000)
    return f"median {statistics.median(times):.1f} ms, slowest {max(times):.0f} ms of CPU"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--nonsense", type=int, default=500, help="how many made-up texts to time")
    args = parser.parse_args()
    try:
        examples = [example for path in args.files for example in load(path)]
    except (OSError, ValueError) as error:
        parser.error(str(error))
    tally = Counter[tuple[str, str]]()
    for example in examples:
        kind, verdict = judge(example)
        tally[kind, verdict] += 1
        if verdict != "right":
            told = " ".join(describe(effect, example.names, 0) for effect in reading_of(example))
            print(f"{verdict:6} {example.text}" + f"\n       {told}" * bool(told))
    for kind in ("cards or scores", "other moves", "no move"):
        if total := sum(count for (of, _), count in tally.items() if of == kind):
            shares = (f"{tally[kind, v]} {v} ({tally[kind, v] / total:.0%})" for v in ("right", "unread", "wrong"))
            print(f"{kind}: {total} texts, {', '.join(shares)}")
    print("these texts:", _milliseconds([(example.text, example.names) for example in examples]))
    if args.nonsense:
        print(
            "nonsense:",
            _milliseconds([(text, ("Mika", "Jo", "Will", "Al")) for text in nonsense(args.nonsense)]),
        )


if __name__ == "__main__":
    main()
