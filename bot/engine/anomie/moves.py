"""Anomie's moves and their notation."""

import re
from collections.abc import Callable
from enum import StrEnum
from typing import Any, ClassVar, cast, get_args

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from bot.engine.anomie.joker.effects import Effects, Pile
from bot.engine.cards import JACK, JOKER, Card, parse_card
from bot.engine.errors import MalformedError, one_line


class Run(Struct, frozen=True):
    """Adjacent cards of a pile, starting `depth` cards down from its top."""

    depth: int
    length: int


class Power(Struct, frozen=True):
    """How a card's power is used. A Jack from the top of the pile, or a Joker, needs no details."""

    target: int | None = None
    onto: Pile | None = None
    run: Run | None = None


class Play(Struct, frozen=True, gc=False):
    seat: int
    card: Card
    pile: Pile
    power: Power | None = None

    def __str__(self) -> str:
        words = [f"{self.seat} play {self.card} {self.pile}"]
        if power := self.power:
            bare = "take" if self.card.rank == JACK else "free"
            words.append(bare if power.target is None else f"target {power.target}")
            words += [power.onto] if power.onto else []
            words += [f"run {power.run.depth} {power.run.length}"] if power.run else []
        return " ".join(words)


class _Written(Struct, frozen=True):
    """A move whose `notation` both writes it and reads it back. Plays, which are most moves, have their own."""

    notation: ClassVar[str]

    def __str__(self) -> str:
        fields = asdict(self)
        if "effects" in fields:
            fields["effects"] = msgspec.json.encode(fields["effects"]).decode()
        return self.notation.format_map(fields)


class Discard(_Written, frozen=True):
    """A King's victim picks the pile for their objectives."""

    seat: int
    pile: Pile
    notation = "{seat} discard {pile}"


class Panel(Struct, frozen=True):
    """Who judges a Joker, and whether its words first wait for a moderator."""

    voters: tuple[int, ...] = ()
    held: bool = False
    computers: tuple[int, ...] = ()
    """Seats whose ballots the rules cast, as the vote opens."""

    def __str__(self) -> str:
        groups = {"voters": self.voters, "computers": self.computers}
        named = [f" {word} {','.join(map(str, seats))}" for word, seats in groups.items() if seats]
        return "".join(named) + " held" * self.held


class Propose(_Written, frozen=True):
    seat: int
    effects: Effects
    panel: Panel = Panel()
    notation = "{seat} propose{panel} {effects}"


class Go(_Written, frozen=True):
    """Start a spree."""

    seat: int
    panel: Panel = Panel()
    notation = "{seat} go{panel}"


class Add(_Written, frozen=True):
    """Add to a spree."""

    seat: int
    effects: Effects
    notation = "{seat} add {effects}"


class Undo(_Written, frozen=True):
    """Take back the last addition to a spree."""

    seat: int
    notation = "{seat} undo"


class Stop(_Written, frozen=True):
    """End a spree and put it to the table."""

    seat: int
    notation = "{seat} stop"


class GiveUp(_Written, frozen=True):
    seat: int
    notation = "{seat} give up"


class Ballot(StrEnum):
    ABSTAIN = "abstain"
    ALLOW = "allow"
    OBJECT = "object"


class Vote(_Written, frozen=True):
    seat: int
    ballot: Ballot
    notation = "{seat} vote {ballot}"


class Pick(_Written, frozen=True):
    """Choose a card that an allowed Joker moves."""

    seat: int
    card: Card
    notation = "{seat} pick {card}"


class Choose(_Written, frozen=True):
    """Choose the player that a rule or a Joker leaves open."""

    seat: int
    target: int
    notation = "{seat} choose {target}"


class Verdict(StrEnum):
    OPEN = "open"
    """Let the vote on a held proposal begin."""
    ALLOW = "allow"
    REFUSE = "refuse"


class Ruling(_Written, frozen=True):
    verdict: Verdict
    seat: None = None
    notation = "moderator {verdict}"


class Correct(_Written, frozen=True):
    """A moderator replaces the effects, which restarts the vote."""

    effects: Effects
    seat: None = None
    notation = "moderator correct {effects}"


class Summon(_Written, frozen=True):
    """Give a vote to someone who has sat down, or become the judge, since the voters were named."""

    voter: int
    seat: None = None
    notation = "moderator summon {voter}"


class Claim(_Written, frozen=True):
    """Put it to the table that `subject` has earned a dare's stake. Any seat may, while a card is awaited."""

    seat: int
    dare: int
    subject: int
    panel: Panel = Panel()
    notation = "{seat} claim {dare} for {subject}{panel}"


class House(_Written, frozen=True):
    """A house rule, made before the first card is laid."""

    effects: Effects
    seat: None = None
    notation = "house {effects}"


Drafting = Propose | Go | Add | Undo | Stop | GiveUp
JokerMove = Drafting | Claim | Vote | Pick | Choose | Ruling | Correct | Summon
Move = Play | Discard | House | JokerMove


def parse_move(text: str) -> Move:
    head, bracket, effects = text.partition("[")
    text = " ".join(head.lower().split() + [bracket + effects] * len(bracket))
    if found := _PLAY.fullmatch(text):
        return _parse_play(found)
    for kind, pattern in _PATTERNS.items():
        if found := pattern.fullmatch(text):
            return cast(Move, kind(**{name: _FIELDS[name][1](value) for name, value in found.groupdict().items()}))
    raise MalformedError("That is not an Anomie move; one looks like '0 play 7H in' or '0 play QH out target 2'.")


def _parse_play(found: re.Match[str]) -> Play:
    card = parse_card(found["card"])
    if (found["bare"], card.rank) in (("free", JACK), ("take", JOKER.rank)):
        raise MalformedError("Only a Jack's power is written 'take', and a Joker's is written 'free'.")
    power = Power(
        int(found["target"]) if found["target"] else None,
        Pile(found["onto"]) if found["onto"] else None,
        Run(int(found["depth"]), int(found["length"])) if found["depth"] else None,
    )
    return Play(int(found["seat"]), card, Pile(found["pile"]), power if found["power"] else None)


def _parse_panel(text: str) -> Panel:
    voters, computers = (tuple(map(int, re.findall(_SEAT, part))) for part in text.partition("computers")[::2])
    return Panel(voters, text.endswith("held"), computers)


def _parse_effects(text: str) -> Effects:
    try:
        return msgspec.json.decode(text, type=Effects)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise MalformedError(f"The Joker's effects are malformed: {one_line(error)}.") from None


_SEAT = r"\d\d?"
_SEATS = rf"{_SEAT}(?:,{_SEAT})*"
_PLAY = re.compile(
    rf"(?P<seat>{_SEAT}) play (?P<card>\S+) (?P<pile>in|out)"
    rf"(?P<power> (?:(?P<bare>take|free)|target (?P<target>{_SEAT})(?: (?P<onto>in|out))?)"
    r"(?: run (?P<depth>\d{1,3}) (?P<length>\d{1,3}))?)?"
)
_FIELDS: dict[str, tuple[str, Callable[[str], Any]]] = {
    **dict.fromkeys(("seat", "target", "voter", "subject"), (_SEAT, int)),
    **{kind.__name__.lower(): ("|".join(kind), kind) for kind in (Pile, Ballot, Verdict)},
    "dare": (r"\d{1,3}", int),
    "card": (r"\S+", parse_card),
    "panel": (rf"(?: voters {_SEATS})?(?: computers {_SEATS})?(?: held)?", _parse_panel),
    "effects": (r"\[.*", _parse_effects),
}
"""For each field of a notation, its pattern and how to read it."""
_GROUPS = {name: f"(?P<{name}>{pattern})" for name, (pattern, _) in _FIELDS.items()}
_PATTERNS = {kind: re.compile(kind.notation.format(**_GROUPS), re.S) for kind in get_args(Move) if kind is not Play}
