"""/help and /rules. The rules doc is made from the same pages: `make docs`."""

from collections.abc import Collection, Iterable

from bot.domain.tables import Setup
from bot.show.presenter import AnyPresenter
from bot.show.screen import Button, Screen, Tap, Tone, row, rows
from bot.show.setup import TABLE_HELP, TABLE_OPTIONS, all_options, changed_options
from bot.show.text import small

HELP = """\
**Playing**
Tap **Join** and then **Start**; computers fill any empty seats. Your hand comes by DM, and **My hand** on the \
board or `/hand` shows it privately in the channel.

**Learning**
`/tutorial` is a short guided game, just for you. `/rules` has the rules.

**At a table**
`/table` shows, leaves, pauses or ends it, and invites or removes a player.

**Afterwards**
`/replay` steps through a finished game, and `/stats` keeps the score.

**Settings**
`/preferences` turns DMs, pictures and hints on or off. `/privacy` says what is stored, and erases it. Server \
managers have `/settings` and `/export`."""


def play_tap(presenter: AnyPresenter) -> Tap:
    """Does what the game's command does."""
    return Tap(f"open.{presenter.name}")


def help_screen(presenters: Collection[AnyPresenter], in_server: bool) -> Screen:
    games = [f"`/{presenter.name}` {presenter.blurb}" for presenter in presenters]
    play = rows(
        Button(f"Play {presenter.title}", play_tap(presenter), Tone.MAIN) for presenter in presenters if in_server
    )
    report = small("To report a problem, tell whoever added the bot here.")
    learn = row(Button("Learn by playing", Tap("tutorial"), Tone.GOOD))
    return Screen(["## Freemove", *games, "", HELP, report, *play, learn])


def choose_rules(presenters: Iterable[AnyPresenter]) -> Screen:
    return Screen(
        [
            "Which game's rules?",
            *rows(Button(presenter.title, Tap("rules", arg=presenter.name)) for presenter in presenters),
        ]
    )


def rules_screen(presenter: AnyPresenter, page: int, table: int, setup: Setup | None) -> Screen:
    """One page of the rules. After the last come the options: this table's, or else the defaults."""
    titles = [*(page.title for page in presenter.rules), "This table" if setup else "Options"]
    page = min(page, len(presenter.rules))
    text = [presenter.rules[page].text] if page < len(presenter.rules) else all_options(presenter, setup or Setup())
    if setup and page < len(presenter.rules) and changed_options(presenter, Setup(setup.options)):
        text.append("\n⚠️ These are the usual rules. Tap **This table** to see how its options change them.")
    tabs = [
        Button(title, Tap("rules", table, arg=f"{presenter.name}.{n}"), Tone.MAIN if n == page else Tone.PLAIN)
        for n, title in enumerate(titles)
    ]
    tutorial = row(Button("Learn by playing", Tap("tutorial", arg=presenter.name), Tone.GOOD))
    return Screen([f"## {presenter.title}: {titles[page].lower()}", *text, *rows(tabs, 3), tutorial], presenter.accent)


def rulebook(presenters: Iterable[AnyPresenter]) -> str:
    parts = [
        "# The rules",
        "`/rules` shows these same pages. Edit them in `bot/show/*/rules.py`, then run `make docs`.",
    ]
    for presenter in presenters:
        parts.append(f"## {presenter.title}")
        parts += [f"### {page.title}\n\n{page.text}" for page in presenter.rules]
        helps = {**presenter.option_help, **TABLE_HELP}
        table = [
            f"| `{o.name}` | {o.allowed} | {o.default or 'automatic'} | {helps[o.name].line} |"
            for o in (*presenter.options, *TABLE_OPTIONS)
        ]
        parts.append(
            "\n".join(["### Options\n", "| Option | Values | Default | Meaning |", "|---|---|---|---|", *table])
        )
    return "\n\n".join(parts) + "\n"
