"""Choosing a table's options: in its lobby, or as a server's defaults."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.domain.tables import Setup, Tempo
from bot.engine.options import SWITCH, Option, Options, with_defaults
from bot.players.contract import LEVELS
from bot.show.presenter import AnyPresenter, OptionHelp
from bot.show.screen import Block, Button, Choice, Menu, Screen, Tap, row
from bot.show.text import small

AUTOMATIC = "automatic"
TABLE_OPTIONS = (
    Option("tempo", tuple(Tempo), Tempo.LIVE),
    Option("computers", LEVELS, "casual"),
    Option("invite_only", SWITCH, "off"),
)
TABLE_HELP = {
    "tempo": OptionHelp("Tempo", "Time for a move: live is two minutes, relaxed fifteen, and async a day."),
    "computers": OptionHelp("Computers", "How well computer players play: random, casual or sharp."),
    "invite_only": OptionHelp("Invitation only", "Only people whom the host names with /table invite can join."),
}


def flattened(setup: Setup) -> Options:
    return setup.options | {"tempo": setup.tempo, "computers": setup.level, "invite_only": SWITCH[setup.invite_only]}


def amended(presenter: AnyPresenter, setup: Setup, chosen: dict[str, object]) -> Setup:
    """The setup with these choices made. None leaves a choice as it was."""
    declared = {option.name: option for option in (*presenter.options, *TABLE_OPTIONS)}
    values = flattened(setup)
    for name, raw in chosen.items():
        if raw == AUTOMATIC:
            values.pop(name, None)
        elif raw is not None:
            values[name] = declared[name].parse(raw)
    tempo, level, private = (values.pop(option.name) for option in TABLE_OPTIONS)
    return replace(setup, options=values, tempo=Tempo(str(tempo)), level=str(level), invite_only=private == "on")


def changed_options(presenter: AnyPresenter, setup: Setup) -> list[str]:
    """A line for each option that is not at its default."""
    declared, values, helps = _everything(presenter, setup)
    changed = [option for option in declared if values.get(option.name) != option.default]
    return [_line(option, values, helps[option.name]) for option in changed] + _warnings(presenter, setup)


def all_options(presenter: AnyPresenter, setup: Setup) -> list[str]:
    declared, values, helps = _everything(presenter, setup)
    return [_line(option, values, helps[option.name]) for option in declared] + _warnings(presenter, setup)


def options_screen(presenter: AnyPresenter, setup: Setup, tap: Tap, heading: str, focus: str = "") -> Screen:
    """Choosing an option sends `tap` with its name added to the `arg`; choosing a value, with "name=value"."""
    declared, values, helps = _everything(presenter, setup)
    blocks: list[Block] = [f"### {heading}"]
    if option := next((option for option in declared if option.name == focus), None):
        current = str(values.get(focus, AUTOMATIC))
        choices = tuple(Choice(_label(v), v, chosen=v == current) for v in _offered(option))
        menu = Menu("Choose", replace(tap, arg=f"{tap.arg}{focus}="), choices)
        return Screen([*blocks, _line(option, values, helps[focus]), menu, row(Button("Back", tap))], presenter.accent)
    names = tuple(
        Choice(helps[o.name].label, o.name, f"Now: {_label(values.get(o.name, AUTOMATIC))}") for o in declared
    )
    return Screen([*blocks, *all_options(presenter, setup), Menu("Change an option", tap, names)], presenter.accent)


def _warnings(presenter: AnyPresenter, setup: Setup) -> list[str]:
    """Every combination can be played, so a contradiction is explained rather than refused."""
    return [f"⚠️ {clash}" for clash in presenter.clashes(setup.options)]


def _everything(presenter: AnyPresenter, setup: Setup) -> tuple[Sequence[Option], Options, dict[str, OptionHelp]]:
    declared = (*presenter.options, *TABLE_OPTIONS)
    return declared, with_defaults(declared, flattened(setup)), {**presenter.option_help, **TABLE_HELP}


def _line(option: Option, values: Options, words: OptionHelp) -> str:
    return f"**{words.label}:** {_label(values.get(option.name, AUTOMATIC))}\n{small(words.line)}"


def _label(value: object) -> str:
    return str(value).replace("_", " ")


def _offered(option: Option) -> list[str]:
    values = option.values if len(option.values) < 25 else option.values[::5]
    return [AUTOMATIC] * (option.default is None) + [str(value) for value in values]
