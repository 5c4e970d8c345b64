"""/stats: one short page, and behind it the records by variant and kind of table, and the leaderboard."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from msgspec import Struct

from bot.domain.results import Kind, Place, RunningTotal
from bot.engine.errors import RulesError
from bot.show.bleeder.shift import patient_title
from bot.show.language import N_, _, decimal
from bot.show.names import NAME_LENGTH
from bot.show.playtest import STARS
from bot.show.presenter import AnyPresenter
from bot.show.screen import Block, Button, Divider, Screen, Tone, row
from bot.show.setup import value_name
from bot.show.tap import Tap
from bot.show.text import counted, escape, listed, paragraphs, shorten, small

Presenters = Mapping[str, AnyPresenter]
PAGE = 4
PLACES = 5
PODIUM = 3
VARIANT_LENGTH = 250
JOKER_LENGTH = 100
_WON = N_("Won {wins} of {games}.")
KINDS = {
    Kind.PEOPLE: N_("Won {wins} of {games} with people only."),
    Kind.COMPUTERS: N_("Won {wins} of {games} with computers."),
    Kind.GIFTED: N_("Won {wins} of {games} where a Joker gave points or ended it, with no vote."),
    Kind.DAILY: _WON,
}
_NOBODY = N_("Nobody is on it yet. Win a game with a friend at the table.")
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


class Favourite(Struct, frozen=True):
    """A Joker that the table voted through. With no person's vote for it, the computers did."""

    words: str
    author: int
    allowed: int
    objected: int


class Story(Struct, frozen=True):
    """What a server has been up to."""

    month: Mapping[str, Sequence[Place]]
    patient: int
    """The furthest that has been saved, or 0."""
    medics: Sequence[int]
    jokers: Sequence[Favourite]
    names: Mapping[int, str]
    """Of those who may be listed."""

    @property
    def people(self) -> list[int]:
        ranked = (place.user for places in self.month.values() for place in places)
        return [*ranked, *self.medics, *(joker.author for joker in self.jokers)]


class Split(Struct, frozen=True):
    """A page of one player's totals, or the server's."""

    games: int
    totals: Sequence[tuple[RunningTotal, Mapping[int, str]]]
    """Each with the words typed for its house rules."""


def nothing_yet(presenters: Presenters) -> Screen:
    nothing = _("No game has been finished in this server yet. Start one with {commands}.")
    return Screen([nothing.format(commands=listed([f"`/{name}`" for name in presenters], "or"))])


def stats_screen(presenters: Presenters, user: int, totals: Sequence[RunningTotal], story: Story) -> Screen:
    record, month, patient, jokers = [_heading(f"<@{user}>", sum(total.games for total in totals))], [], [], []
    for game, presenter in presenters.items():
        if own := [total for total in totals if total.game == game]:
            won = _(_WON).format(wins=sum(total.wins for total in own), games=sum(total.games for total in own))
            record.append(f"{_(presenter.title)} · {won}")
        if places := story.month[game]:
            podium = (f"{medal(p.rank)}\xa0{member_name(p.user, p.name)}\xa0({p.wins})" for p in places)
            month.append(f"{_(presenter.title)} · {' '.join(podium)}")
    if story.patient:
        medics = listed([member_name(medic, story.names[medic]) for medic in story.medics])
        patient = ["🚑 " + _("**Furthest patient**"), patient_title(story.patient)]
        patient += [small(_("Saved by {names}").format(names=medics))] if medics else []
    for joker in story.jokers:
        author = f"{member_name(joker.author, story.names[joker.author])} · " if joker.author in story.names else ""
        words = _("“{words}”").format(words=escape(shorten(joker.words, JOKER_LENGTH)))
        jokers += [words, small(f"{author}👍 {joker.allowed or '🤖'}")]
    standings = ["🏆 " + _("**Wins this month**"), *(month or [small(_(_NOBODY))])]
    buttons = row(
        Button(_("By variant"), Tap("stats", arg=f"{user}.0")), Button(_("Leaderboard"), Tap("leaderboard"), emoji="🏆")
    )
    return Screen(
        [*paragraphs(record, standings, patient, jokers and ["🃏 " + _("**Best-liked Jokers**"), *jokers]), buttons]
    )


def split_screen(presenters: Presenters, user: int, player: Split, server: Split, page: int, pages: int) -> Screen:
    blocks: list[Block] = []
    for whose, split in ((f"<@{user}>", player), (_("This server"), server)):
        if split.totals or not page:
            lines = [line for total, words in split.totals for line in _total(presenters[total.game], total, words)]
            blocks += [_heading(whose, split.games), *lines, Divider()]
    rule = _(
        "A game counts once you have made a move, even if you leave. Its win and score are yours only if you played "
        "half of it. The server's figures are for people, never computers."
    )
    footer = [rule, *([_("Page {page} of {pages}").format(page=page + 1, pages=pages)] if pages > 1 else [])]
    buttons = row(
        Button(_("Back"), Tap("stats", arg=f"{user}.{page - 1}" if page else str(user))),
        Button(_("More"), Tap("stats", arg=f"{user}.{page + 1}"), Tone.MAIN) if page + 1 < pages else None,
    )
    return Screen([*blocks, small("\n".join(footer)), buttons])


def leaderboard_screen(presenters: Presenters, boards: Mapping[str, Sequence[Place]], user: int, shown: bool) -> Screen:
    """`shown` is whether the reader lets leaderboards list them."""
    tables = [[f"**{_(presenters[game].title)}**", *map(_place, places)] for game, places in boards.items() if places]
    rule = _(
        "Only games that two people or more played count, and none where a Joker gave points with no vote. "
        "Fewer games break a tie."
    )
    toggle = (_("Leave me off"), "hide") if shown else (_("List me again"), "show")
    return Screen(
        [
            "### 🏆 " + _("Leaderboard"),
            *paragraphs(*tables or [[_(_NOBODY)]]),
            small(rule if shown else rule + "\n" + _("You are left off the leaderboard in every server.")),
            row(Button(_("Back"), Tap("stats", arg=str(user))), Button(toggle[0], Tap("leaderboard", arg=toggle[1]))),
        ]
    )


def variant_name(presenter: AnyPresenter, variant: str, house_rules: Sequence[str], typed: Mapping[int, str]) -> str:
    """Its options as a lobby words them, and its house rules."""
    chosen = (pair.partition("=")[::2] for pair in variant.split())
    helps = [(presenter.option_help[name], value) for name, value in chosen if name in presenter.option_help]
    words = [
        _("{option}: {value}").format(option=_(each.label), value=value_name(each, value)) for each, value in helps
    ]
    # A stored rule may be damaged.
    with suppress(RulesError):
        words += presenter.house_rules_in_words(house_rules, typed)
    return shorten(" · ".join(words), VARIANT_LENGTH) or _("Default rules")


def member_name(user: int, name: str) -> str:
    """Text where there is any, since Discord shows the mention of someone whom it has not cached as a number."""
    return escape(shorten(name, NAME_LENGTH)) or f"<@{user}>"


def medal(rank: int) -> str:
    return _MEDALS.get(rank, f"**{rank}**")


def _heading(whose: str, games: int) -> str:
    return f"### {whose}: " + counted(games, "{n} game", "{n} games")


def _total(presenter: AnyPresenter, total: RunningTotal, typed: Mapping[int, str]) -> list[str]:
    daily = total.kind is Kind.DAILY
    rules = _("Daily patient") if daily else variant_name(presenter, total.variant, total.house_rules, typed)
    facts = [_(KINDS[total.kind]).format(wins=total.wins, games=total.games)]
    if scored := total.games - total.unscored:
        # Translators: {unit} is "points" or "wounds closed".
        average = _("On average, {score} {unit}.")
        facts.append(average.format(score=decimal(total.points / scored), unit=_(presenter.score_unit)))
    facts += [f"{emoji} {total.ratings[stars]}" for stars, (_label, emoji) in STARS.items() if stars in total.ratings]
    return [f"**{_(presenter.title)}** · {rules}", small(" ".join(facts))]


def _place(place: Place) -> str:
    record = _(_WON).format(wins=place.wins, games=place.games)
    return f"{medal(place.rank)} {member_name(place.user, place.name)} · {record}"
