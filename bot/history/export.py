"""A server's finished games as spreadsheets, read a page at a time so that live tables carry on."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import suppress

from bot.domain.results import Finished
from bot.history import sheets
from bot.host.host import Host
from bot.host.table import Table
from bot.show.export import Export
from bot.show.presenter import AnyPresenter
from bot.store.results import Results

PAGE = 100
MOST_GAMES = 5000
MOST_BYTES = 8_000_000
"""In all the files together. Discord takes 10 MiB from any bot."""


async def export(host: Host, presenters: Mapping[str, AnyPresenter], guild: int, before: int) -> Export:
    """The newest games before this result's id, as many as one message can carry."""
    # Games that finish from here on are left for the next export, or they would shift the numbering.
    before = max((newest.id + 1 for newest in await host.store.results.latest(guild, 1, before)), default=0)
    total = await host.store.results.count(guild, before)
    files = {sheet: bytearray(sheets.heading(sheet)) for sheet in sheets.COLUMNS}
    games = unreadable = 0
    async for finished in _newest_first(host.store.results, guild, before):
        played = await _played(host, presenters, finished)
        ratings = await host.store.ratings.of(finished.table)
        rows = await asyncio.to_thread(sheets.game_rows, total - games, finished, ratings, played)
        if games == MOST_GAMES or sum(map(len, (*files.values(), *rows.values()))) > MOST_BYTES:
            break
        for sheet, lines in rows.items():
            files[sheet] += lines
        games, before = games + 1, finished.id
        unreadable += played is None
    return Export({sheet: bytes(lines) for sheet, lines in files.items()}, games, unreadable, total - games, before)


async def _newest_first(results: Results, guild: int, before: int) -> AsyncIterator[Finished]:
    while page := await results.latest(guild, PAGE, before):
        for finished in page:
            yield finished
        before = page[-1].id


async def _played(
    host: Host, presenters: Mapping[str, AnyPresenter], finished: Finished
) -> tuple[AnyPresenter, Table] | None:
    """None if the table's data is damaged, which must not cost the server its other games."""
    game = finished.result.game
    with suppress(ValueError, LookupError):
        if stored := await host.store.tables.load(finished.table):
            return presenters[game], await asyncio.to_thread(Table.replayed, host.specs[game], stored)
    return None
