"""Anomie's moves and their notation."""

import re
from enum import StrEnum

import msgspec
from msgspec import Struct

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


class Discard(Struct, frozen=True):
    """A King's victim picks the pile for their objectives."""

    seat: int
    pile: Pile

    def __str__(self) -> str:
        return f"{self.seat} discard {self.pile}"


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


class Propose(Struct, frozen=True):
    seat: int
    effects: Effects
    panel: Panel = Panel()

    def __str__(self) -> str:
        return f"{self.seat} propose{self.panel} {_json(self.effects)}"


class Go(Struct, frozen=True):
    """Start a spree."""

    seat: int
    panel: Panel = Panel()

    def __str__(self) -> str:
        return f"{self.seat} go{self.panel}"


class Add(Struct, frozen=True):
    """Add to a spree."""

    seat: int
    effects: Effects

    def __str__(self) -> str:
        return f"{self.seat} add {_json(self.effects)}"


class Undo(Struct, frozen=True):
    """Take back the last addition to a spree."""

    seat: int

    def __str__(self) -> str:
        return f"{self.seat} undo"


class Stop(Struct, frozen=True):
    """End a spree and put it to the table."""

    seat: int

    def __str__(self) -> str:
        return f"{self.seat} stop"


class GiveUp(Struct, frozen=True):
    seat: int

    def __str__(self) -> str:
        return f"{self.seat} give up"


class Ballot(StrEnum):
    ABSTAIN = "abstain"
    ALLOW = "allow"
    OBJECT = "object"


class Vote(Struct, frozen=True):
    seat: int
    ballot: Ballot

    def __str__(self) -> str:
        return f"{self.seat} vote {self.ballot}"


class Pick(Struct, frozen=True):
    """Choose a card that an allowed Joker moves."""

    seat: int
    card: Card

    def __str__(self) -> str:
        return f"{self.seat} pick {self.card}"


class Choose(Struct, frozen=True):
    """Choose the player that a rule or a Joker leaves open."""

    seat: int
    target: int

    def __str__(self) -> str:
        return f"{self.seat} choose {self.target}"


class Verdict(StrEnum):
    OPEN = "open"
    """Let the vote on a held proposal begin."""
    ALLOW = "allow"
    REFUSE = "refuse"


class Ruling(Struct, frozen=True):
    verdict: Verdict
    seat: None = None

    def __str__(self) -> str:
        return f"moderator {self.verdict}"


class Correct(Struct, frozen=True):
    """A moderator replaces the effects, which restarts the vote."""

    effects: Effects
    seat: None = None

    def __str__(self) -> str:
        return f"moderator correct {_json(self.effects)}"


class Summon(Struct, frozen=True):
    """Give a vote to someone who has sat down, or become the judge, since the voters were named."""

    voter: int
    seat: None = None

    def __str__(self) -> str:
        return f"moderator summon {self.voter}"


class Claim(Struct, frozen=True):
    """Put it to the table that `subject` has earned a dare's stake. Any seat may, while a card is awaited."""

    seat: int
    dare: int
    subject: int
    panel: Panel = Panel()

    def __str__(self) -> str:
        return f"{self.seat} claim {self.dare} for {self.subject}{self.panel}"


class House(Struct, frozen=True):
    """A house rule, made before the first card is laid."""

    effects: Effects
    seat: None = None

    def __str__(self) -> str:
        return f"house {_json(self.effects)}"


Drafting = Propose | Go | Add | Undo | Stop | GiveUp
JokerMove = Drafting | Claim | Vote | Pick | Choose | Ruling | Correct | Summon
Move = Play | Discard | House | JokerMove

_SEAT = re.compile(r"\d\d?")
_SEATS = r"\d\d?(?:,\d\d?)*"
_PLAY = re.compile(
    r"play (?P<card>\S+) (?P<pile>in|out)"
    r"(?P<power> (?:(?P<bare>take|free)|target (?P<target>\d\d?)(?: (?P<onto>in|out))?)"
    r"(?: run (?P<depth>\d{1,3}) (?P<length>\d{1,3}))?)?"
)
_PANEL = re.compile(
    r"(?:propose|go|claim (?P<dare>\d{1,3}) for (?P<subject>\d\d?))"
    rf"(?: voters (?P<voters>{_SEATS}))?(?: computers (?P<computers>{_SEATS}))?(?P<held> held)?"
)


def parse_move(text: str) -> Move:
    head, bracket, rest = text.partition("[")
    actor, *words = head.lower().split() or [""]
    effects = _parse_effects(bracket + rest) if bracket else None
    move: Move | None = None
    if actor == "moderator":
        move = _parse_ruling(words, effects)
    elif actor == "house" and effects is not None and not words:
        move = House(effects)
    elif _SEAT.fullmatch(actor):
        move = _parse_plain(int(actor), words) if effects is None else _parse_free(int(actor), words, effects)
    if move is None:
        raise MalformedError("That is not an Anomie move; one looks like '0 play 7H in' or '0 play QH out target 2'.")
    return move


def _parse_plain(seat: int, words: list[str]) -> Move | None:
    match words:
        case ["play", *_] if found := _PLAY.fullmatch(" ".join(words)):
            return _parse_play(seat, found)
        case ["discard", "in" | "out" as pile]:
            return Discard(seat, Pile(pile))
        case ["go", *_] if found := _PANEL.fullmatch(" ".join(words)):
            return Go(seat, _parse_panel(found))
        case ["claim", *_] if found := _PANEL.fullmatch(" ".join(words)):
            return Claim(seat, int(found["dare"]), int(found["subject"]), _parse_panel(found))
        case ["undo"]:
            return Undo(seat)
        case ["stop"]:
            return Stop(seat)
        case ["give", "up"]:
            return GiveUp(seat)
        case ["vote", ballot] if ballot in tuple(Ballot):
            return Vote(seat, Ballot(ballot))
        case ["pick", card]:
            return Pick(seat, parse_card(card))
        case ["choose", target] if _SEAT.fullmatch(target):
            return Choose(seat, int(target))
    return None


def _parse_free(seat: int, words: list[str], effects: Effects) -> Move | None:
    match words:
        case ["propose", *_] if found := _PANEL.fullmatch(" ".join(words)):
            return Propose(seat, effects, _parse_panel(found))
        case ["add"]:
            return Add(seat, effects)
    return None


def _parse_ruling(words: list[str], effects: Effects | None) -> Move | None:
    match words:
        case ["correct"] if effects is not None:
            return Correct(effects)
        case ["summon", voter] if _SEAT.fullmatch(voter) and effects is None:
            return Summon(int(voter))
        case [verdict] if verdict in tuple(Verdict) and effects is None:
            return Ruling(Verdict(verdict))
    return None


def _parse_play(seat: int, found: re.Match[str]) -> Play:
    card = parse_card(found["card"])
    if (found["bare"], card.rank) in (("free", JACK), ("take", JOKER.rank)):
        raise MalformedError("Only a Jack's power is written 'take', and a Joker's is written 'free'.")
    power = Power(
        int(found["target"]) if found["target"] else None,
        Pile(found["onto"]) if found["onto"] else None,
        Run(int(found["depth"]), int(found["length"])) if found["depth"] else None,
    )
    return Play(seat, card, Pile(found["pile"]), power if found["power"] else None)


def _parse_panel(found: re.Match[str]) -> Panel:
    voters, computers = (tuple(map(int, _SEAT.findall(found[group] or ""))) for group in ("voters", "computers"))
    return Panel(voters, bool(found["held"]), computers)


def _parse_effects(text: str) -> Effects:
    try:
        return msgspec.json.decode(text, type=Effects)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise MalformedError(f"The Joker's effects are malformed: {one_line(error)}.") from None


def _json(effects: Effects) -> str:
    return msgspec.json.encode(effects).decode()
