"""All that one reader may know about a table. Every screen is made from a scene."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, TypeVar

from msgspec import Struct

from bot.domain.tables import Draft, Happening, Preferences, Standing, TableState, Words
from bot.engine.contract import Prompt
from bot.show.names import NAME_LENGTH, seat_names
from bot.show.screen import Tap
from bot.show.text import clean, escape, shorten

ViewT = TypeVar("ViewT")


class Awaited(Struct, frozen=True):
    """A prompt that a person owes an answer to."""

    prompt: Prompt
    deadline: int | None
    """Unix time, where clocks are on."""


@dataclass(frozen=True)
class Scene(Generic[ViewT]):
    state: TableState
    view: ViewT
    log: Sequence[Happening] = ()
    words: Mapping[int, Words] = field(default_factory=dict)
    prompts: Sequence[Prompt] = ()
    awaited: Sequence[Awaited] = ()
    resumes: int | None = None
    """When a pause ends, as Unix time."""
    moderator_role: int | None = None

    seat: int | None = None
    """Whose private screen this is. None in the channel."""
    draft: Draft | None = None
    preferences: Preferences = field(default_factory=Preferences)
    link: str | None = None
    """The way back to the channel, from a DM."""

    quoted: dict[int, str] = field(default_factory=dict)
    """Filled in by `quote`, so that a message can be found again when its words are struck."""

    @cached_property
    def plain_names(self) -> tuple[str, ...]:
        """For buttons, menus and pictures, which have no markdown."""
        return seat_names(self.state)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(map(escape, self.plain_names))

    @property
    def prompt(self) -> Prompt | None:
        """What the reader is being asked."""
        return next((p for p in self.prompts if p.seat == self.seat and self.seat is not None), None)

    def tap(self, verb: str, arg: str = "") -> Tap:
        """A tap that is good only for the reader's current prompt."""
        return Tap(verb, self.state.id, self.prompt.id if self.prompt else None, arg)

    def lasting_tap(self, verb: str, arg: str = "") -> Tap:
        return Tap(verb, self.state.id, None, arg)

    def events(self) -> Iterator[Any]:
        return (event for happening in self.log if isinstance(happening, tuple) for event in happening)

    def name_of(self, user: int | None) -> str:
        """A user's name, whether or not they still have a seat."""
        for name, seat in zip(self.names, self.state.seats, strict=True):
            if seat.user == user:
                return name
        return escape(shorten(clean(self.state.names.get(user or 0, "")), NAME_LENGTH)) or "A former player"

    def quote(self, move: int, length: int) -> str | None:
        """The words typed with a move, as far as they may be shown. None if there were none."""
        words = self.words.get(move)
        if words is None:
            return None
        self.quoted[move] = words.standing
        if words.standing is Standing.SHOWN:
            return f"“{escape(shorten(words.text, length))}”{self._credit(words.author)}"
        return "*(Words held for a moderator.)*" if words.standing is Standing.HELD else "*(Words removed.)*"

    def _credit(self, author: int) -> str:
        """A move goes by its seat's name, which must not put words into a newcomer's mouth."""
        replaced = author in self.state.sat and all(seat.user != author for seat in self.state.seats)
        return f" (typed by {self.name_of(author)})" if replaced else ""
