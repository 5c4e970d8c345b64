"""Play many games against the real process while everything goes wrong, and then audit them."""

import argparse
import asyncio
import math
import sys
import tempfile
from pathlib import Path

from tests.chaos.run import chaos


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.chaos", description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="how many are played to their end")
    parser.add_argument("--kills", type=int, default=100, help="how many times the bot gets kill -9")
    parser.add_argument("--seed", type=int, default=1, help="for the tables, people and faults; deals are secret")
    parser.add_argument("--at-once", type=int, default=24, help="how many tables play at the same time")
    parser.add_argument("--global-limit", type=int, default=50, help="requests a second; raise it to finish sooner")
    parser.add_argument("--minutes", type=float, default=math.inf, help="open no more tables after this long")
    parser.add_argument("--keep", type=Path, help="a new folder to leave the database and the log in")
    args = parser.parse_args()
    if min(args.games, args.at_once) < 1 or args.kills < 0 or args.global_limit < 50:
        parser.error("--games and --at-once must be at least 1, --kills at least 0, and --global-limit at least 50")
    with tempfile.TemporaryDirectory() as scratch:
        folder = (args.keep or Path(scratch)).resolve()
        folder.mkdir(parents=True, exist_ok=not args.keep)
        size = args.games, args.kills, args.seed, args.at_once, args.global_limit, args.minutes
        report = asyncio.run(chaos(folder, *size))
    print(report)
    return bool(report.findings)


if __name__ == "__main__":
    sys.exit(main())
