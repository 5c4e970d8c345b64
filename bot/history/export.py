"""A server's finished games as spreadsheets that name nobody, read a game at a time so that live tables carry on."""

import asyncio
import csv
import io
import re
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime

from bot.domain.results import Finished, Rating
from bot.history.redaction import Redactor, seat_label
from bot.history.replay import sealed_days, shown_words
from bot.host.host import Host
from bot.host.table import Table
from bot.show.language import ENGLISH, speaking
from bot.show.playtest import Export
from bot.show.presenter import AnyPresenter
from bot.show.screen import plain

MOST_GAMES = 5000
MOST_BYTES = 8_000_000
"""In all the files together. Discord takes 10 MiB from any bot."""
Cell = str | int | date | None
Met = dict[int, Redactor]
"""By a house rule's author, for everyone whom they have shared a table with. The rule may have come from there."""
_FACTS = ("arteries", "wasted_bandages", "certain_after", "objective", "mission")
"""Each game's presenter fills in its own."""
_GAME = ("game_number", "date", "game", "variant", "kind", "seats")
COLUMNS = {
    "results": (*_GAME, "seat", "player", "score", "won", "moves", "seconds", *_FACTS),
    "jokers": (*_GAME, "seat", "words", "effect", "stood", "allowed", "objected", "by_moderator", "form", "claimant"),
    "ratings": (*_GAME, "seat", "rating", "comment", "score", "won"),
}
# In much of Europe, Excel starts a new cell at a semicolon, even one inside quotes.
_FORMULA = re.compile(r'(?:^|(?<=;))(?=[\s"]*[=+\-@])')
# Left alone, the comment "10/10" becomes the tenth of October.
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*+"
_VALUE = re.compile(rf"true|false|(?=.*\d)(?:[\W\d]|[et]|[ap]m|{_MONTH})+", re.IGNORECASE)


class Exporter:
    """Each server has one export at a time, and servers take turns by the game, so none waits for another's to end."""

    def __init__(self, host: Host, presenters: Mapping[str, AnyPresenter]) -> None:
        self._host, self._presenters = host, presenters
        self._busy: set[int] = set()
        self._turn = asyncio.Lock()

    async def export(self, guild: int, before: int) -> Export | None:
        """The newest games before this result's id, as many as one message can carry. None if one is under way."""
        if guild in self._busy:
            return None
        self._busy.add(guild)
        try:
            return await self._export(guild, before)
        finally:
            self._busy.remove(guild)

    async def _export(self, guild: int, before: int) -> Export:
        results, sealed = self._host.store.results, await sealed_days(self._host, guild)
        # The byte order mark is how Excel knows that a file is UTF-8.
        files = {sheet: bytearray(_csv([columns]), "utf-8-sig") for sheet, columns in COLUMNS.items()}
        games = unreadable = older = number = 0
        met: Met = {}
        async for finished in results.newest_first(guild, before):
            # Counting up to the first one leaves out games that finish meanwhile, which would shift the numbering.
            number = number - 1 if number else await results.count(guild, finished.id + 1)
            if finished.result.daily in sealed:
                continue
            async with self._turn:
                rows, whole = await self._rows(number, finished, met)
            if games == MOST_GAMES or sum(map(len, (*files.values(), *rows.values()))) > MOST_BYTES:
                older = number
                break
            for sheet, lines in rows.items():
                files[sheet] += lines
            games, before = games + 1, finished.id
            unreadable += not whole
        return Export({sheet: bytes(lines) for sheet, lines in files.items()}, games, unreadable, older, before)

    async def _rows(self, number: int, finished: Finished, met: Met) -> tuple[dict[str, bytes], bool]:
        """One game's rows, and whether its table could be read. A damaged one must not cost the server the others."""
        store, game, stored = self._host.store, finished.result.game, None
        ratings = await store.ratings.of(finished.table)
        with suppress(ValueError, LookupError):
            stored = await store.tables.load(finished.table)
        if stored:
            house_rules = (words for move, words in stored.words.items() if move < len(stored.state.setup.house_rules))
            for author in {words.author for words in house_rules} - met.keys():
                names = await store.personal.names_met(author)
                known = [(user, name) for guild, user, name in names if guild == stored.state.guild]
                met[author] = await asyncio.to_thread(Redactor, known, {})

        def work() -> tuple[dict[str, bytes], bool, float]:
            started, played = time.thread_time(), None
            with suppress(ValueError, LookupError):
                table = Table.replayed(self._host.specs[game], stored) if stored else None
                played = (self._presenters[game], table) if table and table.game and table.game.over else None
            with speaking(ENGLISH):
                rows = _game_rows(number, finished, ratings, played, met)
            return rows, bool(played), time.thread_time() - started

        rows, whole, seconds = await asyncio.to_thread(work)
        # The thread competes with the event loop for the GIL, so exports rest for as long as they work.
        await asyncio.sleep(seconds)
        return rows, whole


def _game_rows(
    number: int, finished: Finished, ratings: Sequence[Rating], played: tuple[AnyPresenter, Table] | None, met: Met
) -> dict[str, bytes]:
    """What one game adds to each sheet. If its table could not be read, typed text is left out."""
    result = finished.result
    day = datetime.fromtimestamp(finished.when, UTC).date()
    game = (number, day, result.game, result.variant or "default", result.kind, len(result.players))
    standings = [(score, int(seat in result.winners)) for seat, score in enumerate(result.scores)]
    comments = {r.seat: Redactor.at(played[1].state)(r.comment) for r in ratings if r.comment} if played else {}
    details = _details(*played, finished.when) if played else [[None] * (1 + len(_FACTS))] * len(result.players)
    sheets: dict[str, Iterable[Sequence[Cell]]] = {
        "results": [(n + 1, who, *standings[n], result.moves, *details[n]) for n, who in enumerate(result.players)],
        "jokers": _jokers(*played, met) if played else (),
        "ratings": [(r.seat + 1, r.stars, comments.get(r.seat), *standings[r.seat]) for r in ratings],
    }
    return {sheet: _csv((*game, *row) for row in rows).encode() for sheet, rows in sheets.items()}


def _details(presenter: AnyPresenter, table: Table, finished: int) -> list[list[Cell]]:
    """By seat. A game from before its start was recorded has no length."""
    assert table.game is not None
    facts, began = presenter.playtest_facts(table.game.view()), table.state.began
    seconds = max(finished - int(began), 0) if began else None
    return [[seconds, *(facts[name][n] if name in facts else None for name in _FACTS)] for n in range(table.game.seats)]


def _jokers(presenter: AnyPresenter, table: Table, met: Met) -> Iterator[Sequence[Cell]]:
    assert table.game is not None
    words = shown_words(table)
    for move in presenter.free_moves(table.game.view(), [seat_label(seat) for seat in range(table.game.seats)]):
        said = " / ".join(words[number] for number in move.said_at if number in words)
        said = said and Redactor.at(table.state)(said)
        if said and move.form == "house":
            said = met[table.words[move.said_at[0]].author](said)
        verdict = (int(move.stands), move.allowed, move.objected, int(move.by_moderator))
        seat = None if move.form == "house" else move.seat + 1
        claimant = None if move.claimant is None else move.claimant + 1
        yield (seat, said, plain([move.effect]), *verdict, move.form, claimant)


def _csv(rows: Iterable[Sequence[Cell]]) -> str:
    text = io.StringIO()
    plain, quoting = csv.writer(text), csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    for row in rows:
        # LibreOffice offers to split at semicolons as well as commas, but not inside quotes.
        writer = quoting if any(";" in str(cell) for cell in row) else plain
        writer.writerow(map(_kept_as_text, row))
    return text.getvalue()


def _kept_as_text(cell: Cell) -> Cell:
    """An apostrophe stops text from becoming a formula or a value. Numbers get none, so negative scores add up."""
    if not isinstance(cell, str):
        return cell
    text = _FORMULA.sub("'", cell)
    return f"'{text}" if _VALUE.fullmatch(text) and not text.startswith("'") else text
