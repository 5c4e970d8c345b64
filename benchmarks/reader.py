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
from bot.engine.anomie.joker.effects import MAX_TEXT, Dare, Effects, Forbid, HouseRule, If, MoveCards, Party, When, Zone
from bot.engine.anomie.joker.select import bounds_of
from bot.engine.anomie.layout import full_deck
from bot.engine.anomie.moves import Play
from bot.engine.cards import JOKER
from bot.engine.errors import IllegalMoveError
from bot.reader import Seating, read, suggest
from bot.reader.vocabulary import SENSES
from bot.reader.walk import with_players
from bot.show.anomie.effects import describe

KINDS = ("cards or scores", "rules and conditions", "other moves", "no move")
VERDICTS = ("right", "suggested", "unread", "wrong")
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
    for seed, game in enumerate(positions(seats)):
        with contextlib.suppress(IllegalMoveError):
            game = game.rehearse(effects) if effects else game
        state = game.state
        laws = replace(state.laws, values=(), decrees=(), standing=(), values_changed=0)
        seen = (set(state.glimpses), set(state.standings))
        later = _played_on(game, seed) if any(isinstance(r.effect, When | Forbid) for r in state.laws.standing) else ()
        rest = (laws, state.order, seen, state.ended, state.declared_winners, later, _unplayable(effects, seats))
        found.append((_cards_and_scores(game), rest))
    return found


def _cards_and_scores(game: Anomie) -> object:
    report = game.report()
    for held in ("hands", "objectives"):
        report["position"][held] = [sorted(cards) for cards in report["position"][held]]
    return report["position"], report["scores"]


def _played_on(game: Anomie, seed: int) -> object:
    """The moves on offer at each turn, and the ending, when cards are laid at random with no power used."""
    game, dice, offered = game.copy(), random.Random(seed), []
    # A rehearsal that empties seat 0's hand leaves it with no move, since nobody has drawn.
    while not game.over and (moves := game.legal_moves(game.prompts()[0].seat)):
        moves = sorted((move for move in moves if isinstance(move, Play) and not move.power), key=str) or moves[:1]
        offered.append(moves)
        game.play(dice.choice(moves))
    return offered, _cards_and_scores(game), set(game.state.glimpses)


def _unplayable(effects: Effects, seats: int) -> list[object]:
    """Dares and take-backs do nothing in these positions, so they are compared as data."""
    found: list[object] = []
    for effect in with_players(effects, {Party.ME: (0,)}):
        if isinstance(effect, Dare):
            dared = {Party.ACTOR: effect.who} if isinstance(effect.who, tuple) else {}
            stakes = with_players(effect.stake, dared or {Party.ACTOR: (1,)})
            found.append((effect.who, results(stakes, seats)))
        elif isinstance(effect, HouseRule) or (
            isinstance(effect, MoveCards) and effect.transfers[0].cards.place.zone is Zone.LAID
        ):
            found.append(effect)
    return found


def answers(example: Example) -> tuple[Effects, tuple[Effects, ...]]:
    """The exact reading, or else the suggestions."""
    seats = len(example.names)
    table = Seating(example.names, 0, hand_sizes=_hand_sizes(seats), language=example.language)
    effects = read(example.text, table).effects
    return effects, () if effects else suggest(example.text, table, bounds_of(positions(seats)[0].state, 0)).best


def judge(example: Example) -> tuple[str, str]:
    """The kind of text, and whether it was read right, suggested, left unread or read wrong."""
    seats, (effects, suggestions) = len(example.names), answers(example)
    untouched, got = results((), seats), results(effects, seats)
    wanted = [results(meaning, seats) for meaning in example.meanings]
    if example.beyond:
        return "cards or scores", "unread" if got == untouched else "wrong"
    if not example.meanings[0]:
        kind = "no move"
    elif any(isinstance(effect, When | If | Forbid) for effect in example.meanings[0]):
        kind = "rules and conditions"
    elif [cards for cards, _ in wanted[0]] == [cards for cards, _ in untouched]:
        kind = "other moves"
    else:
        kind = "cards or scores"
    if got in wanted or got != untouched:
        return kind, "right" if got in wanted else "wrong"
    return kind, "suggested" if any(results(guess, seats) in wanted for guess in suggestions) else "unread"


def nonsense(count: int, seed: int = 0) -> Iterator[str]:
    """Texts of the greatest length, made of the reader's own words, and above all its most ambiguous."""
    dice, wordings = random.Random(seed), sorted(" ".join(wording) for wording in SENSES)
    for _ in range(count):
        pool = dice.sample(AMBIGUOUS, dice.randint(1, 8)) + dice.sample(wordings, dice.randint(0, 30))
        pool += dice.sample(["Jo", "Al's", "IN", "3", "zzz", "hnad", "+5", "."], dice.randint(0, 8))
        yield " ".join(dice.choices(pool, k=MAX_TEXT))[:MAX_TEXT]


def _milliseconds(examples: Sequence[Example]) -> str:
    times = []
    for example in examples:
        start = time.process_time()
        answers(example)
        times.append((time.process_time() - start) * 1000)
    return f"median {statistics.median(times):.1f} ms, slowest {max(times):.0f} ms of CPU"


def _print_miss(example: Example, verdict: str) -> None:
    effects, suggestions = answers(example)
    print(f"{verdict:6} {example.text}")
    for guess in (effects,) if effects else suggestions:
        print("      ", *(describe(effect, example.names, 0) for effect in guess))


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
    tally = Counter[tuple[str, str]]()
    for example in examples:
        kind, verdict = judge(example)
        tally[kind, verdict] += 1
        if verdict in ("unread", "wrong") and not args.quiet:
            _print_miss(example, verdict)
    for kind in KINDS:
        if total := sum(count for (of, _), count in tally.items() if of == kind):
            shares = (f"{tally[kind, v]} {v} ({tally[kind, v] / total:.0%})" for v in VERDICTS)
            print(f"{kind}: {total} texts, {', '.join(shares)}")
    print("these texts:", _milliseconds(examples))
    if args.nonsense:
        names = ("Mika", "Jo", "Will", "Al")
        print("nonsense:", _milliseconds([Example(text, names, (), False) for text in nonsense(args.nonsense)]))


if __name__ == "__main__":
    main()
