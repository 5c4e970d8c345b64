"""A server's finished games as spreadsheets, read a game at a time so that live tables carry on."""

import asyncio
import time
from collections.abc import Mapping
from contextlib import suppress

from bot.domain.results import Finished
from bot.history import sheets
from bot.history.redaction import Redactor
from bot.history.replay import sealed_days
from bot.history.sheets import Met
from bot.host.host import Host
from bot.host.table import Table
from bot.show.language import ENGLISH, speaking
from bot.show.playtest import Export
from bot.show.presenter import AnyPresenter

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
        files = {sheet: bytearray(sheets.heading(sheet)) for sheet in sheets.COLUMNS}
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
                rows = sheets.game_rows(number, finished, ratings, played, met)
            return rows, bool(played), time.thread_time() - started

        rows, whole, seconds = await asyncio.to_thread(work)
        # The thread competes with the event loop for the GIL, so exports rest for as long as they work.
        await asyncio.sleep(seconds)
        return rows, whole
