"""A game as JSON: its options, seed and moves."""

import json
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from bot.engine.contract import AnyGame
from bot.engine.errors import MalformedError, RulesError, excerpt, one_line
from bot.games import game_named

FORMAT = 1
MAX_BYTES = 2_000_000
MAX_MOVES = 20_000


class SeatChange(Struct, frozen=True):
    """From this index in `moves` on, the seat is played by `name`, or by a computer standing in for them."""

    move: int
    seat: int
    name: str
    computer: bool = False


class Record(Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    game: str
    rules: int = 1
    players: list[str]
    options: dict[str, Any] = {}
    seed: int | str = 0
    position: dict[str, Any] | None = None
    moves: Annotated[list[str], Meta(max_length=MAX_MOVES)] = []
    words: dict[int, str] = {}
    """What a player typed with a move, by the move's index in `moves`."""
    seat_changes: list[SeatChange] = []
    """`players` are those who were dealt in. These never affect play."""

    def start(self) -> AnyGame:
        return game_named(self.game)(len(self.players), self.options, self.seed, self.position, self.rules)

    def play_out(self, game: AnyGame) -> Iterator[list[Any]]:
        """Make the moves one by one in a game from `start`, yielding the events of each."""
        for number, text in enumerate(self.moves, 1):
            try:
                events = game.play(game.parse_move(text))
            except RulesError as error:
                error.where = f"Move {number} ({excerpt(text)}): "
                raise
            yield events

    def replay(self) -> AnyGame:
        game = self.start()
        for _ in self.play_out(game):
            pass
        return game

    def to_json(self) -> bytes:
        return msgspec.json.format(msgspec.json.encode(self), indent=1)


def parse_record(data: bytes) -> Record:
    if len(data) > MAX_BYTES:
        raise MalformedError(f"A record may be {MAX_BYTES:,} bytes at most.")
    try:
        raw = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise MalformedError(f"This is not valid JSON: {error}.") from None
    if isinstance(raw, dict) and raw.get("format", FORMAT) != FORMAT:
        raise MalformedError(f"Record format {excerpt(raw['format'])} is unknown here; it must be {FORMAT}.")
    try:
        record = msgspec.convert(raw, Record, str_keys=True)
        # JSON can spell half a character, which nothing can then print or hash.
        msgspec.json.encode(record)
    except (msgspec.ValidationError, UnicodeError, RecursionError) as error:
        raise MalformedError(f"This is not a game record: {one_line(error)}.") from None
    for change in record.seat_changes:
        if change.seat not in range(len(record.players)) or change.move < 0:
            raise MalformedError(f"A seat change names seat {change.seat} at move {change.move}, which cannot be.")
    # A misspelt field would otherwise be a silently different game.
    for field in raw.keys() - set(Record.__struct_fields__):
        if near := get_close_matches(field.lower(), Record.__struct_fields__, n=1, cutoff=0.8):
            raise MalformedError(f"A record has no field {excerpt(field)}; did you mean {near[0]!r}?")
    return record
