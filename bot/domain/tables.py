"""The plain data about a table that the store keeps, the host changes and `show` describes.

These are stored as JSON: a new field needs a default, and renaming one needs a migration.
"""

from enum import StrEnum
from typing import Any

from msgspec import Struct

from bot.engine.options import Options


class Status(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    OVER = "over"
    CLOSED = "closed"
    """Ended without a result."""


class Tempo(StrEnum):
    LIVE = "live"
    RELAXED = "relaxed"
    ASYNC = "async"


class Presence(StrEnum):
    HERE = "here"
    AWAY = "away"
    """Missed too many moves. The seat is kept for them."""
    LEFT = "left"
    """They may come back, unless a newcomer takes the seat first."""


class Person(Struct, frozen=True):
    """Whoever is acting, as Discord describes them just now."""

    id: int
    name: str | None = None
    """None in a DM, which does not tell us what the server calls them."""
    moderator: bool = False


class Seat(Struct):
    user: int | None
    level: str
    """Which computer player moves here when no person does."""
    presence: Presence = Presence.HERE
    misses: int = 0
    covered: int | None = None
    """The span of a missed prompt, which a computer is answering."""
    badge: int | None = None
    """Which of the computers' names this one goes by, wherever it is seated. By default, its seat's."""

    @property
    def attended(self) -> bool:
        return self.user is not None and self.presence is Presence.HERE

    @property
    def vacant(self) -> bool:
        return self.user is None or self.presence is Presence.LEFT


class Clock(Struct):
    """Times are in uptime (see `bot.host.uptime`), here and in `TableState`."""

    span: int
    due: float
    remind: float | None


class Pause(Struct, frozen=True):
    since: float
    until: float


class Draft(Struct, frozen=True):
    """A move that a player is still putting together. The host keeps it without looking inside."""

    prompt: int
    body: str
    words: str = ""


class Setup(Struct, frozen=True):
    """What the host of a table chooses."""

    options: Options = {}
    tempo: Tempo = Tempo.LIVE
    level: str = "casual"
    invite_only: bool = False


class TableState(Struct, kw_only=True):
    id: int
    guild: int
    channel: int
    game: str
    rules: int
    setup: Setup
    host: int
    seats: list[Seat]
    names: dict[int, str]
    """Everyone who has sat here, by user id. Their names are here and in `former_names`, and nowhere else."""
    former_names: dict[int, list[str]] = {}
    """What they were called earlier in the game, so that an export can take those out of typed words too."""
    status: Status = Status.LOBBY
    revision: int = 0
    sat: dict[int, int] = {}
    """The seat whose cards each person has seen. They can never take another."""
    invited: set[int] = set()
    barred: set[int] = set()
    forgotten: set[int] = set()
    """People whose ids are to be erased when the table is over."""
    ousting: dict[int, set[int]] = {}
    """Who has voted to remove whom."""
    clocks: dict[str, Clock] = {}
    drafts: dict[int, Draft] = {}
    """By user id."""
    pause: Pause | None = None
    pauses_taken: int = 0
    saved: float = 0
    touched: float = 0
    """When a person last acted."""
    host_seen: float = 0
    rematch_of: int | None = None

    @property
    def live(self) -> bool:
        return self.status in (Status.LOBBY, Status.PLAYING)

    @property
    def people(self) -> list[int]:
        """The users who are playing their own seats."""
        return [seat.user for seat in self.seats if seat.attended and seat.user is not None]

    @property
    def mentioned(self) -> set[int]:
        """Everyone whose user id is anywhere in this table's data."""
        users = {self.host, *self.names, *self.sat, *self.invited, *self.barred, *self.drafts, *self.forgotten}
        return {user for user in users if user > 0}

    def seat_of(self, user: int) -> int | None:
        """The seat whose cards this user may see."""
        return next((n for n, seat in enumerate(self.seats) if seat.user == user and not seat.vacant), None)


class News(StrEnum):
    STARTED = "started"
    REMINDED = "reminded"
    MISSED = "missed"
    TIMED_OUT = "timed_out"
    AWAY = "away"
    LEFT = "left"
    RETURNED = "returned"
    TOOK_OVER = "took_over"
    OUSTING = "ousting"
    REMOVED = "removed"
    NEW_HOST = "new_host"
    PAUSED = "paused"
    RESUMED = "resumed"
    NO_DMS = "no_dms"
    ENDED = "ended"
    IDLE = "idle"
    DESERTED = "deserted"
    UNREACHABLE = "unreachable"


class Notice(Struct, frozen=True, omit_defaults=True):
    """Something that happened at the table rather than in the game."""

    news: News
    user: int | None = None


Happening = Notice | tuple[Any, ...]
"""One line of a table's log, as everyone saw it: a notice, or one move's events."""


class Standing(StrEnum):
    SHOWN = "shown"
    HELD = "held"
    STRUCK = "struck"


class Words(Struct, frozen=True):
    """What someone typed with a move. It is kept outside the log so that it can be erased."""

    author: int
    text: str
    standing: Standing = Standing.SHOWN


class ServerSettings(Struct, frozen=True):
    moderator_role: int | None = None
    hold_words: bool = False
    channels: frozenset[int] = frozenset()
    """Where tables may be opened, with their threads. Empty is anywhere."""
    defaults: dict[str, Setup] = {}
    """By game."""


class Preferences(Struct, frozen=True):
    dms: bool = True
    pictures: bool = True
    hints: bool = True
