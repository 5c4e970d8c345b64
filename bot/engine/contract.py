"""The one contract that every game meets."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar

from msgspec import Struct

from bot.engine.dice import Dice, Seed
from bot.engine.errors import Foul, IllegalMoveError, MalformedError
from bot.engine.options import Option, Options, check_options, with_defaults


class Move(Protocol):
    """Something a seat does, or with no seat a moderator. `str(move)` is its notation."""

    @property
    def seat(self) -> int | None: ...


class Wait(Enum):
    """The kind of answer that a prompt wants. The host picks a clock by it."""

    TURN = auto()
    DRAFT = auto()
    RACE = auto()
    BALLOT = auto()
    REVIEW = auto()


class Prompt(Struct, frozen=True, gc=False):
    """An answer that the game is waiting for. Prompts are public."""

    seat: int | None
    id: int
    """Changes whenever this seat is asked something new, and only then."""
    wait: Wait
    span: int
    """A seat's prompts of one kind and span share one deadline."""
    seconds: int | None = None
    """Set where the rules themselves fix the time allowed."""
    quotes: tuple[int, ...] = ()
    """The moves whose typed words it is about."""


class Company(Struct, frozen=True):
    """Which seats people are playing, and which of them hosts the table."""

    people: frozenset[int] = frozenset()
    host: int | None = None
    late: frozenset[int] = frozenset()
    """Seats whose people are still at the table, but ran out of time for this move."""


class Outcome(Struct, frozen=True):
    winners: tuple[int, ...]
    scores: tuple[int, ...]
    gifted: bool = False
    """Whether points or the win were handed out rather than played for."""


MoveT = TypeVar("MoveT", bound=Move)
ViewT = TypeVar("ViewT")
EventT = TypeVar("EventT")


class Game(ABC, Generic[MoveT, ViewT, EventT]):
    """A game in progress, wholly determined by its options, seed and moves.

    Secrets leave only through `view`, `legal_moves` and `timeout_move`, each for one seat. Events are public.
    """

    name: ClassVar[str]
    seat_counts: ClassVar[range]
    declared_options: ClassVar[tuple[Option, ...]]
    rules_version: ClassVar[int] = 1
    """The newest. `version` is the one that this game is played under."""

    def __init__(
        self,
        seats: int,
        options: Mapping[str, object] | None = None,
        seed: Seed = 0,
        position: object = None,
        rules: int = 1,
    ) -> None:
        counts = self.seat_counts
        if seats not in counts:
            needed = f"{counts[0]} to {counts[-1]}" if len(counts) > 1 else f"exactly {counts[0]}"
            raise MalformedError(f"{self.name.title()} needs {needed} players, not {seats}.")
        if not 1 <= rules <= self.rules_version:
            raise MalformedError(f"Rules version {rules} is unknown here; the newest is {self.rules_version}.")
        self.version = rules
        self.seats = seats
        self.options = check_options(self.declared_options, options or {})
        self.seed = seed
        self.moves_made = 0
        self._deal(position)

    def play(self, move: MoveT) -> list[EventT]:
        """Make a move and return what everyone saw. An illegal one raises and changes nothing."""
        if self.over:
            raise IllegalMoveError(Foul.GAME_OVER)
        if move.seat is not None and not 0 <= move.seat < self.seats:
            raise IllegalMoveError(Foul.NO_SUCH_SEAT)
        events = self._play(move)
        self.moves_made += 1
        return events

    def variant(self) -> Options:
        """The options that make a difference, so that games with the same rules are counted together."""
        needed = self.options
        for name in reversed(self.options):
            fewer = {other: value for other, value in needed.items() if other != name}
            needed = fewer if self._rules_under(fewer) == self._rules_under(needed) else needed
        return needed

    def _rules_under(self, options: Options) -> object:
        """What these options come to. A game in which one sets another's default overrides this."""
        return with_defaults(self.declared_options, options)

    def prompt_for(self, seat: int | None) -> Prompt | None:
        return next((prompt for prompt in self.prompts() if prompt.seat == seat), None)

    def timeout_move(self, seat: int | None) -> MoveT:
        """What happens when an awaited seat never answers."""
        return self.legal_moves(seat)[0]

    def on_seating(self, company: Company) -> Sequence[MoveT]:
        """The moves that a change of players or of host calls for, such as giving a newcomer a vote."""
        return ()

    def closing_moves(self) -> Sequence[MoveT]:
        """The moves that end the game at once, if everyone can see that its result is certain. Otherwise none."""
        return ()

    def dice(self) -> Dice:
        """The chance for the move being made. It follows from the seed and the move's number, so it is not saved."""
        return Dice(self.seed, self.moves_made)

    @property
    @abstractmethod
    def over(self) -> bool: ...

    @abstractmethod
    def prompts(self) -> Sequence[Prompt]:
        """Who is awaited; empty once the game is over."""

    @abstractmethod
    def legal_moves(self, seat: int | None) -> Sequence[MoveT]:
        """The answers to this seat's prompt, the most passive first. Talk and free text are not listed."""

    @abstractmethod
    def view(self, seat: int | None = None) -> ViewT:
        """What a seat may know, or with no seat what everyone may."""

    @abstractmethod
    def outcome(self) -> Outcome | None:
        """None until the game is over."""

    @abstractmethod
    def report(self) -> dict[str, Any]:
        """The standing as JSON data. It holds secrets."""

    @abstractmethod
    def copy(self) -> Self:
        """A game that can be played on without touching this one."""

    @classmethod
    @abstractmethod
    def parse_move(cls, text: str) -> MoveT:
        """The inverse of `str(move)`."""

    @abstractmethod
    def _deal(self, position: object) -> None:
        """Set up from the seed, or from a record's position if there is one."""

    @abstractmethod
    def _play(self, move: MoveT) -> list[EventT]:
        """Check the move completely, then make it."""


AnyGame = Game[Any, Any, Any]
