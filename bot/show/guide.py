"""/help and /rules. The rules doc is made from the same pages: `make docs`."""

from collections.abc import Collection, Iterable

from bot.model import Setup
from bot.show.face import AnyFace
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


def play_tap(face: AnyFace) -> Tap:
    """Does what the game's command does."""
    return Tap(f"open.{face.name}")


def help_screen(faces: Collection[AnyFace], in_server: bool) -> Screen:
    games = [f"`/{face.name}` {face.blurb}" for face in faces]
    play = rows(Button(f"Play {face.title}", play_tap(face), Tone.MAIN) for face in faces if in_server)
    report = small("To report a problem, tell whoever added the bot here.")
    learn = row(Button("Learn by playing", Tap("tutorial"), Tone.GOOD))
    return Screen(["## Freemove", *games, "", HELP, report, *play, learn])


def choose_rules(faces: Iterable[AnyFace]) -> Screen:
    return Screen(["Which game's rules?", *rows(Button(face.title, Tap("rules", arg=face.name)) for face in faces)])


def rules_screen(face: AnyFace, page: int, table: int, setup: Setup | None) -> Screen:
    """One page of the rules. After the last come the options: this table's, or else the defaults."""
    titles = [*(page.title for page in face.rules), "This table" if setup else "Options"]
    page = min(page, len(face.rules))
    text = [face.rules[page].text] if page < len(face.rules) else all_options(face, setup or Setup())
    if setup and page < len(face.rules) and changed_options(face, Setup(setup.options)):
        text.append("\n⚠️ These are the usual rules. Tap **This table** to see how its options change them.")
    tabs = [
        Button(title, Tap("rules", table, arg=f"{face.name}.{n}"), Tone.MAIN if n == page else Tone.PLAIN)
        for n, title in enumerate(titles)
    ]
    tutorial = row(Button("Learn by playing", Tap("tutorial", arg=face.name), Tone.GOOD))
    return Screen([f"## {face.title}: {titles[page].lower()}", *text, *rows(tabs, 3), tutorial], face.accent)


def rulebook(faces: Iterable[AnyFace]) -> str:
    parts = [
        "# The rules",
        "`/rules` shows these same pages. Edit them in `bot/show/*/rules.py`, then run `make docs`.",
    ]
    for face in faces:
        parts.append(f"## {face.title}")
        parts += [f"### {page.title}\n\n{page.text}" for page in face.rules]
        helps = {**face.option_help, **TABLE_HELP}
        table = [
            f"| `{o.name}` | {o.allowed} | {o.default or 'automatic'} | {helps[o.name].line} |"
            for o in (*face.options, *TABLE_OPTIONS)
        ]
        parts.append(
            "\n".join(["### Options\n", "| Option | Values | Default | Meaning |", "|---|---|---|---|", *table])
        )
    return "\n\n".join(parts) + "\n"
