"""/stats: a player's record and the server's, by game, variant and kind of table, and the server's leaderboard."""

from collections.abc import Mapping, Sequence

from bot.domain.results import Kind, Place, RunningTotal
from bot.show.language import N_, _, decimal
from bot.show.playtest import STARS
from bot.show.presenter import AnyPresenter
from bot.show.screen import Block, Button, Divider, Screen, Tone, chunks, row
from bot.show.setup import value_name
from bot.show.tap import Tap
from bot.show.text import counted, listed, paragraphs, shorten, small

PAGE = 4
PLACES = 5
VARIANT_LENGTH = 250
_WON = N_("Won {wins} of {games}.")
KINDS = {
    Kind.PEOPLE: N_("Won {wins} of {games} with people only."),
    Kind.COMPUTERS: N_("Won {wins} of {games} with computers."),
    Kind.GIFTED: N_("Won {wins} of {games} where a Joker gave points or ended it."),
    Kind.DAILY: _WON,
}
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def stats_screen(
    presenters: Mapping[str, AnyPresenter],
    user: int,
    player: Sequence[RunningTotal],
    server: Sequence[RunningTotal],
    page: int,
) -> Screen:
    if not server:
        commands = listed([f"`/{name}`" for name in presenters], "or")
        nothing = _("No game has been finished in this server yet. Start one with {commands}.")
        return Screen([nothing.format(commands=commands)])
    pages = len(chunks(max(player, server, key=len), PAGE))
    page = min(page, pages - 1)
    own, everyone = _record(presenters, f"<@{user}>", player, page), _record(presenters, _("This server"), server, page)
    rule = _(
        "A game counts once you have made a move, even if you leave. Its win and score are yours only if you played "
        "half of it. The server's figures are for people, never computers."
    )
    footer = [rule, *([_("Page {page} of {pages}").format(page=page + 1, pages=pages)] if pages > 1 else [])]
    buttons = row(
        Button(_("Back"), Tap("stats", arg=f"{user}.{page - 1}")) if page else None,
        Button(_("More"), Tap("stats", arg=f"{user}.{page + 1}")) if page + 1 < pages else None,
        Button(_("Leaderboard"), Tap("leaderboard"), Tone.MAIN, "🏆"),
    )
    blocks: list[Block] = [*own, Divider(), *everyone] if own and everyone else [*own, *everyone]
    return Screen([*blocks, Divider(), small("\n".join(footer)), buttons])


def leaderboard_screen(boards: Sequence[tuple[AnyPresenter, Sequence[Place]]], user: int, shown: bool) -> Screen:
    """`shown` is whether the reader lets leaderboards list them."""
    tables = [[f"**{_(presenter.title)}**", *map(_place, places)] for presenter, places in boards if places]
    rule = _(
        "Only games that two people or more played count, and none where a Joker gave points. Fewer games break a tie."
    )
    toggle = (_("Leave me off"), "hide") if shown else (_("List me again"), "show")
    return Screen(
        [
            "### 🏆 " + _("Leaderboard"),
            *paragraphs(*tables or [[_("Nobody is on it yet. Win a game with a friend at the table.")]]),
            small(rule if shown else rule + "\n" + _("You are left off the leaderboard in every server.")),
            row(Button(_("Back"), Tap("stats", arg=f"{user}.0")), Button(toggle[0], Tap("leaderboard", arg=toggle[1]))),
        ]
    )


def variant_name(presenter: AnyPresenter, variant: str, house_rules: Sequence[str] = ()) -> str:
    """Its options as a lobby words them, and its house rules."""
    chosen = (pair.partition("=")[::2] for pair in variant.split())
    helps = [(presenter.option_help[name], value) for name, value in chosen if name in presenter.option_help]
    words = [
        _("{option}: {value}").format(option=_(each.label), value=value_name(each, value)) for each, value in helps
    ]
    rules = presenter.house_rules_in_words(house_rules) if house_rules else []
    return shorten(" · ".join([*words, *rules]), VARIANT_LENGTH) or _("Default rules")


def _record(presenters: Mapping[str, AnyPresenter], whose: str, totals: Sequence[RunningTotal], page: int) -> list[str]:
    """Nothing, not even a heading, on a later page that has none of these totals."""
    on_page = totals[page * PAGE :][:PAGE]
    games = counted(sum(total.games for total in totals), "{n} game", "{n} games")
    lines = [line for total in on_page for line in _total(presenters[total.game], total)]
    return [f"### {whose}: {games}", *lines] if on_page or not page else []


def _total(presenter: AnyPresenter, total: RunningTotal) -> list[str]:
    rules = (
        _("Daily patient") if total.kind is Kind.DAILY else variant_name(presenter, total.variant, total.house_rules)
    )
    facts = [_(KINDS[total.kind]).format(wins=total.wins, games=total.games)]
    if scored := total.games - total.unscored:
        # Translators: {unit} is "points" or "wounds closed".
        average = _("On average, {score} {unit}.")
        facts.append(average.format(score=decimal(total.points / scored), unit=_(presenter.score_unit)))
    facts += [f"{emoji} {total.ratings[stars]}" for stars, (_label, emoji) in STARS.items() if stars in total.ratings]
    return [f"**{_(presenter.title)}** · {rules}", small(" ".join(facts))]


def _place(place: Place) -> str:
    record = _(_WON).format(wins=place.wins, games=place.games)
    return f"{_MEDALS.get(place.rank, f'**{place.rank}**')} <@{place.user}> · {record}"
