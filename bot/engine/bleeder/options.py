"""Bleeder's difficulties and dials."""

from msgspec import Struct

from bot.engine.bleeder.shift import PATIENTS, Complications
from bot.engine.options import SWITCH, Option, Options, with_defaults

DIFFICULTIES: dict[str, Options] = {
    "standard": {"safe_hearts": 2, "wounds_to_close": 9},
    "serious": {"safe_hearts": 1, "wounds_to_close": 11},
    "critical": {"safe_hearts": 1, "wounds_to_close": 12},
}

OPTIONS = (
    Option("difficulty", tuple(DIFFICULTIES), "standard"),
    Option("safe_hearts", range(1, 4), None),
    Option("wounds_to_close", range(1, 14), None),
    Option("bandages_to_close", range(1, 4), 2),
    Option("same_turn_bandages", SWITCH, "off"),
    Option("win", ("closed", "as_printed"), "closed"),
    Option("patient", range(1, len(PATIENTS) + 1), None),
)


class Rules(Struct, frozen=True):
    safe_hearts: int
    wounds_to_close: int
    bandages_to_close: int
    same_turn_bandages: bool
    as_printed: bool
    patient: int | None = None
    complications: Complications = Complications()

    @classmethod
    def of(cls, chosen: Options) -> "Rules":
        if "patient" in chosen:
            # A patient overrides every other option, so that saving one means the same at every table.
            number = int(chosen["patient"])
            patient = PATIENTS[number]
            return cls(patient.safe_hearts, patient.wounds_to_close, 2, False, False, number, patient.complications)
        options = with_defaults(OPTIONS, chosen)
        options = DIFFICULTIES[str(options["difficulty"])] | options
        return cls(
            safe_hearts=int(options["safe_hearts"]),
            wounds_to_close=int(options["wounds_to_close"]),
            bandages_to_close=int(options["bandages_to_close"]),
            same_turn_bandages=options["same_turn_bandages"] == "on",
            as_printed=options["win"] == "as_printed",
        )

    def needed(self, rank: int) -> int:
        """How many bandages close this wound."""
        return self.bandages_to_close + (rank in self.complications.deep)

    def overdue(self, rank: int, turn: int) -> bool:
        """Whether a bandage played on this turn is too late to close this wound."""
        return rank in self.complications.urgent and turn > self.complications.due

    def wins(self, closed: int, wounds: int) -> bool:
        """Whether the team wins by ending with this many of the game's wounds closed."""
        return wounds - closed >= 2 * closed if self.as_printed else closed >= self.wounds_to_close
