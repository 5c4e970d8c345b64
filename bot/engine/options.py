"""How a game declares its options, and the one place where chosen values are checked."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from bot.engine.errors import MalformedError, excerpt

Value = int | str
Options = dict[str, Value]
"""Only what was chosen; each game fills in its own defaults."""

SWITCH = ("off", "on")


class Option(Struct, frozen=True):
    name: str
    values: tuple[str, ...] | range
    default: Value | None
    """None where it depends on other options or on the number of players."""

    @property
    def allowed(self) -> str:
        if isinstance(self.values, range):
            return f"a whole number from {self.values[0]} to {self.values[-1]}"
        return f"one of {', '.join(self.values)}"

    def parse(self, raw: object) -> Value:
        text = str(raw).strip().lower()
        text = {"true": "on", "false": "off"}.get(text, text)
        for value in self.values:
            if str(value) == text:
                return value
        raise MalformedError(f"The option {self.name} must be {self.allowed}, not {excerpt(raw)}.")


def check_options(declared: Sequence[Option], chosen: Mapping[str, object]) -> Options:
    by_name = {option.name: option for option in declared}
    for name in chosen:
        if name not in by_name:
            raise MalformedError(f"There is no option {excerpt(name)}; the options are {', '.join(by_name)}.")
    return {name: option.parse(chosen[name]) for name, option in by_name.items() if name in chosen}


def with_defaults(declared: Sequence[Option], chosen: Options) -> Options:
    return {option.name: option.default for option in declared if option.default is not None} | chosen
