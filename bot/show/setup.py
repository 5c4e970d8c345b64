"""Choosing a table's options: in its lobby, or as a server's defaults."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from bot.domain.tables import Setup, Tempo
from bot.engine.cards import RANK_MARKS, RANKS
from bot.engine.errors import MalformedError
from bot.engine.options import NONE, SWITCH, Option, Options, Value, items, with_defaults
from bot.players.contract import LEVELS
from bot.show.cards import rank_mark
from bot.show.language import LANGUAGES, N_, _, own_name
from bot.show.presenter import AnyPresenter, OptionHelp, Preset
from bot.show.screen import MENU_LENGTH, Block, Button, Choice, Menu, Screen, chunks, row, rows
from bot.show.tap import Tap
from bot.show.text import escape, shorten, small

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
_COMMON_VALUES = {"on": N_("on"), "off": N_("off"), AUTOMATIC: N_("automatic"), NONE: N_("none")}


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
            values[name] = _parsed(declared[name], _helps(presenter)[name], raw)
    tempo, level, private, language = (str(values.pop(option.name)) for option in TABLE_OPTIONS)
    options = values if values == setup.options else presenter.amend(setup.options, values)
    return replace(
        setup, options=options, tempo=Tempo(tempo), level=level, invite_only=private == "on", language=language
    )


def _parsed(option: Option, words: OptionHelp, raw: object) -> Value:
    """A value may also be typed as the reader's language shows it."""
    spoken = {rank_mark(rank).lower(): RANK_MARKS[rank] for rank in RANKS}
    spoken |= {_(word).lower(): value for value, word in words.values.items()}
    try:
        return replace(option, synonyms=spoken | dict(option.synonyms)).parse(raw)
    except MalformedError:
        sentence = _("**{option}** cannot be “{value}”.")
        refusal = sentence.format(option=_(words.label), value=escape(shorten(str(raw), 40)))
        raise MalformedError(f"{refusal} {_(words.line)}") from None


def preset_on(presenter: AnyPresenter, setup: Setup, preset: Preset) -> bool:
    """Whether each option that the preset sets is away from its default."""
    defaults = with_defaults(presenter.options, {})
    return all(setup.options.get(name, defaults.get(name)) != defaults.get(name) for name in preset.options)


def with_preset(setup: Setup, preset: Preset, on: bool) -> Setup:
    others = {name: value for name, value in setup.options.items() if name not in preset.options}
    return replace(setup, options=others | preset.options if on else others)


def changed_options(presenter: AnyPresenter, setup: Setup) -> list[str]:
    """The game's terms, a line for the other options that are not at their defaults, and any contradictions.

    The language is left out, since it is plain to see.
    """
    terms, helps = presenter.terms(setup.options), _helps(presenter)
    declared = [option for option in _declared(presenter, terms) if option is not _LANGUAGE]
    values = with_defaults(declared, flattened(setup))
    changed = [option for option in declared if values.get(option.name) != option.default]
    line = " · ".join(_setting(option, values, helps[option.name]) for option in changed)
    return terms + [line] * bool(line) + _warnings(presenter, setup)


def all_options(presenter: AnyPresenter, setup: Setup) -> list[str]:
    terms, values, helps = presenter.terms(setup.options), _in_force(presenter, setup), _helps(presenter)
    lines = [_line(option, values, helps[option.name]) for option in _declared(presenter, terms)]
    return terms + lines + _warnings(presenter, setup)


def options_screen(
    presenter: AnyPresenter, setup: Setup, tap: Tap, heading: str, focus: str = "", without: Collection[str] = ()
) -> Screen:
    """Choosing an option sends `tap` with its name added to the `arg`; choosing a value, with "name=value".

    `without` names options that are not offered.
    """
    values, helps = _in_force(presenter, setup), _helps(presenter)
    declared = [option for option in _declared(presenter) if option.name not in without]
    blocks: list[Block] = [f"### {heading}"]
    focus, dot, page = focus.partition(".")
    if option := next((option for option in declared if option.name == focus), None):
        current = items(values.get(focus, AUTOMATIC)) or [NONE]
        choices = [Choice(value_name(helps[focus], v), v, chosen=v in current) for v in _offered(option)]
        choose, turn = replace(tap, arg=f"{tap.arg}{focus}="), replace(tap, arg=tap.arg + focus)
        menu = paged_menu(_("Choose"), choose, choices, turn, dot + page, len(choices) if option.several else 1)
        blocks += [_line(option, values, helps[focus]), *menu, row(Button(_("Back"), tap))]
        return Screen(blocks, presenter.accent)
    now = {option.name: value_name(helps[option.name], values.get(option.name, AUTOMATIC)) for option in declared}
    names = tuple(Choice(_(helps[name].label), name, _("Now: {value}").format(value=now[name])) for name in now)
    blocks += changed_options(presenter, setup) or [_("Every option is at its default.")]
    return Screen([*blocks, Menu(_("Change an option"), tap, names)], presenter.accent)


def paged_menu(prompt: str, tap: Tap, choices: Sequence[Choice], turn: Tap, page: str, most: int = 1) -> list[Block]:
    """One page of any number of choices: by default, that of the chosen one. Its arrows add a `page` to `turn`."""
    pages = chunks(choices, MENU_LENGTH)
    chosen = next((n for n, choice in enumerate(choices) if choice.chosen), 0)
    shown = min(int(page.lstrip(".") or chosen // MENU_LENGTH), len(pages) - 1)
    arrows = [
        Button(
            f"{arrow} {pages[n][0].value}–{pages[n][-1].value}".replace(AUTOMATIC, "…"),
            replace(turn, arg=f"{turn.arg}.{n}"),
        )
        for arrow, n in (("←", shown - 1), ("→", shown + 1))
        if 0 <= n < len(pages)
    ]
    return [Menu(prompt, tap, tuple(pages[shown]), most), *rows(arrows)]


def value_name(words: OptionHelp, value: object) -> str:
    """An option's value, as players read it."""
    known = {**_COMMON_VALUES, **words.values}
    return ", ".join(_(known[each]) if each in known else each.replace("_", " ") for each in str(value).split(","))


def _warnings(presenter: AnyPresenter, setup: Setup) -> list[str]:
    """Options that contradict each other can still be played, so that is explained rather than refused."""
    return [f"⚠️ {clash}" for clash in presenter.clashes(setup.options)]


def _declared(presenter: AnyPresenter, terms: Sequence[str] = ()) -> Sequence[Option]:
    """A game's terms take the place of its options."""
    return TABLE_OPTIONS if terms else (*presenter.options, *TABLE_OPTIONS)


def _helps(presenter: AnyPresenter) -> dict[str, OptionHelp]:
    return {**presenter.option_help, **TABLE_HELP}


def _in_force(presenter: AnyPresenter, setup: Setup) -> Options:
    return with_defaults(_declared(presenter), flattened(replace(setup, options=presenter.resolved(setup.options))))


def _line(option: Option, values: Options, words: OptionHelp) -> str:
    return f"{_setting(option, values, words)}\n{small(_(words.line))}"


def _setting(option: Option, values: Options, words: OptionHelp) -> str:
    value = value_name(words, values.get(option.name, AUTOMATIC))
    return _("**{option}:** {value}").format(option=_(words.label), value=value)


def _offered(option: Option) -> list[str]:
    """A long range whose values have a default, such as of seconds, is offered in fives."""
    values = option.values[::5] if len(option.values) > MENU_LENGTH and option.default else option.values
    return [AUTOMATIC] * (option.default is None) + [NONE] * option.several + [str(value) for value in values]
