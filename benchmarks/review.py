"""Bleeder's review, checked against OR-Tools' CP-SAT on whole deals, and timed.

    pip install -r requirements/bench.txt
    python -m benchmarks.review

Computers play seeded games, and each is reviewed. The solver is then asked what the review claims: that no line closes
more than par, that the game could be won as the turning point began but not once that turn was over, and that the
better card would have saved it. Its model is written from the rules and shares nothing with the search, and each line
that it finds is replayed in the engine. The command fails if the solver contradicts a claim.
"""

import argparse
import statistics
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, product

from ortools.sat.python import cp_model

from bot.domain.tables import Review
from bot.engine.bleeder.game import SEATS, Bleeder
from bot.engine.bleeder.moves import Play
from bot.engine.cards import PACK, RANKS, Card, Suit, parse_card
from bot.engine.options import Options
from bot.lab.trial import Trial
from bot.players.bleeder import PLAYERS
from bot.review import review

TABLES: list[tuple[Options, str]] = [
    ({}, "random"),
    ({"difficulty": "critical"}, "casual"),
    ({"patient": 5}, "casual"),
    ({"patient": 9}, "casual"),
    ({"patient": 11}, "casual"),
    ({"patient": 12}, "casual"),
]
"""Options, and computers that often lose under them."""
TURNS = range(len(RANKS))
VERDICTS = ("confirmed", "undecided", "contradicted")


def solve(start: Bleeder, played: Sequence[Sequence[Card]], goal: int, alive: bool, work: float) -> bool | None:
    """Whether some line that begins with these turns closes `goal` wounds. None if the solver ran out of work."""
    rules, model = start.rules, cp_model.CpModel()
    plays = {card: [model.new_bool_var("") for _ in TURNS] for card in PACK if card.suit}
    for turns in plays.values():
        model.add_exactly_one(turns)
    for hand, turn in product(start.hands, TURNS):
        model.add_exactly_one(plays[card][turn] for card in hand)
    for turn, cards in enumerate(played):
        model.add_bool_and(plays[card][turn] for card in cards)

    hearts = {rank: plays[Card(rank, Suit.HEARTS)] for rank in RANKS}
    # A heart that is played safely, and whose wound is to be closed.
    saved = {rank: [model.new_bool_var("") for _ in TURNS] for rank in RANKS}
    for turn in TURNS:
        model.add(sum(saved[rank][turn] for rank in RANKS) <= rules.safe_hearts)
        for rank in RANKS:
            model.add_implication(saved[rank][turn], hearts[rank][turn])
            model.add(sum(hearts[other][turn] for other in RANKS) <= rules.safe_hearts).only_enforce_if(
                saved[rank][turn]
            )

    drained = []
    for rank in RANKS:
        bandages = [card for card in plays if card.rank == rank and card.suit not in (Suit.HEARTS, rules.allergy)]
        stuck, closed = [], [model.new_bool_var("") for _ in TURNS]
        for turn, bleeding in zip(TURNS, accumulate(hearts[rank]), strict=True):
            for card in () if rules.overdue(rank, turn + 1) else bandages:
                stuck.append(sticks := model.new_bool_var(""))
                model.add_implication(sticks, plays[card][turn])
                model.add(sticks <= sum(saved[rank][: turn + 1 - rules.delay]))
            model.add(sum(stuck) >= rules.needed(rank) * closed[turn])
            model.add(closed[turn] <= sum(saved[rank][: turn + 1 - rules.delay]))
            drained.append(bleeding - closed[turn])
        model.add(closed[-1] == sum(saved[rank]))
    model.add(sum(sum(turns) for turns in saved.values()) >= goal)
    if alive and rules.blood:
        model.add(sum(drained) < rules.blood)

    solver = cp_model.CpSolver()
    solver.parameters.num_workers, solver.parameters.max_deterministic_time = 1, work
    status = solver.solve(model)
    if status in (cp_model.INFEASIBLE, cp_model.UNKNOWN):
        return False if status == cp_model.INFEASIBLE else None
    game = start.copy()
    for turn, (seat, hand) in product(TURNS, enumerate(start.hands)):
        game.play(Play(seat, next(card for card in hand if solver.value(plays[card][turn]))))
    assert game.view().closed >= goal and not (alive and game.view().blood == 0), "The model is wrong."
    return True


def claims(start: Bleeder, end: Bleeder, found: Review, work: float) -> Iterator[tuple[str, bool | None, bool]]:
    """Each claim, what the solver says, and what it should."""
    goal, played = start.rules.wounds_to_close, [reveal.cards for reveal in end.reveals]
    # Where a game can be won, par is for a line that wins.
    better = solve(start, (), found.par + 1, bool(end.won or found.turning_point), work)
    yield "Nothing beats a par that is " + ("proved" if found.proved else "the best found"), better, False
    if turn := found.turning_point:
        yield "Winnable before the turning point", solve(start, played[: turn - 1], goal, True, work), True
        yield "Not winnable after it", solve(start, played[:turn], goal, True, work), False
        if found.swap:
            worse, better_card = map(parse_card, found.swap)
            mended = [better_card if card == worse else card for card in played[turn - 1]]
            yield "Winnable with the better card", solve(start, [*played[: turn - 1], mended], goal, True, work), True


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--deals", type=int, default=10, help="for each of six tables (10)")
    parser.add_argument("--work", type=float, default=5, help="the solver's deterministic seconds a question (5)")
    args = parser.parse_args()
    if args.deals < 1 or args.work <= 0:
        parser.error("--deals and --work must be above zero")

    tally: Counter[tuple[str, str]] = Counter()
    seconds, lost, explained = [], 0, 0
    for deal, (options, level) in product(range(args.deals), TABLES):
        start = Bleeder(SEATS, options, f"review/{deal}/{sorted(options.items())}")
        trial = Trial(end := start.copy())
        trial.run(dict.fromkeys(range(SEATS), PLAYERS[level]))
        began = time.process_time()
        found = review(start, [str(move) for move in trial.moves])
        seconds.append(time.process_time() - began)
        lost, explained = lost + (not end.won), explained + bool(found.turning_point)
        for claim, answer, expected in claims(start, end, found, args.work):
            tally[claim, "undecided" if answer is None else "confirmed" if answer is expected else "contradicted"] += 1

    print(f"{len(seconds)} games, of which {lost} were lost and {explained} have a turning point.")
    print(f"CPU seconds a review: median {statistics.median(seconds):.2f}, most {max(seconds):.2f}.\n")
    print(f"{'':46}{''.join(f'{verdict:>14}' for verdict in VERDICTS)}")
    for claim in dict.fromkeys(claim for claim, _verdict in tally):
        print(f"{claim:46}{''.join(f'{tally[claim, verdict]:14}' for verdict in VERDICTS)}")
    if any(verdict == "contradicted" and "best found" not in claim for claim, verdict in tally):
        sys.exit("The solver contradicts the review.")


if __name__ == "__main__":
    main()
