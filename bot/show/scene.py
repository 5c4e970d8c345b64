"""All that one reader may know about a table. Every screen is made from a scene."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Generic, TypeVar

from msgspec import Struct

from bot.domain.settings import Preferences
from bot.domain.tables import Clearance, Draft, Happening, Notice, TableState, Words
from bot.engine.contract import Prompt
from bot.show.language import _
from bot.show.names import Occupant, seat_names, visible_name
from bot.show.tap import Tap
from bot.show.text import clean, escape, isolate, shorten, small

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
    variant_name: str = ""

    seat: int | None = None
    """Whose private screen this is. None in the channel."""
    draft: Draft | None = None
    preferences: Preferences = field(default_factory=Preferences)
    link: str | None = None
    """The way back to the channel, from a DM."""

    quoted: dict[int, str] = field(default_factory=dict)
    """Filled in by `quote`, so that a message can be found again when its words are struck."""

    dms: bool = True
    """Whether this bot sends DMs at all."""
    occupants: tuple[Occupant, ...] | None = None
    """Whose names the seats go by, in a scene that `at` has made. Otherwise, those who have them now."""

    @cached_property
    def plain_names(self) -> tuple[str, ...]:
        """For buttons, menus and pictures, which have no markdown."""
        return tuple(map(isolate, seat_names(self.state, self.occupants)))

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(map(escape, self.plain_names))

    def at(self, move: int) -> "Scene[ViewT]":
        """This scene with the seats named for whoever played them at that move, computers standing in marked."""
        sittings = (self.state.sitting(seat, move) for seat in range(len(self.state.seats)))
        occupants = tuple((each.user, each.computer and each.user is not None) for each in sittings)
        if occupants not in self._earlier:
            self._earlier[occupants] = replace(self, occupants=occupants)
        return self._earlier[occupants]

    @cached_property
    def _earlier(self) -> "dict[tuple[Occupant, ...], Scene[ViewT]]":
        return {self.occupants or tuple((seat.user, False) for seat in self.state.seats): self}

    def name_at(self, seat: int, move: int) -> str:
        return self.at(move).names[seat]

    @cached_property
    def plain_credits(self) -> tuple[str, ...]:
        """For each seat's result, everyone who played it: "Jo", or "Jo, then Sam"."""
        return tuple(self._credit(seat) for seat in range(len(self.state.seats)))

    @cached_property
    def credits(self) -> tuple[str, ...]:
        return tuple(map(escape, self.plain_credits))

    def _credit(self, seat: int) -> str:
        played = [each for each in self.state.sittings if each.seat == seat and each.moves]
        own = [each for each in played if each.user is None or not each.computer]
        names = list(dict.fromkeys(self.at(each.since).plain_names[seat] for each in own or played[:1]))
        if own and played[-1] is not own[-1] and not self.state.seats[seat].attended:
            names.append(_("a computer"))
        *earlier, last = names or [self.plain_names[seat]]
        return _("{earlier}, then {last}").format(earlier=", ".join(earlier[-2:]), last=last) if earlier else last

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

    def moves(self) -> Iterator[tuple[int, tuple[Any, ...]]]:
        """Each move's number and events."""
        return enumerate(happening for happening in self.log if isinstance(happening, tuple))

    def runs(self, first: int, end: int) -> Iterator[tuple["Scene[ViewT]", Notice | list[Any]]]:
        """These lines of the log, as notices and runs of events, each with the scene that names its players."""
        move = sum(isinstance(happening, tuple) for happening in self.log[:first])
        changes = {each.since for each in self.state.sittings}
        then, events = self, list[Any]()
        for happening in self.log[first:end]:
            if events and (isinstance(happening, Notice) or move in changes):
                yield then, events
                events = []
            if isinstance(happening, Notice):
                yield self, happening
                continue
            then = then if events else self.at(move)
            events += happening
            move += 1
        if events:
            yield then, events

    def remark(self, seat: int, line: str) -> list[str]:
        """A line in a computer player's own voice. A seat that is a person's says nothing, whoever is playing it."""
        user = self.occupants[seat][0] if self.occupants else self.state.seats[seat].user
        return [small(_("🤖 {name}: “{line}”").format(name=self.names[seat], line=line))] if user is None else []

    def name_of(self, user: int | None) -> str:
        """A user's name, whether or not they still have a seat."""
        now = self if self.occupants is None else replace(self, occupants=None)
        for name, seat in zip(now.names, self.state.seats, strict=True):
            if seat.user == user:
                return name
        name = clean(self.state.names.get(user or 0, ""))
        return escape(visible_name(name, self.state.sat.get(user or 0, 0))) if name else _("A former player")

    def quote(self, move: int, length: int) -> str | None:
        """The words typed with a move, as far as they may be shown. None if there were none."""
        words = self.words.get(move)
        if words is None:
            return None
        self.quoted[move] = words.clearance
        if words.clearance is not Clearance.SHOWN:
            missing = _("Words held for a moderator.") if words.clearance is Clearance.HELD else _("Words removed.")
            return f"*({missing})*"
        quoted = _("“{words}”").format(words=escape(shorten(words.text, length)))
        named = [each[0] for each in self.occupants] if self.occupants else [seat.user for seat in self.state.seats]
        if words.author in self.state.sat and words.author not in named:
            # The move goes by its seat's name, which here is a newcomer's.
            return _("{words} (typed by {name})").format(words=quoted, name=self.name_of(words.author))
        return quoted
