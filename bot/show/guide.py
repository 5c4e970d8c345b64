"""What the bot says of itself: in Discord's command picker, /help and /rules, whose pages `make docs` also uses."""

from collections.abc import Collection, Iterable, Mapping

from msgspec import Struct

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


class CommandHelp(Struct, frozen=True):
    """Discord allows 100 characters for each line, in every language."""

    line: str
    arguments: Mapping[str, str] = {}


COMMANDS = {
    "hand": CommandHelp(N_("See your cards, privately.")),
    "help": CommandHelp(N_("What Freemove is, and its commands.")),
    "rules": CommandHelp(N_("How to play."), {"game": N_("By default, the game at this channel's table")}),
    "tutorial": CommandHelp(N_("Learn a game by playing a short one, privately."), {"game": N_("Which game to learn")}),
    "table": CommandHelp(N_("The table in this channel.")),
    "table show": CommandHelp(N_("Bring the board down, and see who is playing.")),
    "table leave": CommandHelp(N_("Leave. In a game, the queue or a computer takes your seat.")),
    "table end": CommandHelp(N_("End the table for everyone. For its host or a moderator.")),
    "table pause": CommandHelp(N_("Stop the clocks for a while. For the host or a moderator.")),
    "table resume": CommandHelp(N_("Carry on after a pause. For the host or a moderator.")),
    "table invite": CommandHelp(
        N_("Let someone join an invitation-only table. For its host."), {"player": N_("Who may join")}
    ),
    "table remove": CommandHelp(
        N_("Remove a player for good. In a game this is a vote, unless you moderate."), {"player": N_("Who should go")}
    ),
    "table gather": CommandHelp(
        N_("Set when your lobby starts, once or every week. For its host."),
        {
            "days": N_("Days from now"),
            "hours": N_("Hours from now"),
            "minutes": N_("Minutes from now"),
            "at": N_("A time of day in the server's time zone, such as 19:30"),
        },
    ),
    "daily": CommandHelp(N_("Today's patient: one deal for the whole server, played alone, once.")),
    "replay": CommandHelp(N_("Step through a finished game with every card face up.")),
    "stats": CommandHelp(
        N_("Your record, this month's standings and the best-liked Jokers."), {"player": N_("By default, you")}
    ),
    "export": CommandHelp(N_("This server's results, Joker moves and ratings, as CSV.")),
    "preferences": CommandHelp(N_("Your language, DMs, pictures and hints.")),
    "privacy": CommandHelp(N_("What is stored about you, and how to erase it.")),
    "settings": CommandHelp(
        N_("This server's moderators, game channels and default options."),
        {
            "moderator_role": N_("A role that moderates tables, besides people who can manage messages"),
            "hold_words": N_("Hold what players type for a Joker until a moderator releases it"),
            "time_zone": N_("Where this server's days begin and end. Type a city, such as Berlin"),
            "lobby_role": N_("A role that lobbies may ping when they gather"),
            "game_channel": N_("Add a channel to those where tables may be opened, or take it off the list"),
        },
    ),
}
"""A game's own command is described by its presenter."""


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
