"""The `freemove` command."""

import argparse
import importlib
import io
import sys
from collections.abc import Sequence
from importlib.metadata import version
from typing import NoReturn

from bot.commands import CommandError
from bot.engine.errors import RulesError
from bot.settings import SettingsError, without_tokens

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
        self.exit(2, f"{self.prog}: {without_tokens(message)} (see {self.prog} --help)\n")


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    words = list(sys.argv[1:] if argv is None else argv)
    parser = Parser(prog="freemove", description="A Discord card table for Bleeder and Anomie.")
    parser.add_argument("--version", action="version", version=f"freemove {version('freemove')}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        subparser = subparsers.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        # Only the chosen command is imported, so that replaying a file does not wait for discord.py.
        if words[:1] == [name]:
            command = importlib.import_module(f"bot.commands.{name}")
            command.configure(subparser)
            subparser.set_defaults(run=command.run)
    args = parser.parse_args(words)
    try:
        args.run(args)
    except (CommandError, RulesError, SettingsError) as error:
        print("freemove:", *without_tokens(str(error)).splitlines(), file=sys.stderr)
        return 1
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough. Python would complain again when it flushes at exit.
        sys.stdout = io.StringIO()
    except KeyboardInterrupt:
        return 130
    return 0
