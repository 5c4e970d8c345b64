"""Finished games, and the running totals behind /stats."""

from collections.abc import Iterator
from enum import StrEnum

from msgspec import Struct

from bot.model import TableState
from bot.store.database import Statement
from bot.store.documents import to_json

WHOLE_SERVER = 0


class Kind(StrEnum):
    """Games are counted apart where their results do not compare."""

    PEOPLE = "people"
    COMPUTERS = "computers"
    GIFTED = "gifted"
    """A Joker handed out points or ended the game."""


class Result(Struct, frozen=True):
    game: str
    variant: str
    """The options that are not at their defaults, as "name=value name=value"."""
    kind: Kind
    players: tuple[str, ...]
    """By seat, at the end: "person", or a computer's level."""
    winners: tuple[int, ...]
    scores: tuple[int, ...]
    moves: int


def recording(state: TableState, result: Result, finished: float) -> Iterator[Statement]:
    """What to commit along with a game's last move."""
    yield (
        "INSERT INTO results (table_id, guild_id, finished, result) VALUES (?, ?, ?, ?)",
        (state.id, state.guild, int(finished), to_json(result)),
    )
    people = {seat.user: n for n, seat in enumerate(state.seats) if not seat.vacant}
    shares = [(user, n in result.winners, float(result.scores[n])) for user, n in people.items()]
    mean = sum(result.scores) / len(result.scores)
    for user, won, points in (*shares, (WHOLE_SERVER, any(won for _, won, _ in shares), mean)):
        yield (
            "INSERT INTO tallies VALUES (?, ?, ?, ?, ?, 1, ?, ?) "
            "ON CONFLICT (guild_id, user_id, game, variant, kind) DO UPDATE "
            "SET games = games + 1, wins = wins + excluded.wins, points = points + excluded.points",
            (state.guild, user, result.game, result.variant, result.kind, won, points),
        )
