"""How a game declares its options, and the one place where chosen values are checked."""

import re
from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

from bot.engine.errors import MalformedError, excerpt

Value = int | str
Options = dict[str, Value]
"""Only what was chosen; each game fills in its own defaults."""

SWITCH = ("off", "on")
NONE = "none"
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SYNONYMS = {"true": "on", "false": "off"} | {word: str(number) for number, word in enumerate(_NUMBERS, 1)}


class Option(Struct, frozen=True):
    name: str
    values: tuple[str, ...] | range
    default: Value | None
    """None where it depends on other options or on the number of players."""
    several: bool = False
    """Whether it takes a list of its values, which is kept as "J,Q,K", or as NONE when it is empty."""
    synonyms: Mapping[str, str] = {}
    """What else people type for a value, in lower case."""

    @property
    def allowed(self) -> str:
        if self.several:
            return f"{NONE}, or a list from {', '.join(map(str, self.values))}"
        if isinstance(self.values, range):
            return f"a whole number from {self.values[0]} to {self.values[-1]}"
        return f"one of {', '.join(self.values)}"

    def parse(self, raw: object) -> Value:
        known = {str(value).lower(): value for value in self.values}
        synonyms = {**_SYNONYMS, **self.synonyms}
        known |= {word: known[value.lower()] for word, value in synonyms.items() if value.lower() in known}
        text = ",".join(map(str, raw)) if self.several and isinstance(raw, list | tuple) else str(raw)
        # A phone's keyboard puts a variation selector after a suit's sign, and Discord writes it as :spades:.
        text = text.lower().strip().strip(":\ufe0e\ufe0f")
        words = set(self._listed(text, known)) if self.several else {text}
        if not words <= known.keys():
            raise MalformedError(f"The option {self.name} must be {self.allowed}, not {excerpt(raw)}.")
        chosen = [value for value in self.values if value in {known[word] for word in words}]
        return (",".join(map(str, chosen)) or NONE) if self.several else chosen[0]

    def _listed(self, text: str, known: Mapping[str, Value]) -> Iterator[str]:
        """The words of a list, in which "j-k" and "jqk" each stand for three."""
        for word in set(re.split(r"[\s,;&/]+", text)) - {"", "and", NONE}:
            first, _, last = word.partition("-")
            if first in known and last in known:
                values: list[Value] = list(self.values)
                # A range that runs backwards, such as "j-a", is left whole to be refused.
                span = values[values.index(known[first]) : values.index(known[last]) + 1]
                yield from [str(value).lower() for value in span] or [word]
            else:
                yield from [word] if word in known or word.isdecimal() else re.findall("10|.", word)


def items(value: Value) -> list[str]:
    """The values in an option that takes several."""
    return [] if value == NONE else str(value).split(",")


def check_options(declared: Sequence[Option], chosen: Mapping[str, object]) -> Options:
    by_name = {option.name: option for option in declared}
    for name in chosen:
        if name not in by_name:
            raise MalformedError(f"There is no option {excerpt(name)}; the options are {', '.join(by_name)}.")
    return {name: option.parse(chosen[name]) for name, option in by_name.items() if name in chosen}


def with_defaults(declared: Sequence[Option], chosen: Options) -> Options:
    return {option.name: option.default for option in declared if option.default is not None} | chosen
