"""The plain data about finished games, which the store keeps and `show` describes."""

from enum import StrEnum
from typing import Literal

from msgspec import Struct


class Kind(StrEnum):
    """Games are counted apart where their results do not compare."""

    PEOPLE = "people"
    COMPUTERS = "computers"
    GIFTED = "gifted"
    """A Joker handed out points or ended the game, and no other person voted for it."""
    DAILY = "daily"


class Result(Struct, frozen=True):
    game: str
    variant: str
    """The options that are not at their defaults, as "name=value name=value". House rules appear as a digest."""
    kind: Kind
    players: tuple[str, ...]
    """By seat: "person" if one played it for half of the game or more, or else its computer's level."""
    winners: tuple[int, ...]
    scores: tuple[int, ...]
    moves: int
    house_rules: tuple[str, ...] = ()
    """As moves, in the game's notation."""
    daily: int | None = None
    """The day whose patient this was."""


class Share(Struct, frozen=True):
    """How a game counts for one person."""

    user: int
    won: bool
    score: float | None
    """None if they played too little of the game for their seat's score to be theirs."""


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
    """For a server, the sum of each game's mean score among its people."""
    unscored: int = 0
    """How many of the games added nothing to `points`."""
    house_rules: tuple[str, ...] = ()
    ratings: dict[int, int] = {}
    """How many were given, by stars."""


class Place(Struct, frozen=True):
    """A line of a leaderboard."""

    rank: int
    user: int
    name: str
    wins: int
    games: int


class Deal(Struct, frozen=True):
    """A server's daily patient."""

    day: int
    seed: str
    ends: int
    """Unix time."""


class DailyGame(Struct, frozen=True):
    day: int
    table: int
    finished: bool
    shared: bool
    until: int
    """The Unix time up to which it can be played."""


class DailyScore(Struct, frozen=True):
    won: bool
    closed: int
    user: int | None = None
    """None for the computers alone."""
    name: str | None = None
    """None for someone who is not to be listed."""

    @property
    def merit(self) -> tuple[bool, int]:
        return self.won, self.closed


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
    form: Literal["joker", "claim", "house"] = "joker"
    """A claim's `seat` and words are those of its dare. A house rule belongs to no seat."""
    claimant: int | None = None
    allowed_by: tuple[int, ...] = ()
    """The seats that voted for it."""
