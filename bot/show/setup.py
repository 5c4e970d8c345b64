"""Choosing a table's options: in its lobby, or as a server's defaults."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from bot.domain.tables import Setup, Tempo
from bot.engine.options import SWITCH, Option, Options, with_defaults
from bot.players.contract import LEVELS
from bot.show.language import LANGUAGES, N_, _, own_name
from bot.show.presenter import AnyPresenter, OptionHelp, Preset
from bot.show.screen import MENU_LENGTH, Block, Button, Choice, Menu, Screen, row
from bot.show.tap import Tap
from bot.show.text import small

AUTOMATIC = "automatic"
_LANGUAGE = Option("language", tuple(LANGUAGES), "en")
TABLE_OPTIONS = (
    Option("tempo", tuple(Tempo), Tempo.LIVE),
    Option("computers", LEVELS, "casual"),
    Option("invite_only", SWITCH, "off"),
    _LANGUAGE,
)
_LANGUAGE_NAMES = {code: own_name(code) for code in LANGUAGES}
TABLE_HELP = {
    "tempo": OptionHelp(
        N_("Tempo"),
        N_("Time for a move: live is two minutes, relaxed fifteen, and async a day."),
        {"live": N_("live"), "relaxed": N_("relaxed"), "async": N_("async")},
    ),
    "computers": OptionHelp(
        N_("Computers"),
        N_("How well computer players play: random, casual or sharp."),
        {"random": N_("random"), "casual": N_("casual"), "sharp": N_("sharp")},
    ),
    "invite_only": OptionHelp(
        N_("Invitation only"), N_("Only people whom the host names with /table invite can join.")
    ),
    "language": OptionHelp(N_("Language"), N_("The language of the table's messages."), _LANGUAGE_NAMES),
}
_COMMON_VALUES = {"on": N_("on"), "off": N_("off"), AUTOMATIC: N_("automatic")}


def flattened(setup: Setup) -> Options:
    table = (setup.tempo, setup.level, SWITCH[setup.invite_only], setup.language)
    return setup.options | {option.name: value for option, value in zip(TABLE_OPTIONS, table, strict=True)}


def amended(presenter: AnyPresenter, setup: Setup, chosen: dict[str, object]) -> Setup:
    """The setup with these choices made. None leaves a choice as it was."""
    declared = {option.name: option for option in (*presenter.options, *TABLE_OPTIONS)}
    values = flattened(setup)
    for name, raw in chosen.items():
        if raw == AUTOMATIC:
            values.pop(name, None)
        elif raw is not None:
            # A language's code has capitals, which parsing would lose.
            values[name] = str(raw) if name == _LANGUAGE.name and raw in LANGUAGES else declared[name].parse(raw)
    tempo, level, private, language = (str(values.pop(option.name)) for option in TABLE_OPTIONS)
    return replace(
        setup, options=values, tempo=Tempo(tempo), level=level, invite_only=private == "on", language=language
    )


def preset_on(presenter: AnyPresenter, setup: Setup, preset: Preset) -> bool:
    """Whether each option that the preset sets is away from its default."""
    defaults = with_defaults(presenter.options, {})
    return all(setup.options.get(name, defaults.get(name)) != defaults.get(name) for name in preset.options)


def with_preset(setup: Setup, preset: Preset, on: bool) -> Setup:
    others = {name: value for name, value in setup.options.items() if name not in preset.options}
    return replace(setup, options=others | preset.options if on else others)


def changed_options(presenter: AnyPresenter, setup: Setup, without: Collection[str] = ()) -> list[str]:
    """One line for the options that are not at their defaults, and one for each contradiction among them.

    Those named in `without` are left out, and so is the language, which is plain to see.
    """
    declared, values, helps = _everything(presenter, setup)
    told = [option for option in declared if option.name not in (*without, _LANGUAGE.name)]
    changed = [option for option in told if values.get(option.name) != option.default]
    line = " · ".join(_setting(option, values, helps[option.name]) for option in changed)
    return [line] * bool(line) + _warnings(presenter, setup)


def all_options(presenter: AnyPresenter, setup: Setup) -> list[str]:
    declared, values, helps = _everything(presenter, setup)
    return [_line(option, values, helps[option.name]) for option in declared] + _warnings(presenter, setup)


def options_screen(
    presenter: AnyPresenter, setup: Setup, tap: Tap, heading: str, focus: str = "", without: Collection[str] = ()
) -> Screen:
    """Choosing an option sends `tap` with its name added to the `arg`; choosing a value, with "name=value".

    `without` names options that are not offered.
    """
    declared, values, helps = _everything(presenter, setup)
    declared = [option for option in declared if option.name not in without]
    blocks: list[Block] = [f"### {heading}"]
    if option := next((option for option in declared if option.name == focus), None):
        current = str(values.get(focus, AUTOMATIC))
        choices = tuple(Choice(value_name(helps[focus], v), v, chosen=v == current) for v in _offered(option))
        menu = Menu(_("Choose"), replace(tap, arg=f"{tap.arg}{focus}="), choices)
        blocks += [_line(option, values, helps[focus]), menu, row(Button(_("Back"), tap))]
        return Screen(blocks, presenter.accent)
    now = {option.name: value_name(helps[option.name], values.get(option.name, AUTOMATIC)) for option in declared}
    names = tuple(Choice(_(helps[name].label), name, _("Now: {value}").format(value=now[name])) for name in now)
    blocks += changed_options(presenter, setup) or [_("Every option is at its default.")]
    return Screen([*blocks, Menu(_("Change an option"), tap, names)], presenter.accent)


def value_name(words: OptionHelp, value: object) -> str:
    """An option's value, as players read it."""
    known = words.values.get(str(value)) or _COMMON_VALUES.get(str(value))
    return _(known) if known else str(value).replace("_", " ")


def _warnings(presenter: AnyPresenter, setup: Setup) -> list[str]:
    """Every combination can be played, so a contradiction is explained rather than refused."""
    return [f"⚠️ {clash}" for clash in presenter.clashes(setup.options)]


def _everything(presenter: AnyPresenter, setup: Setup) -> tuple[Sequence[Option], Options, dict[str, OptionHelp]]:
    declared = (*presenter.options, *TABLE_OPTIONS)
    return declared, with_defaults(declared, flattened(setup)), {**presenter.option_help, **TABLE_HELP}


def _line(option: Option, values: Options, words: OptionHelp) -> str:
    return f"{_setting(option, values, words)}\n{small(_(words.line))}"


def _setting(option: Option, values: Options, words: OptionHelp) -> str:
    value = value_name(words, values.get(option.name, AUTOMATIC))
    return _("**{option}:** {value}").format(option=_(words.label), value=value)


def _offered(option: Option) -> list[str]:
    values = option.values if len(option.values) < MENU_LENGTH else option.values[::5]
    return [AUTOMATIC] * (option.default is None) + [str(value) for value in values]
