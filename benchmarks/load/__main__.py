"""Drive the real bot process against the loopback Discord, and print each figure beside its target."""

import argparse
import asyncio
import gc
import os
import platform
import sys
import time
from collections.abc import Callable, Coroutine, Sequence
from pathlib import Path
from typing import Any

from benchmarks.load import archive, ceiling, crowd, memory, requests
from benchmarks.load.figures import Figure
from bot.show.language import ENGLISH, LANGUAGES

Part = Callable[[argparse.Namespace], Coroutine[Any, Any, list[Figure]]]

PARTS: dict[str, tuple[str, Part]] = {
    "requests": (
        "{whole_games} whole four-person games of each kind, played by DM",
        lambda size: requests.measure(size.whole_games),
    ),
    "crowd": (
        "{tables} tables, each moving every {every:g} s, for {seconds:g} s",
        lambda size: crowd.measure(
            size.tables, size.seconds, size.every, size.baseline_seconds, size.language, size.against
        ),
    ),
    "memory": (
        "{finished_games:,} games of one person and three computers, limits lifted",
        lambda size: memory.measure(size.finished_games),
    ),
    "archive": (
        "{stored_games:,} stored games against a tenth as many, limits lifted",
        lambda size: archive.measure(size.stored_games, size.rounds),
    ),
    "overload": (
        "{overload_tables} tables, each trying to move every {overload_every:g} s, for {overload_seconds:g} s",
        lambda size: ceiling.overload(size.overload_tables, size.overload_seconds, size.overload_every),
    ),
    "saturation": (
        "{saturation_tables} tables moving without a pause for {saturation_seconds:g} s, limits lifted",
        lambda size: ceiling.saturate(size.saturation_tables, size.saturation_seconds),
    ),
}
SIZES: dict[str, tuple[float, float, str]] = {
    "whole-games": (4, 1, "requests: games of each kind"),
    "tables": (300, 2, "crowd: live tables"),
    "every": (10.0, 0.1, "crowd: seconds between a table's moves"),
    "seconds": (300.0, 1, "crowd: seconds of play once all are dealt"),
    "baseline-seconds": (30.0, 0.1, "crowd: seconds of its clicks that the baseline gets"),
    "finished-games": (2000, 4, "memory: games to finish"),
    "stored-games": (100_000, 100, "archive: games in the larger database"),
    "rounds": (5, 1, "archive: starts on each database"),
    "overload-tables": (120, 2, "overload: live tables"),
    "overload-every": (1.5, 0.1, "overload: seconds between a table's moves"),
    "overload-seconds": (40.0, 1, "overload: seconds of play"),
    "saturation-tables": (40, 2, "saturation: live tables"),
    "saturation-seconds": (15.0, 0.1, "saturation: seconds of play"),
}
"""The default, the least, and the meaning."""


def parse(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.load", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)} (default: all)")
    for name, (default, _, meaning) in SIZES.items():
        parser.add_argument(
            f"--{name}", type=type(default), default=default, metavar="N", help=f"{meaning} ({default:g})"
        )
    parser.add_argument("--language", choices=LANGUAGES, default=ENGLISH, help="crowd: the tables' language")
    parser.add_argument(
        "--against",
        type=lambda path: Path(path).resolve(),
        metavar="CHECKOUT",
        help="crowd: run this checkout's benchmark at the same time, and compare CPU time",
    )
    args = parser.parse_args(arguments)
    if args.against and not (args.against / "tests/loopback/launch.py").is_file():
        parser.error(f"{args.against} is not a checkout of Freemove")
    for name in set(args.parts) - PARTS.keys():
        parser.error(f"there is no part {name}; the parts are {', '.join(PARTS)}")
    for name, (_, least, _) in SIZES.items():
        if not least <= getattr(args, name.replace("-", "_")) < float("inf"):
            parser.error(f"--{name} must be at least {least:g}")
    return args


def main(arguments: Sequence[str] | None = None) -> int:
    """The exit status is 1 if a target was missed."""
    args, missed = parse(arguments), 0
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}, {os.cpu_count()} cores")
    for name in args.parts or PARTS:
        heading, measure = PARTS[name]
        print(f"\n{name}: {heading.format_map(vars(args))}", flush=True)
        started = time.monotonic()
        figures = asyncio.run(measure(args))
        print(*figures, f"  (took {time.monotonic() - started:.0f} s)", sep="\n", flush=True)
        missed += sum(figure.missed for figure in figures)
        gc.collect()
    print(f"\nTargets missed: {missed}")
    return 1 if missed else 0


if __name__ == "__main__":
    # The driver's own full collections would be timed as the bot's delay, so they wait until a part ends.
    gc.set_threshold(*gc.get_threshold()[:2], 1_000_000)
    sys.exit(main())
