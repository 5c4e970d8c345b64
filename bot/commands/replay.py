"""`freemove replay`: play record files through the rules."""

import json
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from bot.commands import CommandError
from bot.commands.records import opened_record
from bot.history.record import Record


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="a game's record, as JSON")
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each file")


def run(args: Namespace) -> None:
    faults: list[CommandError] = []
    for path in args.files:
        try:
            with opened_record(path) as record:
                text = json.dumps(record.replay().report()) if args.json else _told(record)
        except CommandError as fault:
            faults.append(fault)
        else:
            print(text if args.json or len(args.files) == 1 else f"{path}\n{text}\n")
    if faults:
        for earlier in faults[:-1]:
            print("freemove:", *str(earlier).splitlines(), file=sys.stderr)
        raise faults[-1]


def _told(record: Record) -> str:
    # Loading the faces takes longer than checking a record does, and --json has no use for them.
    from bot.history.transcript import told

    return told(record)
