"""Moves a second in random play on one core, beside RLCard's UNO and OpenSpiel's Crazy Eights.

    pip install -r requirements/bench.txt
    python -m benchmarks.engine

Every row plays whole four-player games: deal, list the legal moves, choose one with `random.choice`,
play it, and read the result at the end. Rows take turns in short slices of CPU time, so that a busy machine
slows them all alike.
"""

import argparse
import platform
import random
import statistics
import time
from collections.abc import Callable
from functools import partial
from importlib.metadata import version

import pyspiel
import rlcard
from rlcard.games.uno import Game as UnoGame

from bot.engine.contract import AnyGame
from bot.games import GAMES

SEATS = 4
BASELINES = ("RLCard UNO, env", "RLCard UNO, bare game")

PlayOneGame = Callable[[random.Random], int]
"""Plays a whole game and returns how many moves the players made."""


def freemove(kind: type[AnyGame], rng: random.Random, views: bool = False) -> int:
    """Every move is checked and returns its events. Free text is not a listed move, so Jokers give up."""
    game = kind(SEATS, seed=rng.getrandbits(128))
    while prompts := game.prompts():
        seat = prompts[0].seat
        if views:
            game.view(seat)
        game.play(rng.choice(game.legal_moves(seat)))
    game.outcome()
    return game.moves_made


def uno_env() -> PlayOneGame:
    """`rlcard.make("uno")`, the layer that its agents use. Each step also encodes an observation."""
    env = rlcard.make("uno", config={"seed": 0})
    # `make` ignores a player count for UNO.
    env.game.configure({"game_num_players": SEATS})

    def play(rng: random.Random) -> int:
        state, _ = env.reset()
        moves = 0
        while not env.is_over():
            state, _ = env.step(rng.choice(list(state["legal_actions"])))
            moves += 1
        env.get_payoffs()
        return moves

    return play


def uno_game() -> PlayOneGame:
    """`UnoGame` under the env. A step checks nothing, and returns the next seat's cards and legal moves."""
    game = UnoGame(num_players=SEATS)
    game.np_random.seed(0)

    def play(rng: random.Random) -> int:
        state, _ = game.init_game()
        moves = 0
        while not game.is_over():
            state, _ = game.step(rng.choice(state["legal_actions"]))
            moves += 1
        game.get_payoffs()
        return moves

    return play


def crazy_eights() -> PlayOneGame:
    """C++ driven from Python. Dealing and drawing are chance steps: timed, but not counted as moves."""
    game = pyspiel.load_game("crazy_eights", {"players": SEATS})

    def play(rng: random.Random) -> int:
        state = game.new_initial_state()
        moves = 0
        while not state.is_terminal():
            moves += not state.is_chance_node()
            # With one pack every chance outcome is equally likely.
            state.apply_action(rng.choice(state.legal_actions()))
        state.returns()
        return moves

    return play


def rows() -> dict[str, PlayOneGame]:
    kinds = {name: game.spec.game for name, game in GAMES.items()}
    ours: dict[str, PlayOneGame] = {name.title(): partial(freemove, kind) for name, kind in kinds.items()}
    for name, kind in kinds.items():
        ours[f"{name.title()}, a view each move"] = partial(freemove, kind, views=True)
    return ours | {
        BASELINES[0]: uno_env(),
        BASELINES[1]: uno_game(),
        "OpenSpiel Crazy Eights": crazy_eights(),
    }


def rate(play: PlayOneGame, rng: random.Random, seconds: float) -> float:
    moves, start = 0, time.process_time()
    while (spent := time.process_time() - start) < seconds:
        moves += play(rng)
    return moves / spent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--rounds", type=int, default=15, help="slices for each row (15)")
    parser.add_argument("--seconds", type=float, default=0.25, help="CPU time in a slice (0.25)")
    args = parser.parse_args()
    if args.rounds < 1 or args.seconds <= 0:
        parser.error("--rounds and --seconds must be above zero")

    players, rng = rows(), random.Random(0)
    rates: dict[str, list[float]] = {name: [] for name in players}
    for play in players.values():
        play(rng)
    for _ in range(args.rounds):
        for name, play in players.items():
            rates[name].append(rate(play, rng, args.seconds))

    print(
        f"Python {platform.python_version()} on {platform.machine()}, rlcard {version('rlcard')}, "
        f"open_spiel {version('open_spiel')}.\n"
        f"Medians of {args.rounds} slices of {args.seconds} CPU seconds.\n"
    )
    print(f"{'':28}{'moves/s':>9}{'slowest':>9}{'fastest':>9}{'× env':>8}{'× bare':>8}")
    for name, measured in rates.items():
        figures = "".join(f"{pick(measured):9,.0f}" for pick in (statistics.median, min, max))
        ratios = (
            statistics.median(ours / theirs for ours, theirs in zip(measured, rates[baseline], strict=True))
            for baseline in BASELINES
        )
        print(f"{name:28}{figures}{''.join(f'{ratio:8.2f}' for ratio in ratios)}")


if __name__ == "__main__":
    main()
