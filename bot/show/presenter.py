"""What each game supplies in order to be shown."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from enum import Enum
from typing import Any, ClassVar, Generic

from msgspec import Struct

from bot.domain.results import FreeMoveSummary
from bot.engine.contract import Company, Move
from bot.engine.options import Option, Options
from bot.show.language import N_, _
from bot.show.scene import Scene, ViewT
from bot.show.screen import Block, Button


class OptionHelp(Struct, frozen=True):
    label: str
    line: str
    """At most 100 characters, to fit a menu and a slash command."""
    values: Mapping[str, str] = {}
    """Words for each value that is not a number, on or off."""


class Preset(Struct, frozen=True):
    """Options that one button in the lobby turns on and off."""

    label: str
    options: Options
    verb: str = "preset"
    """For a game whose cog chooses the options itself."""
    undo: str = ""
    """The label of the button that turns it off, if that has a name of its own."""


class Page(Struct, frozen=True):
    title: str
    text: str


class Beat(Struct, frozen=True, kw_only=True):
    """One move by the learner, in seat 0. In the coach's words, {1} is the name of seat 1, and so on."""

    say: str
    midway: str = ""
    """Said in place of `say` once the learner has started on the move."""
    wanted: tuple[str, ...]
    """Prefixes, in the game's notation, of the moves that complete it."""
    otherwise: str
    """Said when the learner tries something else, which is then not played."""
    replies: tuple[str, ...] = ()
    after: str = ""
    """Said beside the board. With nothing to say, the next beat follows at once."""


class Lesson(Struct, frozen=True, kw_only=True):
    """A guided game: where its cards start, what the coach says, and how the other seats answer."""

    position: dict[str, Any]
    options: Options = {}
    welcome: str
    beats: tuple[Beat, ...]
    talk: tuple[str, ...] = ()
    """Prefixes of the moves, such as signals, that are allowed during any beat."""
    alone: str
    """Said once the beats are over and any move goes."""
    open_ended: bool = False
    """Whether that part could go on for long, so that it needs a way to skip it."""
    farewell: str
    example: str = ""
    """Something to type, which stands for {example} in the coach's words."""


class Presenter(ABC, Generic[ViewT]):
    """A hand's buttons use two verbs: "look" moves to another step of the hand, and "do" makes moves."""

    name: ClassVar[str]
    title: ClassVar[str]
    blurb: ClassVar[str]
    opening: ClassVar[str]
    """The first thing that the table reads once the cards are dealt."""
    accent: ClassVar[int]
    score_unit: ClassVar[str] = N_("points")
    seat_counts: ClassVar[range]
    options: ClassVar[Sequence[Option]] = ()
    option_help: ClassVar[Mapping[str, OptionHelp]] = {}
    presets: ClassVar[Sequence[Preset]] = ()
    editor: ClassVar[str] = "variants"
    """The verb of the lobby's screen that lists the saved variants."""
    team_record: ClassVar[str | None] = None
    """For a game that is won together: a series so far, with {won} and {games}."""
    rules: ClassVar[Sequence[Page]]
    """The first page is the summary."""
    lesson: ClassVar[Lesson | None] = None
    fouls: ClassVar[Mapping[Enum, str]] = {}
    """The sentence for each foul that is particular to this game."""

    @abstractmethod
    def rounds(self, seats: int, options: Options) -> int:
        """About how many times the table waits for someone, to estimate a game's length."""

    def opening_under(self, options: Options) -> str:
        """For a game that has more to say under some options."""
        return _(self.opening)

    def clashes(self, options: Options) -> Iterable[str]:
        """A sentence for each contradiction among the chosen options, naming the values that would mend it."""
        return ()

    def amend(self, old: Options, new: Options) -> Options:
        """What a change of options comes to. If they cannot be played, a MalformedError tells the reader why."""
        return new

    def resolved(self, options: Options) -> Options:
        """The values in force, where one option sets others."""
        return options

    def terms(self, options: Options) -> list[str]:
        """The rules in force in the game's own words, to show in place of a list of its options."""
        return []

    def lobby_lines(self, scene: Scene[Any]) -> list[Block]:
        """What the lobby says of the game as it is set up. There is no view yet."""
        return []

    def option_buttons(self, scene: Scene[Any]) -> list[Button]:
        """For the lobby."""
        return []

    @abstractmethod
    def narrate(self, scene: Scene[ViewT], events: Sequence[Any]) -> list[str]:
        """The events of one move or several, as lines that stay in the channel."""

    def opens_post(self, scene: Scene[ViewT], events: Sequence[Any], earlier: Sequence[Any]) -> bool:
        """Whether a narrated move starts a new post, rather than join the `earlier` events in this one.

        Decide from the events: the scene's view is the present.
        """
        return True

    @abstractmethod
    def board(self, scene: Scene[ViewT]) -> list[Block]: ...

    def board_buttons(self, scene: Scene[ViewT]) -> list[Block]:
        """Whatever can be done straight from the board."""
        return []

    def details(self, scene: Scene[ViewT]) -> list[str]:
        """The whole table in words: behind Details, and wherever there is no picture."""
        return [block for block in self.board(scene) if isinstance(block, str)]

    def notification(self, scene: Scene[ViewT]) -> str:
        """Plain text to push to the awaited seat. It may go to the channel, so it holds no secret or typed words."""
        return _("Your turn in {game}.").format(game=_(self.title))

    def progress(self, view: ViewT) -> str:
        """One short public line on how this table stands or ended, to compare it with others of its group."""
        return ""

    def result(self, scene: Scene[ViewT]) -> str:
        """One line on how the game ended for the reader, to push to their phone."""
        return ""

    @abstractmethod
    def hand(self, scene: Scene[ViewT], step: str) -> list[Block]:
        """`step` is the `arg` of the last "look" during this prompt, or empty."""

    @abstractmethod
    def moves(self, view: ViewT, company: Company, arg: str) -> Sequence[Move]:
        """What a "do" with this `arg` means for the view's seat."""

    @abstractmethod
    def ending(self, scene: Scene[ViewT]) -> list[Block]: ...

    def laid_bare(self, names: Sequence[str], views: Sequence[ViewT], report: Mapping[str, Any]) -> list[Block]:
        """Every hidden card, from all the seats' views and the game's report. It is for replays alone."""
        return []

    def free_moves(self, view: ViewT, names: Sequence[str]) -> list[FreeMoveSummary]:
        """The moves that players made up, for a server's export."""
        return []

    def playtest_facts(self, view: ViewT) -> Mapping[str, Sequence[int | str | None]]:
        """By the name of a column in a server's export, each seat's value."""
        return {}

    def house_rules_in_words(self, rules: Sequence[str], words: Mapping[int, str]) -> list[str]:
        """What these seatless moves do. `words` is what may be shown of the text typed for each."""
        return []

    def rematch_label(self, view: ViewT) -> str:
        return _("Rematch")

    def next_challenge(self, view: ViewT, options: Options) -> tuple[str, Options] | None:
        """A button's label and options, to offer beside Rematch."""
        return None


AnyPresenter = Presenter[Any]
