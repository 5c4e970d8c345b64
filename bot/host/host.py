"""The one path of every change: take the table's lock, check, commit, and only then tell anyone."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Concatenate, ParamSpec
from weakref import WeakValueDictionary

from bot.domain.game_spec import GameSpec
from bot.domain.refusals import RefusedError, Why
from bot.domain.tables import Person, Setup, Standing, Status
from bot.host import clocks, erasure, lobby, quotas, seating
from bot.host.change import Change
from bot.host.outcome import result_of
from bot.host.scheduler import Scheduler
from bot.host.table import Table
from bot.store.results import recording
from bot.store.store import Store
from bot.store.tables import Line

log = logging.getLogger(__name__)
P = ParamSpec("P")


class Host:
    def __init__(self, store: Store, wall_clock: Callable[[], float], pace: float, timed: bool = True) -> None:
        self.store = store
        self.specs: dict[str, GameSpec] = {}
        self.live: dict[int, Table] = {}
        self.listener: Callable[[Table], None] = lambda table: None
        """Hears of each table after it is committed."""
        self.time = Scheduler(self, wall_clock, pace, timed)
        self._channels: dict[int, int] = {}
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._closed = False

    def offer(self, spec: GameSpec) -> None:
        self.specs[spec.game.name] = spec

    async def start(self) -> None:
        """Carry on with every stored table that is live or has something left to tell."""
        tables = []
        for table_id in await self.store.tables.active():
            with suppress(RefusedError):
                tables.append(await self._load(table_id))
        await self.time.carry_on(tables)
        for table in tables:
            self._publish(table)
        log.info("Live tables to carry on with: %d", len(self.live))

    async def close(self) -> None:
        """Refuse new changes, and let those under way finish."""
        self._closed = True
        await self.time.close()
        for lock in list(self._locks.values()):
            async with lock:
                pass

    def in_channel(self, channel: int) -> Table | None:
        return self.live.get(self._channels.get(channel, 0))

    async def table(self, table_id: int) -> Table:
        if table := self.live.get(table_id):
            return table
        async with self._lock(table_id):
            return self.live.get(table_id) or await self._load(table_id)

    async def open(
        self, game: str, guild: int, channel: int, person: Person, setup: Setup, after: Table | None = None
    ) -> Table:
        """Open a lobby, perhaps as the rematch of an earlier table."""
        async with self._lock(guild):
            if channel in self._channels:
                raise RefusedError(Why.CHANNEL_BUSY)
            quotas.check_new_table(self.live.values(), guild, person.id)
            change = Change(lobby.new_table(self.specs[game], guild, channel, person, setup), self.time.now())
            lobby.configure(change, person, setup)
            if after:
                lobby.carry_over(change, after.state)
            return await self._commit(change)

    async def rematch(self, old: Table, person: Person, setup: Setup) -> Table:
        """The first tap opens the lobby, and everyone else's joins it."""
        state = old.state
        if person.id in state.barred:
            raise RefusedError(Why.BARRED)
        if setup.invite_only and person.id not in {*state.invited, *state.sat}:
            raise RefusedError(Why.NOT_INVITED)
        try:
            return await self.open(state.game, state.guild, state.channel, person, setup, after=old)
        except RefusedError:
            current = self.in_channel(state.channel)
            if not current or current.state.rematch_of != old.id or current.state.status is not Status.LOBBY:
                raise
            return await self.apply(current.id, seating.join, person)

    async def apply(
        self, table_id: int, action: Callable[Concatenate[Change, P], None], *args: P.args, **kwargs: P.kwargs
    ) -> Table:
        """Make one change. If the action or the commit raises, the table is as it was."""
        async with self._lock(table_id):
            change = self.time.begin(self.live.get(table_id) or await self._load(table_id))
            action(change, *args, **kwargs)
            return change.before if change.empty else await self._commit(change)

    async def think(self, table_id: int, action: Callable[[Change], None]) -> None:
        """Like `apply`, for an action slow enough to hold up other tables."""
        async with self._lock(table_id):
            if table := self.live.get(table_id):
                change = self.time.begin(table)
                await asyncio.to_thread(action, change)
                if not change.empty:
                    await self._commit(change, by_computers=True)

    async def forget(self, user: int) -> list[Table]:
        """Erase a person, and return the readable tables that knew of them."""
        changed = []
        for table_id in await self.store.tables.mentioning(user):
            try:
                changed.append(await self.apply(table_id, erasure.forget, user))
            except RefusedError as refusal:
                if refusal.why is not Why.UNREADABLE:
                    raise
                await self.store.tables.blot_out(table_id, user)
        await self.store.forget(user)
        return changed

    def _lock(self, key: int) -> asyncio.Lock:
        if self._closed:
            raise RefusedError(Why.SHUTTING_DOWN)
        return self._locks.setdefault(key, asyncio.Lock())

    async def _load(self, table_id: int) -> Table:
        try:
            stored = await self.store.tables.load(table_id)
            table = stored and Table.replayed(self.specs[stored.state.game], stored)
        except (ValueError, LookupError) as error:
            # The message could name a card, so only its kind is logged.
            log.error("Table %s cannot be read (%s) and is left as it is", table_id, type(error).__name__)
            raise RefusedError(Why.UNREADABLE) from None
        if not table:
            raise RefusedError(Why.NO_TABLE)
        return table

    async def _commit(self, change: Change, by_computers: bool = False) -> Table:
        before, table, state = change.before, change.table, change.state
        for user in state.people:
            if before.state.seat_of(user) is None:
                quotas.check_new_seat(self.live.values(), user)
        erasing = not state.live and bool(state.forgotten)
        _tidy(change)
        result = result_of(table) if state.status is Status.OVER and before.state.live else None
        known = before.state.mentioned if before.state.revision else set()
        words = {move: words for move, words in table.words.items() if before.words.get(move) != words}
        with self.time.saving(change):
            await self.store.tables.save(
                state,
                table.seed,
                lines=_new_lines(before, table, rewritten=erasing),
                words=words,
                arrived=state.mentioned - known,
                departed=known - state.mentioned,
                also=recording(state, result, self.time.uptime.wall_clock()) if result else (),
            )
        if state.status is not before.state.status or not before.state.revision:
            log.info("Table %s (%s, server %s): %s", table.id, state.game, state.guild, state.status)
        self._publish(table, by_computers)
        if erasing or any(changed.standing is Standing.STRUCK for changed in words.values()):
            await self.store.database.scrub()
        return table

    def _publish(self, table: Table, by_computers: bool = False) -> None:
        channel = table.state.channel
        if table.state.live:
            self.live[table.id], self._channels[channel] = table, table.id
        elif self.live.pop(table.id, None) and self._channels.get(channel) == table.id:
            del self._channels[channel]
        self.time.watch(table, wake_computers=not by_computers)
        self.listener(table)


def _new_lines(before: Table, after: Table, rewritten: bool) -> dict[int, Line]:
    first = 0 if rewritten else len(before.lines)
    return {n: line for n, line in enumerate(after.lines[first:], first) if before.lines[n : n + 1] != (line,)}


def _tidy(change: Change) -> None:
    """What follows from any change, whatever it was."""
    state = change.state
    state.revision += 1
    state.saved = change.now
    if not state.live:
        state.clocks, state.drafts, state.pause = {}, {}, None
        state.ousting = {}
        if state.forgotten:
            erasure.erase_ids(change)
        return
    if state.host not in state.people:
        seating.pass_hosting(change)
    seating.tell_the_game(change)
    clocks.wind(change)
