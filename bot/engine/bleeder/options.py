"""Bleeder's difficulties and dials."""

from msgspec import Struct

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
)


class Rules(Struct, frozen=True):
    safe_hearts: int
    wounds_to_close: int
    bandages_to_close: int
    same_turn_bandages: bool
    as_printed: bool

    @classmethod
    def of(cls, chosen: Options) -> "Rules":
        options = with_defaults(OPTIONS, chosen)
        options = DIFFICULTIES[str(options["difficulty"])] | options
        return cls(
            safe_hearts=int(options["safe_hearts"]),
            wounds_to_close=int(options["wounds_to_close"]),
            bandages_to_close=int(options["bandages_to_close"]),
            same_turn_bandages=options["same_turn_bandages"] == "on",
            as_printed=options["win"] == "as_printed",
        )

    def wins(self, closed: int, wounds: int) -> bool:
        """Whether the team wins by ending with this many of the game's wounds closed."""
        return wounds - closed >= 2 * closed if self.as_printed else closed >= self.wounds_to_close
