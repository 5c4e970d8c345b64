"""A server's finished games as spreadsheets, read a game at a time so that live tables carry on."""

import asyncio
import time
from collections.abc import AsyncIterator, Mapping
from contextlib import suppress

from bot.domain.results import Finished
from bot.history import sheets
from bot.history.replay import sealed
from bot.host.host import Host
from bot.host.table import Table
from bot.show.language import ENGLISH, speaking
from bot.show.playtest import Export
from bot.show.presenter import AnyPresenter
from bot.store.results import Results

PAGE = 100
MOST_GAMES = 5000
MOST_BYTES = 8_000_000
"""In all the files together. Discord takes 10 MiB from any bot."""


class Exporter:
    """Each server has one export at a time, and servers take turns by the game, so none waits for another's to end."""

    def __init__(self, host: Host, presenters: Mapping[str, AnyPresenter]) -> None:
        self._host, self._presenters = host, presenters
        self._busy: set[int] = set()
        self._turn = asyncio.Lock()

    async def export(self, guild: int, before: int) -> Export | None:
        """None while this server has an export under way."""
        if guild in self._busy:
            return None
        self._busy.add(guild)
        try:
            return await export(self._host, self._presenters, guild, before, self._turn)
        finally:
            self._busy.remove(guild)


async def export(
    host: Host, presenters: Mapping[str, AnyPresenter], guild: int, before: int, turn: "asyncio.Lock | None" = None
) -> Export:
    """The newest games before this result's id, as many as one message can carry. `turn` is held for each game."""
    # Games that finish from here on are left for the next export, or they would shift the numbering.
    before = max((newest.id + 1 for newest in await host.store.results.latest(guild, 1, before)), default=0)
    number = await host.store.results.count(guild, before) + 1
    files = {sheet: bytearray(sheets.heading(sheet)) for sheet in sheets.COLUMNS}
    games = unreadable = older = 0
    async for finished in _newest_first(host.store.results, guild, before):
        number -= 1
        if sealed(finished.result.daily, host.time.uptime.wall_clock()):
            continue
        async with turn or asyncio.Lock():
            rows, whole = await _rows(host, presenters, number, finished)
        if games == MOST_GAMES or sum(map(len, (*files.values(), *rows.values()))) > MOST_BYTES:
            older = number
            break
        for sheet, lines in rows.items():
            files[sheet] += lines
        games, before = games + 1, finished.id
        unreadable += not whole
    return Export({sheet: bytes(lines) for sheet, lines in files.items()}, games, unreadable, older, before)


async def _newest_first(results: Results, guild: int, before: int) -> AsyncIterator[Finished]:
    while page := await results.latest(guild, PAGE, before):
        for finished in page:
            yield finished
        before = page[-1].id


async def _rows(
    host: Host, presenters: Mapping[str, AnyPresenter], number: int, finished: Finished
) -> tuple[dict[str, bytes], bool]:
    """One game's rows, and whether its table could be read. A damaged one must not cost the server the others."""
    game, ratings, stored = finished.result.game, await host.store.ratings.of(finished.table), None
    with suppress(ValueError, LookupError):
        stored = await host.store.tables.load(finished.table)

    def work() -> tuple[dict[str, bytes], bool, float]:
        started, played = time.thread_time(), None
        with suppress(ValueError, LookupError):
            played = (presenters[game], Table.replayed(host.specs[game], stored)) if stored else None
        with speaking(ENGLISH):
            return sheets.game_rows(number, finished, ratings, played), bool(played), time.thread_time() - started

    rows, whole, seconds = await asyncio.to_thread(work)
    # The thread competes with the event loop for the GIL, so exports rest for as long as they work.
    await asyncio.sleep(seconds)
    return rows, whole
