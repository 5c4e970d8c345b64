"""The plain data about a table that the store keeps, the host changes and `show` describes.

These are stored as JSON: a new field needs a default, and renaming one needs a migration.
"""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from math import ceil
from typing import Any

from msgspec import Struct

from bot.engine.options import Options


class Status(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    OVER = "over"
    CLOSED = "closed"
    """Ended without a result."""
    SPLIT = "split"
    """A lobby whose people went to several tables. It shows how they stand."""


class Counts(StrEnum):
    """What goes on record if a game under way is ended."""

    NOTHING = "nothing"
    RESULT = "result"
    """It is certain already."""
    NOT_WON = "not won"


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


class Sitting(Struct, omit_defaults=True):
    """Who has a seat from one move on, until the seat's next sitting."""

    seat: int
    since: int
    """How many moves had been made."""
    user: int | None = None
    computer: bool = False
    """Whether a computer plays: its own seat, or for a user who has left, is away or ran out of time."""
    moves: int = 0
    """How many moves the seat made in this sitting."""


class Series(Struct, frozen=True):
    """The running score of a game and its rematches."""

    games: int = 0
    won: int = 0
    """The games that a person won."""
    wins: dict[int, int] = {}
    """By user id."""

    def without(self, user: int) -> "Series":
        return Series(self.games, self.won, {other: n for other, n in self.wins.items() if other != user})

    def extended(self, winners: Sequence[int]) -> "Series":
        """With one more game, which these users won."""
        return Series(self.games + 1, self.won + bool(winners), dict(Counter(self.wins) + Counter(winners)))


class Team(Struct, frozen=True):
    """One table of a split lobby. Its people go by their seats in that lobby."""

    table: int
    channel: int
    seats: tuple[int, ...]
    progress: str = ""
    onwards: str = ""
    """The label of the next challenge, if this team has earned one."""
    done: bool = False
    score: int | None = None
    """The best at that table, once its game is over."""
    winners: tuple[int, ...] = ()


class Weekly(Struct):
    """A game night. It is kept as a closed table in no channel, whose `lineup` is those who asked to be reminded."""

    channel: int
    first: float
    """The Unix time of the first one. The others are at the same local time."""
    lobby: int
    """The last that it opened."""
    week: int = 1
    """How many weeks after the first the next one is."""
    quiet: int = 0
    """How many weeks in a row nobody had come, before that last lobby."""


class Clock(Struct):
    """Times are in uptime (see `bot.host.uptime`), here and in `TableState`."""

    span: int
    due: float
    remind: float | None
    stopped: float | None = None
    """Since when it has stood still while others are awaited."""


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
    language: str = "en"
    house_rules: tuple[str, ...] = ()
    """Seatless moves in the game's notation, made at the deal. Their words are the table's first."""
    variant: int = 0
    """The id of the saved variant that was last used or made here."""


class Review(Struct, frozen=True):
    """What a search that sees every hand made of a finished game."""

    par: int
    """The score of the best line that it found."""
    proved: bool = False
    """Whether no line scores more."""
    turning_point: int | None = None
    """The turn, from 1, after which the game could no longer have been won."""
    moves_before: int = 0
    """How many moves had been made when that turn began."""
    swap: tuple[str, str] | None = None
    """A card played on that turn, and one from the same hand that would have kept a winning line."""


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
    sittings: list[Sitting] = []
    """Who played each seat and when, oldest first."""
    queue: list[int] = []
    """Who is waiting for a seat, next first."""
    absent: set[int] = set()
    """Those from the last game's queue who have not tapped Join since. They keep their place, but are not seated."""
    lineup: list[int] = []
    """At a rematch, everyone from the last game, in the order of their claim to a seat."""
    series: Series = Series()
    """It counts this game once that is over."""
    starts: float | None = None
    """The Unix time that a gathering lobby is waiting for."""
    pinged_role: int | None = None
    began: float | None = None
    """The Unix time of the deal."""
    odds: float | None = None
    """Roughly how often computers win under a lobby's options. It arrives a moment after they are chosen."""
    review: Review | None = None
    """It arrives a moment after the ending."""
    practice: int | None = None
    """The table whose deal this is another try at. It counts for nothing."""
    teams: list[Team] = []
    parent: int | None = None
    """The split lobby that this table is a team of."""
    weekly: Weekly | None = None
    night: int | None = None
    """The weekly game night that this lobby is for."""
    daily: int | None = None
    """For the daily deal, its day since 1970 in UTC. Such a table's channel is 0."""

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
        return {user for user in (*users, *self.queue, *self.lineup, *self.series.wins) if user > 0}

    @property
    def holders(self) -> list[int]:
        """The users who have a seat, present or away."""
        return [seat.user for seat in self.seats if seat.user is not None and not seat.vacant]

    @property
    def waiting(self) -> list[int]:
        """Those in the queue who are here to take a seat."""
        return [user for user in self.queue if user not in self.absent]

    def tables_needed(self, seats: int) -> int:
        """For everyone who is here to play at once. A deal that is tried again has only its own table."""
        return 1 if self.practice else ceil((len(self.people) + len(self.waiting)) / seats)

    def includes(self, user: int) -> bool:
        """Whether this user has a seat or is waiting for one."""
        return user in self.queue or self.seat_of(user) is not None

    def admits(self, user: int) -> bool:
        return not self.setup.invite_only or user in self.invited or user in self.sat

    def lost_seat(self, user: int) -> bool:
        """Whether this user left a game, and someone else has their seat now."""
        return user in self.sat and self.seats[self.sat[user]].user != user and not self.seats[self.sat[user]].vacant

    def sitting(self, seat: int, move: int) -> Sitting:
        """Who had a seat when that move was made."""
        user = self.seats[seat].user
        earlier = (each for each in reversed(self.sittings) if each.seat == seat and each.since <= move)
        return next(earlier, Sitting(seat, 0, user, computer=user is None))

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
    FAULTY = "faulty"
    GATHERED = "gathered"
    CALLED = "called"
    NEXT_UP = "next_up"
    MOVED = "moved"
    CALLED_OFF = "called_off"
    GAME_NIGHT = "game_night"
    LAST_NIGHT = "last_night"
    PRACTICE = "practice"
    SPLIT = "split"
    TEAMS_DONE = "teams_done"


CALLS = (News.GATHERED, News.CALLED, News.NEXT_UP, News.MOVED, News.CALLED_OFF, News.GAME_NIGHT, News.LAST_NIGHT)
"""What a lobby announces with a ping."""


class Notice(Struct, frozen=True, omit_defaults=True):
    """Something that happened at the table rather than in the game."""

    news: News
    user: int | None = None


Happening = Notice | tuple[Any, ...]
"""One line of a table's log, as everyone saw it: a notice, or one move's events."""


class Clearance(StrEnum):
    """Whether typed words may be shown."""

    SHOWN = "shown"
    HELD = "held"
    STRUCK = "struck"


class Words(Struct, frozen=True):
    """What someone typed with a move. It is kept outside the log so that it can be erased."""

    author: int
    text: str
    clearance: Clearance = Clearance.SHOWN


def detached_table(game: str, names: Sequence[str], setup: Setup) -> TableState:
    """Its users are numbered by seat, from 1, and are nobody in Discord."""
    users = dict(enumerate(names, 1))
    return TableState(
        id=0,
        guild=0,
        channel=0,
        game=game,
        rules=1,
        setup=setup,
        host=1,
        seats=[Seat(user, setup.level) for user in users],
        names=users,
        status=Status.PLAYING,
    )
