"""The one path of every change: take the table's lock, check, commit, and only then tell anyone."""

import asyncio
import logging
from collections.abc import Callable
from weakref import WeakValueDictionary

from bot.domain.game_spec import GameSpec
from bot.domain.refusals import RefusedError, Why
from bot.domain.tables import Clearance, Status
from bot.host import clocks, erasure, quotas, seating, sittings
from bot.host.change import Change
from bot.host.outcome import bookkeeping, shares
from bot.host.table import Table
from bot.host.uptime import Uptime
from bot.store.database import Statement, StoreError
from bot.store.store import Store
from bot.store.tables import Line, StoredTable, saving

log = logging.getLogger(__name__)


class Committer:
    def __init__(self, store: Store, uptime: Uptime) -> None:
        self.store, self.uptime = store, uptime
        self.specs: dict[str, GameSpec] = {}
        self.live: dict[int, Table] = {}
        self.by_channel: dict[int, Table] = {}
        self.nights: dict[int, Table] = {}
        self.on_commit: Callable[[Table, bool], None] = lambda table, by_computers: None
        self._unsaved: dict[int, float] = {}
        """Since when each table's changes have failed to save. The next saved change refunds that time."""
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._closed = False

    async def close(self) -> None:
        """Refuse new changes, and let those under way finish."""
        self._closed = True
        for lock in list(self._locks.values()):
            async with lock:
                pass

    def lock(self, key: int) -> asyncio.Lock:
        if self._closed:
            raise RefusedError(Why.SHUTTING_DOWN)
        return self._locks.setdefault(key, asyncio.Lock())

    async def table(self, table_id: int) -> Table:
        if table := self.live.get(table_id):
            return table
        async with self.lock(table_id):
            return self.live.get(table_id) or await self.load(table_id)

    async def apply(self, table_id: int, action: Callable[[Change], None]) -> Table:
        async with self.lock(table_id):
            change = self._begin(self.live.get(table_id) or await self.load(table_id))
            try:
                action(change)
            except RefusedError as refusal:
                refusal.table = change.before.state if refusal.table in (None, change.state) else refusal.table
                raise
            return change.before if change.empty else await self.commit(change)

    async def think(self, table_id: int, action: Callable[[Change], None]) -> Change:
        """Like `apply` for computers' moves, which run in a thread so as not to hold up other tables."""
        async with self.lock(table_id):
            change = self._begin(self.live.get(table_id) or await self.load(table_id))
            await asyncio.to_thread(action, change)
            if not change.empty:
                await self.commit(change, by_computers=True)
            return change

    def _begin(self, table: Table) -> Change:
        change = Change(table, self.uptime.now(), self.uptime.lost)
        if (since := self._unsaved.get(table.id)) is not None:
            clocks.refund(change, change.now - since)
        return change

    async def load(self, table_id: int) -> Table:
        try:
            stored = await self.store.tables.load(table_id)
            table = await asyncio.to_thread(self._replay, stored) if stored else None
        except StoreError:
            raise
        except Exception as error:
            # The message could name a card, so only its kind is logged.
            log.error("Table %s cannot be read (%s) and is left as it is", table_id, type(error).__name__)
            raise RefusedError(Why.UNREADABLE) from None
        if not table:
            raise RefusedError(Why.NO_TABLE)
        return table

    def _replay(self, stored: StoredTable) -> Table:
        table = Table.replayed(self.specs[stored.state.game], stored)
        sittings.derive(table)
        return table

    async def commit(self, change: Change, by_computers: bool = False) -> Table:
        state, changes = change.state, (change, *change.opened)
        for user in (*state.people, *state.queue):
            if not change.before.state.includes(user):
                quotas.check_new_seat(self.live.values(), user)
        statements = [statement for each in changes for statement in self._statements(each)]
        try:
            await self.store.database.write(*statements)
        except StoreError:
            if state.id in self.live:
                self._unsaved.setdefault(state.id, change.now)
            raise
        self._unsaved.pop(state.id, None)
        for each in changes:
            if each.state.status is not each.before.state.status or not each.before.state.revision:
                log.info("Table %s (%s, server %s): %s", each.state.id, state.game, state.guild, each.state.status)
            self.publish(each.table, by_computers)
        if _erased_something(change):
            await self.store.database.scrub()
        return change.table

    def _statements(self, change: Change) -> list[Statement]:
        before, table = change.before, change.table
        erasing = not table.state.live and bool(table.state.forgotten)
        _finish(change)
        known, mentioned = before.mentioned if before.state.revision else set(), table.mentioned
        return [
            *saving(
                table.state,
                table.seed,
                lines=_new_lines(before, table, rewritten=erasing),
                words={move: words for move, words in table.words.items() if before.words.get(move) != words},
                unsaid=before.words.keys() - table.words.keys(),
                arrived=mentioned - known,
                departed=known - mentioned,
            ),
            *bookkeeping(before, table, self.uptime.wall_clock()),
        ]

    def publish(self, table: Table, by_computers: bool = False) -> None:
        channel = table.state.channel
        if table.state.weekly:
            self.nights[table.id] = table
        else:
            self.nights.pop(table.id, None)
        if not channel:
            # A table in no channel, such as the daily deal, has no clocks and is shown only by its own cog.
            return
        if table.state.live:
            self.live[table.id] = self.by_channel[channel] = table
        elif (old := self.live.pop(table.id, None)) and self.by_channel.get(channel) is old:
            del self.by_channel[channel]
        self.on_commit(table, by_computers)


def _erased_something(change: Change) -> bool:
    before, words = change.before, change.table.words
    struck = any(each.clearance is Clearance.STRUCK and before.words.get(move) != each for move, each in words.items())
    return struck or (not change.state.live and bool(before.mentioned - change.table.mentioned))


def _new_lines(before: Table, after: Table, rewritten: bool) -> dict[int, Line]:
    first = 0 if rewritten else len(before.lines)
    return {n: line for n, line in enumerate(after.lines[first:], first) if before.lines[n : n + 1] != (line,)}


def _finish(change: Change) -> None:
    """The bookkeeping that follows every change."""
    state = change.state
    state.revision += 1
    state.saved = change.now
    if not state.live:
        state.clocks, state.drafts, state.pause = {}, {}, None
        state.ousting, state.starts = {}, None
        if state.status is Status.OVER and change.before.state.live and not state.practice:
            state.series = state.series.extended([share.user for share in shares(change.table) if share.won])
        if state.forgotten:
            erasure.erase_ids(change)
        return
    seating.advance_queue(change)
    if state.host not in state.people:
        seating.pass_hosting(change)
    seating.tell_the_game(change)
    if state.daily is None:
        clocks.wind(change)
    sittings.record(change.table)
