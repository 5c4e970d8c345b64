"""The `freemove` command. It imports libraries late, so that one which will not load gets a line, not a traceback."""

import argparse
import importlib
import io
import sys
import traceback
from collections.abc import Sequence
from typing import NoReturn

from bot import __version__

COMMANDS = {
    "demo": "play in your browser, with no Discord account or token",
    "run": "run the bot on Discord",
    "replay": "tell a recorded game, or check its result",
    "review": "say how well a Bleeder deal could have gone, and where it slipped",
    "joker": "see what a Joker's words would do",
    "simulate": "play many games between computers and report on them",
    "doctor": "check the settings, the database and the Discord application",
    "backup": "copy the database, even while games run",
    "restore": "put a backup in the database's place, while the bot is stopped",
    "service": "keep the bot running after a log-out or a reboot",
    "forget": "erase what is stored about one person, while the bot is stopped",
    "health": "say whether the running bot is connected and responding",
}


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        from bot.settings import without_tokens

        self.exit(2, f"{self.prog}: {without_tokens(message)} (see {self.prog} --help)\n")


def main(argv: Sequence[str] | None = None, program: str = "freemove") -> int:
    """`program` is what the operator types to run a command, which advice must use too."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        faults = _run(_parse(list(sys.argv[1:] if argv is None else argv), program))
    except ImportError as error:
        faults = [_unloadable(error)]
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough. Python would complain again when it flushes at exit.
        sys.stdout = io.StringIO()
        return 0
    except KeyboardInterrupt:
        return 130
    for fault in faults:
        print("freemove:", *fault.replace("`freemove ", f"`{program} ").splitlines(), file=sys.stderr)
    return 1 if faults else 0


def _parse(words: list[str], program: str) -> argparse.Namespace:
    parser = Parser(prog=program, description="A Discord card table for Bleeder and Anomie.")
    parser.add_argument("--version", action="version", version=f"freemove {__version__}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        subparser = subparsers.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        # Only the chosen command is imported, so that replaying a file does not wait for discord.py.
        if words[:1] == [name]:
            command = importlib.import_module(f"bot.commands.{name}")
            command.configure(subparser)
            subparser.set_defaults(run=command.run)
    return parser.parse_args(words)


def _run(args: argparse.Namespace) -> list[str]:
    from bot.commands import CommandError
    from bot.engine.errors import RulesError
    from bot.settings import SettingsError, without_tokens

    try:
        args.run(args)
    except (CommandError, RulesError, SettingsError) as error:
        return [without_tokens(str(line)) for line in (error.args if isinstance(error, CommandError) else [error])]
    return []


def _unloadable(error: ImportError) -> str:
    if isinstance(error, ModuleNotFoundError):
        pins = "requirements/demo.txt" if error.name == "simcord" else "requirements.txt"
        return f"{error}. Install the libraries: {sys.executable} -m pip install -r {pins}"
    *_, (importer, _line) = traceback.walk_tb(error.__traceback__)
    return f"{importer.f_globals['__name__']} cannot be loaded: {error}. Install what that names, or reinstall it."
