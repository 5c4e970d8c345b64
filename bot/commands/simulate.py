"""`freemove simulate`: play many games between computers and report on them."""

import json
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from tqdm import tqdm

from bot.commands import CommandError, failing_as
from bot.engine.errors import IllegalMoveError, excerpt
from bot.engine.options import Option, Options
from bot.games import GAMES, game_named
from bot.lab.experiment import Experiment, Findings, conduct
from bot.lab.report import as_data, as_text
from bot.players.contract import LEVELS
from bot.show.refusals import foul_sentence

MAX_GAMES = 1_000_000
MAX_WORKERS = 61
"""The most that a process pool can have on Windows."""
CHART_FORMATS = (".png", ".svg", ".pdf")


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("game", metavar="GAME", help=" or ".join(GAMES))
    add("--games", type=partial(_count, MAX_GAMES), default=1000, metavar="N", help="how many (default 1000)")
    add("--seed", type=_seed, default="0", metavar="S", help="the same seed gives the same result (default 0)")
    add("--players", metavar="A,B,C,D", help=f"a level for each seat: {', '.join(LEVELS)} (default all casual)")
    add("--option", action="append", default=[], metavar="KEY=VALUE", help="a game option; may be repeated")
    add("--rule", action="append", default=[], metavar="TEXT", help="a house rule in plain words; may be repeated")
    add("--sweep", action="append", metavar="KEY[=V1,V2]", help="a run for each value of an option, or those listed")
    add("--compare", action="store_true", help="play the same deals without the rules, or else the options, too")
    add("--chart", type=Path, metavar="FILE", help=f"draw the main figures: {', '.join(CHART_FORMATS)}")
    add("--workers", type=partial(_count, MAX_WORKERS), metavar="N", help="processes (default one a core)")
    add("--timing", action="store_true", help="also report the milliseconds that a decision takes")
    add("--json", action="store_true", help="print a line of JSON for each run")


def run(args: Namespace) -> None:
    game = game_named(args.game)
    players = ["casual"] * game.seat_counts[0] if args.players is None else args.players.split(",")
    levels = tuple(player.strip().lower() for player in players)
    options = _options(game.declared_options, args.option)
    swept, steps = (None, [options]) if args.sweep is None else _sweep(game.declared_options, args.sweep, options)
    experiments = [Experiment(game.name, levels, step, args.games, args.seed, args.timing) for step in steps]
    for text in args.rule:
        experiments = _with_rule(experiments, text)
    if args.compare and not (args.rule or options or swept):
        raise CommandError("--compare needs something to compare: give a --rule, an --option or a --sweep.")
    if args.chart:
        _check_chart(args.chart)
    for warning in dict.fromkeys(warning for step in steps for warning in _warnings(game.name, step)):
        print(f"freemove: {warning}", file=sys.stderr)

    sweep: list[Findings] = []
    # disable=None shows the bar only at a terminal.
    with tqdm(total=args.games * len(steps), unit=" games", disable=None, leave=False) as progress:
        for experiment in experiments:
            baseline = experiment.without(swept) if args.compare else None
            try:
                findings = conduct(experiment, args.workers, progress.update, baseline)
            except BrokenExecutor:
                raise CommandError("A worker was killed, perhaps for lack of memory. Try fewer --workers.") from None
            gap = "\n" if sweep else ""
            progress.write(json.dumps(as_data(findings)) if args.json else gap + as_text(findings))
            sweep.append(findings)
    if args.chart:
        from bot.lab.chart import draw

        with failing_as(args.chart):
            draw(sweep, swept, args.chart)


def _with_rule(experiments: list[Experiment], text: str) -> list[Experiment]:
    name, read = experiments[0].game, experiments[0].subject.read_rule
    if read is None:
        raise CommandError(f"{name.title()} takes no house rules.")
    rule = read(text)
    try:
        return [replace(each, house_rules=(*each.house_rules, rule)) for each in experiments]
    except IllegalMoveError as error:
        reason = foul_sentence(error.foul, [GAMES[name].presenter])
        raise CommandError(f"The rule {excerpt(text)} is refused. {reason}") from None


def _warnings(game: str, options: Options) -> list[str]:
    presenter = GAMES[game].presenter
    overridden = [name for name in options if presenter.resolved(options).get(name) != options[name]]
    return [*presenter.clashes(options), *(f"The option {name} is overridden by another." for name in overridden)]


def _count(most: int, text: str) -> int:
    if not (text.isdecimal() and len(text) <= len(str(most)) and 1 <= int(text) <= most):
        raise ArgumentTypeError(f"must be a whole number from 1 to {most}, not {excerpt(text)}")
    return int(text)


def _seed(text: str) -> str:
    try:
        text.encode()
    except UnicodeError:
        raise ArgumentTypeError(f"must be UTF-8 text, not {excerpt(text)}") from None
    return text


def _options(declared: Sequence[Option], pairs: list[str]) -> Options:
    chosen: Options = {}
    for pair in pairs:
        key, _, text = pair.partition("=")
        option = _option_named(declared, key)
        value = option.parse(text)
        if chosen.setdefault(option.name, value) != value:
            raise CommandError(
                f"The option {option.name} is given as both {chosen[option.name]} and {value}; "
                f"it must be {option.allowed}."
            )
    return chosen


def _sweep(declared: Sequence[Option], requests: list[str], fixed: Options) -> tuple[str, list[Options]]:
    """The swept option's name, and the options of each run."""
    if len(requests) > 1:
        raise CommandError("Only one option can be swept at a time. Set the others with --option.")
    key, listed, texts = requests[0].partition("=")
    option = _option_named(declared, key)
    if option.name in fixed:
        raise CommandError(f"The option {option.name} is both set and swept; drop one. It must be {option.allowed}.")
    values = dict.fromkeys(map(option.parse, texts.split(",") if listed else option.values))
    return option.name, [fixed | {option.name: value} for value in values]


def _option_named(declared: Sequence[Option], key: str) -> Option:
    by_name = {option.name: option for option in declared}
    if (name := key.strip().lower()) not in by_name:
        raise CommandError(f"There is no option {excerpt(key)}; the options are {', '.join(by_name)}.")
    return by_name[name]


def _check_chart(path: Path) -> None:
    """Refuse now what would otherwise fail after every game had been played."""
    if path.suffix.lower() not in CHART_FORMATS:
        raise CommandError(f"A chart's file name must end in one of {', '.join(CHART_FORMATS)}.")
    if not path.parent.is_dir():
        raise CommandError(f"{path}: there is no such folder.")
    if find_spec("matplotlib") is None:
        raise CommandError(f"Charts need matplotlib. Run: {sys.executable} -m pip install matplotlib")
