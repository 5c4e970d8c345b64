"""The plain data about finished games, which the store keeps and `show` describes."""

from enum import StrEnum

from msgspec import Struct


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


class Finished(Struct, frozen=True):
    id: int
    """Later games have higher ids."""
    table: int
    channel: int
    when: int
    """Unix time."""
    result: Result


class RunningTotal(Struct, frozen=True):
    """One player's or one server's running totals for a kind of game."""

    game: str
    variant: str
    kind: Kind
    games: int
    wins: int
    """For a server, the games that a person won."""
    points: float


class Rating(Struct, frozen=True):
    seat: int
    stars: int | None
    comment: str | None


class FreeMoveSummary(Struct, frozen=True):
    """A move that a player made up, such as a Joker's, and how the table took it."""

    seat: int
    said_at: tuple[int, ...]
    """The moves under which its words are kept."""
    effect: str
    stands: bool
    allowed: int
    objected: int
    by_moderator: bool
