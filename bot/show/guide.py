"""/help and /rules. The rules doc is made from the same pages: `make docs`."""

from collections.abc import Collection, Iterable

from bot.domain.tables import Setup
from bot.show.language import N_, _
from bot.show.presenter import AnyPresenter
from bot.show.screen import Button, Screen, Tone, row, rows
from bot.show.setup import all_options, changed_options
from bot.show.tap import Tap
from bot.show.text import small

HELP = N_("""\
**Playing**
Tap **Join** and then **Start**; computers fill any empty seats. **My hand** or `/hand` shows your cards. `/table` \
gathers, pauses or leaves a table. `/daily` is today's patient, played alone.

**Learning**
`/tutorial` is a short guided game, just for you. `/rules` has the rules.

**Afterwards**
`/replay` steps through a finished game, and `/stats` keeps the score.

**Settings**
`/preferences` has your language, DMs, pictures and hints. `/privacy` shows and erases what is stored. Server \
managers have `/settings` and `/export`.""")


def play_tap(presenter: AnyPresenter) -> Tap:
    """Does what the game's command does."""
    return Tap(f"open.{presenter.name}")


def help_screen(presenters: Collection[AnyPresenter], in_server: bool) -> Screen:
    games = [f"`/{presenter.name}` {_(presenter.blurb)}" for presenter in presenters]
    play = [Button(_("Play {game}").format(game=_(each.title)), play_tap(each), Tone.MAIN) for each in presenters]
    report = small(_("To report a problem, tell whoever added the bot here."))
    learn = row(Button(_("Learn by playing"), Tap("tutorial"), Tone.GOOD))
    return Screen(["## Freemove", *games, "", _(HELP), report, *rows(play if in_server else []), learn])


def choose_rules(presenters: Iterable[AnyPresenter]) -> Screen:
    games = (Button(_(presenter.title), Tap("rules", arg=presenter.name)) for presenter in presenters)
    return Screen([_("Which game's rules?"), *rows(games)])


def rules_screen(presenter: AnyPresenter, page: int, table: int, setup: Setup | None) -> Screen:
    """One page of the rules. After the last come the options: this table's, or else the defaults."""
    pages = presenter.rules
    titles = [*(_(page.title) for page in pages), _("This table") if setup else _("Options")]
    page = min(page, len(pages))
    text = [_(pages[page].text)] if page < len(pages) else all_options(presenter, setup or Setup())
    if setup and page < len(pages) and changed_options(presenter, Setup(setup.options)):
        text.append("\n⚠️ " + _("These are the usual rules. Tap **This table** to see how its options change them."))
    tabs = [
        Button(title, Tap("rules", table, arg=f"{presenter.name}.{n}"), Tone.MAIN if n == page else Tone.PLAIN)
        for n, title in enumerate(titles)
    ]
    tutorial = row(Button(_("Learn by playing"), Tap("tutorial", arg=presenter.name), Tone.GOOD))
    return Screen([f"## {_(presenter.title)} · {titles[page]}", *text, *rows(tabs, 3), tutorial], presenter.accent)
