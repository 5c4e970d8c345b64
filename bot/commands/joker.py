"""`freemove joker`: see what a Joker's words would do."""

import argparse
import asyncio
import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import msgspec

from bot.commands import CommandError
from bot.commands.records import opened_record
from bot.engine.anomie.game import Anomie
from bot.engine.anomie.joker.effects import Effects, HouseRule
from bot.engine.anomie.joker.select import bounds_of
from bot.engine.errors import IllegalMoveError
from bot.history.record import Record
from bot.language_model import LanguageModel
from bot.reader import LANGUAGES, MAX_SUGGESTIONS, Seating, read, suggest
from bot.settings import load_settings
from bot.show.anomie.effects import describe, explain
from bot.show.anomie.fouls import FOULS

SAMPLE = Record(
    game=Anomie.name,
    players=["Mika", "Jo", "Sam_99", "Big Al"],
    position={
        "hands": [["4S", "QD"], ["9H", "KC", "2D"], ["AS", "6C", "JOKER"], ["10S", "3H", "JD"]],
        "objectives": [["7H"], ["9C"], ["5S"], ["10D"]],
        "deck": ["5H", "8C", "KD", "2S", "7D", "AH", "JC", "6S", "3C", "8D"],
        "in": ["7S", "3D", "KH*", "10C", "2H", "9S"],
        "out": ["8H", "QS", "5D", "4C*", "JH", "7C", "6H"],
    },
)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("texts", nargs="+", metavar="TEXT", help="a move, in quotes; each is tried afresh")
    parser.add_argument(
        "--record", type=Path, metavar="FILE", help="the game in which seat 0 lays the Joker (default: a sample)"
    )
    parser.add_argument(
        "--language", choices=LANGUAGES, default="en", metavar="CODE", help=f"the table's: {', '.join(LANGUAGES)}"
    )
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each text")


def run(args: argparse.Namespace) -> None:
    names, game = _table(args.record)
    bounds, settings = bounds_of(game.state, 0), load_settings()
    seating = Seating.of(tuple(names), bounds, args.language, {})
    model = LanguageModel(settings.model_url, settings.model_name, settings.model_key) if settings.model_url else None
    for text in args.texts:
        trial = _trial(text, seating, game, model)
        print(json.dumps(trial) if args.json else "\n  ".join(_told(trial, names, game.report())))


def _table(path: Path | None) -> tuple[Sequence[str], Anomie]:
    if path is None:
        record, game = SAMPLE, SAMPLE.replay()
    else:
        with opened_record(path) as record:
            game = record.replay()
    if not isinstance(game, Anomie):
        raise CommandError(f"{path}: this is a game of {record.game.title()}, and only Anomie has a Joker.")
    return record.players, game


def _trial(text: str, seating: Seating, game: Anomie, model: LanguageModel | None) -> dict[str, Any]:
    reading = read(text, seating)
    refusal = reading.doubt and explain(reading.doubt)
    try:
        result = _result(reading.effects, seating.names, game)
    except IllegalMoveError as error:
        result, refusal = _result((), seating.names, game), FOULS[error.foul]
    guesses = [] if result["reading"] else _guesses(text, seating, game, model if reading.doubt else None)
    # Just the words is the first thing on offer at a table, too.
    guesses = [(HouseRule(),), *guesses[: MAX_SUGGESTIONS - 1]] if guesses and reading.no_move else guesses
    suggestions = [_result(effects, seating.names, game) for effects in guesses]
    return {"text": text, **result, "refusal": refusal, "unread": reading.unread, "suggestions": suggestions}


def _guesses(text: str, seating: Seating, game: Anomie, model: LanguageModel | None) -> list[Effects]:
    bounds = bounds_of(game.state, 0)
    guesses = list(suggest(text, seating, bounds).best)
    added = model and asyncio.run(model.suggest(text, seating, bounds))
    return [*guesses[: MAX_SUGGESTIONS - 1], added] if added and added not in guesses else guesses


def _result(effects: Effects, names: Sequence[str], game: Anomie) -> dict[str, Any]:
    report = (game.rehearse(effects) if effects else game).report()
    return {
        "reading": " ".join(describe(effect, names, 0) for effect in effects) or None,
        "position": report["position"],
        "scores": report["scores"],
        "moves": len(effects),
        "effects": msgspec.to_builtins(effects),
    }


def _told(trial: dict[str, Any], names: Sequence[str], before: dict[str, Any]) -> Iterator[str]:
    yield f"> {trial['text']}"
    yield trial["reading"] or ("Not played as typed." if trial["suggestions"] else f"No move. {trial['refusal']}")
    for number, suggestion in enumerate(trial["suggestions"], 1):
        yield f"Suggestion {number}: {suggestion['reading']}"
    yield from (f"Not used: {words}" for words in trial["unread"])
    if trial["moves"] > 1:
        yield f"That is {trial['moves']} moves chained together."
    for (label, old), (_, new) in zip(_rows(before, names), _rows(trial, names), strict=True):
        if old != new:
            yield f"{label}: {old} → {new}"


def _rows(report: dict[str, Any], names: Sequence[str]) -> Iterator[tuple[str, str]]:
    position = report["position"]
    places = [("IN", position["in"]), ("OUT", position["out"]), ("Deck", position["deck"])]
    places += [(f"{name}'s hand", hand) for name, hand in zip(names, position["hands"], strict=True)]
    places += [(f"{name}'s objectives", held) for name, held in zip(names, position["objectives"], strict=True)]
    for label, cards in places:
        yield label, " ".join(cards) or "empty"
    for name, score in zip(names, report["scores"], strict=True):
        yield f"{name}'s score", str(score)
