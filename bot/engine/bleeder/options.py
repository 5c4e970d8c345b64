"""Bleeder's options, the patients that are named sets of them, and the rules that they come to."""

import tomllib
from importlib.resources import files

from msgspec import Struct

from bot.engine.cards import RANK_MARKS, RANK_WORDS, RANKS, SUIT_WORDS, Suit
from bot.engine.options import NONE, SWITCH, Option, Options, items, with_defaults

TURNS = range(1, len(RANKS) + 1)
DIFFICULTIES: dict[str, Options] = {
    "standard": {"safe_hearts": 2, "wounds_to_close": 9},
    "serious": {"safe_hearts": 1, "wounds_to_close": 11},
    "critical": {"safe_hearts": 1, "wounds_to_close": 12},
}

_SHIFT = tomllib.loads(files(__package__).joinpath("patients.toml").read_text("utf-8"))
PATIENTS: dict[int, Options] = {int(number): patient["options"] for number, patient in _SHIFT.items()}
SAVE_RATES: dict[int, float] = {int(number): patient["saved"] for number, patient in _SHIFT.items()}
FINALE = 12
"""The last patient with a story."""

OPTIONS = (
    Option("difficulty", tuple(DIFFICULTIES), "standard"),
    Option("safe_hearts", range(1, 4), None),
    Option("wounds_to_close", range(1, 14), None),
    Option("bandages_to_close", range(1, 4), 2),
    Option("same_turn_bandages", SWITCH, "off"),
    Option("win", ("closed", "as_printed"), "closed"),
    Option("patient", range(1, len(PATIENTS) + 1), None),
    Option("blood", range(1, 100), None),
    Option("deep", RANK_MARKS[1:], NONE, several=True, synonyms=RANK_WORDS),
    Option("allergy", (NONE, "diamonds", "clubs", "spades"), NONE, synonyms=SUIT_WORDS),
    Option("urgent", RANK_MARKS[1:], NONE, several=True, synonyms=RANK_WORDS),
    Option("due", TURNS, 5),
    Option("silent", TURNS, NONE, several=True),
)


def resolved(options: Options) -> Options:
    """With those that the patient or the difficulty sets."""
    # A patient overrides every other option, so that saving one means the same at every table.
    if "patient" in options:
        options = PATIENTS[int(options["patient"])] | {"patient": options["patient"]}
    return DIFFICULTIES[str(options.get("difficulty", "standard"))] | options


class Rules(Struct, frozen=True):
    safe_hearts: int
    wounds_to_close: int
    bandages_to_close: int
    same_turn_bandages: bool
    as_printed: bool
    patient: int | None = None
    blood: int | None = None
    """After each reveal every wound that is opened and not closed drains one drop. The last drop is fatal."""
    deep: tuple[int, ...] = ()
    """Ranks whose wounds need one more bandage."""
    allergy: Suit | None = None
    """Bandages of this suit do nothing."""
    urgent: tuple[int, ...] = ()
    """Ranks whose wounds are lost unless they are closed by the end of the turn `due`."""
    due: int = 0
    silent: tuple[int, ...] = ()
    """Turns without signals."""

    @classmethod
    def of(cls, chosen: Options) -> "Rules":
        options = with_defaults(OPTIONS, resolved(chosen))
        return cls(
            safe_hearts=int(options["safe_hearts"]),
            wounds_to_close=int(options["wounds_to_close"]),
            bandages_to_close=int(options["bandages_to_close"]),
            same_turn_bandages=options["same_turn_bandages"] == "on",
            as_printed=options["win"] == "as_printed",
            patient=int(options.get("patient", 0)) or None,
            blood=int(options.get("blood", 0)) or None,
            deep=tuple(map(RANK_MARKS.index, items(options["deep"]))),
            allergy=Suit.__members__.get(str(options["allergy"]).upper()),
            urgent=tuple(map(RANK_MARKS.index, items(options["urgent"]))),
            due=int(options["due"]) if items(options["urgent"]) else 0,
            silent=tuple(map(int, items(options["silent"]))),
        )

    @property
    def complications(self) -> list[str]:
        """Those in force, by the name that is both an option and a field."""
        return [name for name in ("urgent", "blood", "allergy", "deep", "silent") if getattr(self, name)]

    @property
    def delay(self) -> int:
        """Turns from a heart until its bandages work."""
        return 0 if self.same_turn_bandages else 1

    def needed(self, rank: int) -> int:
        """How many bandages close this wound."""
        return self.bandages_to_close + (rank in self.deep)

    def overdue(self, rank: int, turn: int) -> bool:
        """Whether a bandage played on this turn is too late to close this wound."""
        return rank in self.urgent and turn > self.due

    def wins(self, closed: int, wounds: int) -> bool:
        """Whether the team wins by ending with this many of the game's wounds closed."""
        return wounds - closed >= 2 * closed if self.as_printed else closed >= self.wounds_to_close
