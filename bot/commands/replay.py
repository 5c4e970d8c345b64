"""`freemove replay`: play record files through the rules."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from bot.commands.records import report_each
from bot.history.record import Record


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="a game's record, as JSON")
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each file")


def run(args: Namespace) -> None:
    report_each(args.files, _as_json if args.json else _told, args.json)


def _as_json(record: Record) -> str:
    return json.dumps(record.replay().report())


def _told(record: Record) -> str:
    # Loading the faces takes longer than checking a record does, and --json has no use for them.
    from bot.history.transcript import told

    return told(record)
