"""/stats: a player's record and the server's, with a line for each game, variant and kind of table."""

from collections.abc import Mapping, Sequence

from bot.domain.results import Kind, RunningTotal
from bot.show.presenter import AnyPresenter
from bot.show.screen import Block, Button, Divider, Screen, Tap, chunks, row
from bot.show.text import counted, shorten, small

PAGE = 4
VARIANT_LENGTH = 250
KINDS = {
    Kind.PEOPLE: "with people only",
    Kind.COMPUTERS: "with computers",
    Kind.GIFTED: "where a Joker gave points or ended it",
}


def stats_screen(
    presenters: Mapping[str, AnyPresenter],
    user: int,
    player: Sequence[RunningTotal],
    server: Sequence[RunningTotal],
    page: int,
) -> Screen:
    if not server:
        commands = " or ".join(f"`/{name}`" for name in presenters)
        return Screen([f"No game has been finished in this server yet. Start one with {commands}."])
    pages = len(chunks(max(player, server, key=len), PAGE))
    page = min(page, pages - 1)
    blocks: list[Block] = [
        *_record(presenters, f"<@{user}>", "Won", player, page),
        Divider(),
        *_record(presenters, "This server", "People won", server, page),
    ]
    if pages > 1:
        back = Button("Back", Tap("stats", arg=f"{user}.{page - 1}")) if page else None
        more = Button("More", Tap("stats", arg=f"{user}.{page + 1}")) if page + 1 < pages else None
        blocks += ["", small(f"Page {page + 1} of {pages}. The most played come first."), row(back, more)]
    return Screen(blocks)


def variant_name(presenter: AnyPresenter, variant: str) -> str:
    """Its options, by the labels that a lobby gives them."""
    chosen = (pair.partition("=") for pair in variant.split())
    words = ", ".join(f"{presenter.option_help[name].label.lower()}: {value}" for name, _, value in chosen)
    return shorten(words.replace("_", " "), VARIANT_LENGTH) or "default rules"


def _record(
    presenters: Mapping[str, AnyPresenter], whose: str, won: str, tallies: Sequence[RunningTotal], page: int
) -> list[str]:
    games = sum(tally.games for tally in tallies)
    lines = [f"### {whose}: {counted(games, '{n} game', '{n} games')}"]
    for tally in tallies[page * PAGE :][:PAGE]:
        presenter = presenters[tally.game]
        average = f"{tally.points / tally.games:z.1f}".replace("-", "−")
        lines.append(f"**{presenter.title}** · {variant_name(presenter, tally.variant)}")
        wins = f"{won} {tally.wins} of {tally.games} {KINDS[tally.kind]}"
        lines.append(small(f"{wins}. On average, {average} {presenter.score_unit}."))
    return lines
