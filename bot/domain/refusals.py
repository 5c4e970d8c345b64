"""Why a table turned someone down. `bot.show.refusals` has the sentence for each."""

from enum import Enum, auto

from bot.domain.tables import TableState


class Why(Enum):
    NO_TABLE = auto()
    UNREADABLE = auto()
    CHANNEL_BUSY = auto()
    LOBBY_OPEN = auto()
    SERVER_FULL = auto()
    TOO_MANY_TABLES = auto()
    TOO_FAST = auto()
    NO_THREADS = auto()
    SHUTTING_DOWN = auto()
    FINISHED = auto()
    NOT_STARTED = auto()
    STARTED = auto()
    FULL = auto()
    ALREADY_SEATED = auto()
    NOT_SEATED = auto()
    THEY_ARE_NOT_SEATED = auto()
    SEAT_TAKEN = auto()
    NOT_INVITED = auto()
    BARRED = auto()
    HOST_ONLY = auto()
    MODERATOR_ONLY = auto()
    MANAGER_ONLY = auto()
    OWN_MOVE = auto()
    PLAYING_MODERATOR = auto()
    NOT_AWAITED = auto()
    STALE = auto()
    TOO_LATE = auto()
    NOT_A_MEMBER = auto()
    THEY_ARE_BARRED = auto()
    PAUSED = auto()
    NOT_PAUSED = auto()
    NO_PAUSES_LEFT = auto()
    ALREADY_VOTED = auto()
    TOO_FEW_TO_VOTE = auto()
    CANNOT_WRITE = auto()
    UNVERIFIED = auto()
    NO_WORDS = auto()
    UNCHANGED = auto()
    DRAFT_CHANGED = auto()
    NO_VARIANT = auto()
    VARIANT_NAME_TAKEN = auto()
    TOO_MANY_VARIANTS = auto()
    NOT_OVER = auto()
    OUT_OF_SIGHT = auto()
    DID_NOT_PLAY = auto()
    ELSEWHERE = auto()
    IN_THREADS = auto()
    DAY_NOT_OVER = auto()
    OPENING = auto()
    ALREADY_QUEUED = auto()
    TOO_FAR_AHEAD = auto()
    NO_LOBBY_ROLE = auto()
    PINGED_RECENTLY = auto()
    NO_PAUSES_LEFT_TO_STAY = auto()
    RULE_CLASH = auto()
    RULE_REPEATED = auto()
    FIXED_OPTIONS = auto()
    TEAMS_PLAYING = auto()
    NO_TIME_SET = auto()
    NOT_A_TIME = auto()
    NIGHT_EXISTS = auto()
    NIGHT_OVER = auto()
    TOO_MANY_REMINDED = auto()


class RefusedError(Exception):
    """Nothing has changed."""

    def __init__(self, why: Why, table: TableState | None = None, rule: str | None = None) -> None:
        super().__init__(why.name)
        self.why = why
        self.table = table
        """The table that it is about, or that is in the way."""
        self.rule = rule
        """The house rule that it is about, as a move."""
