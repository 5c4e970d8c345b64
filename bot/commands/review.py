"""`freemove review`: how well a finished game of Bleeder could have gone."""

import json
from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path

from bot.commands.records import report_each
from bot.engine.bleeder.game import Bleeder
from bot.engine.errors import MalformedError
from bot.history.record import Record
from bot.review import review, winnable


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="a finished Bleeder game's record")
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each file")


def run(args: Namespace) -> None:
    report_each(args.files, partial(_report, as_json=args.json), args.json)


def _report(record: Record, as_json: bool) -> str:
    start, end = record.start(), record.replay()
    if not (isinstance(start, Bleeder) and isinstance(end, Bleeder)):
        raise MalformedError(f"Only Bleeder can be reviewed, and this is {start.name.title()}.")
    if not end.over:
        raise MalformedError(f"This game is not finished: it stops on turn {end.turn} of {end.turns}.")
    found, closed = review(start, record.moves), end.view().closed
    if as_json:
        facts = {"par": found.par, "proved": found.proved, "turning_point": found.turning_point}
        return json.dumps(facts | {"closed": closed, "won": end.won})
    best = "the best possible" if found.proved else "the best found"
    told = f"{'Won' if end.won else 'Lost'} with {closed} closed. Par is {found.par}, {best} with every hand in sight."
    if found.turning_point:
        cards = " ".join(map(str, end.reveals[found.turning_point - 1].cards))
        better = " {1} in place of {0} would have kept a win in reach.".format(*found.swap) if found.swap else ""
        return f"{told} It slipped on turn {found.turning_point} ({cards}).{better}"
    if end.won:
        return told
    return f"{told} {'No turning point could be proved' if winnable(start) else 'No winning line was found'}."
