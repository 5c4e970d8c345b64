"""The changes that time brings: computers' moves, and deadlines passing."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from functools import partial

from bot.domain.refusals import RefusedError
from bot.domain.tables import News
from bot.domain.tempo import UNREACHABLE_LIMIT
from bot.host import clocks, computers, seating
from bot.host.change import Change
from bot.host.committer import Committer
from bot.host.table import Table
from bot.host.uptime import OVERSLEPT
from bot.runtime.keyed_tasks import Job, KeyedTasks
from bot.store.database import StoreError

log = logging.getLogger(__name__)
RETRY_SECONDS = 10
DRAIN_SECONDS = 2
MOST_FAULTS = 3
"""In a row, in one table's timed work. Nothing else would move that table on, so it is then closed."""
Action = Callable[[Change], None]
SLICE_SECONDS, REST_SECONDS = 0.1, 0.2
"""How long a table's computers think before they let other tables, and people's taps, have a turn."""
_think = partial(computers.run, seconds=SLICE_SECONDS)


class Scheduler:
    def __init__(self, committer: Committer, pace: float, timed: bool, show: Callable[[Table], None]) -> None:
        self.uptime, self.now, self.timed = committer.uptime, committer.uptime.now, timed
        self._committer, self._pace, self._show = committer, pace, show
        committer.on_commit, self.uptime.ring = self._committed, self._ring
        self._tasks = KeyedTasks()
        self._due: dict[int, float] = {}
        self._appointments: dict[str, tuple[float, Job]] = {}
        self._unreachable: dict[int, float] = {}
        """Since when each table's channel has been unreachable. Its clocks are stopped meanwhile."""
        self._thinking: set[int] = set()
        self._long_runs = asyncio.Lock()
        self._faults: Counter[tuple[str, int]] = Counter()
        self._lost_when_shown = 0.0

    async def carry_on(self, tables: Collection[Table]) -> None:
        """Pick up where the last run left these tables."""
        store = self._committer.store
        unreachable = await store.unreachable.get(0)
        self._unreachable = {table.id: unreachable[table.id] for table in tables if table.id in unreachable}
        moments = [await store.uptime.get(), *self._unreachable.values(), *(table.state.saved for table in tables)]
        self.uptime.carry_on_from(max(moments))
        self._lost_when_shown = self.uptime.lost

    def on_the_wall(self, uptime: float) -> int | None:
        """A deadline as Unix time, or None if clocks are off."""
        return int(uptime + self.uptime.lost) if self.timed else None

    def at(self, key: str, unix_time: float, job: Job) -> None:
        """Run a job at that time, however the wall clock is corrected meanwhile. It replaces any with this key."""
        if self.timed:
            self._appointments[key] = unix_time, job
            self._set_alarm()

    def thinking(self, table_id: int) -> bool:
        """Whether computers are about to move. The table is shown again once they have."""
        return table_id in self._thinking

    def _committed(self, table: Table, by_computers: bool) -> None:
        if not by_computers and computers.due(table):
            self._thinking.add(table.id)
            self._tasks.later(("computers", table.id), self._pace, partial(self._run_computers, table.id))
        self._watch(table)
        self._show(table)

    def _watch(self, table: Table) -> None:
        if not table.state.live:
            self._unreachable.pop(table.id, None)
        since = self._unreachable.get(table.id)
        due = clocks.next_due(table, self.uptime.lost) if since is None else since + UNREACHABLE_LIMIT
        if due is None or not self.timed:
            self._due.pop(table.id, None)
        else:
            self._due[table.id] = due
        self._set_alarm()

    def set_connected(self, connected: bool, ago: float = 0) -> None:
        """`ago` is for a connection that went silent some seconds before that was noticed."""
        for table_id in list(self._committer.live) if ago and self.timed else ():
            self._tasks.soon(("refund", table_id), partial(self._refund, table_id, ago))
        self.uptime.set_down(not connected)
        self._set_alarm()
        if connected:
            self._show_moved_deadlines()

    def channel_lost(self, table_id: int) -> None:
        """Stop a table's clocks: its players cannot be told that they are awaited."""
        if (table := self._committer.live.get(table_id)) and table_id not in self._unreachable:
            self._unreachable[table_id] = self.now()
            self._tasks.soon("unreachable", self._save_unreachable)
            self._watch(table)

    async def channel_found(self, table_id: int) -> None:
        if (since := self._unreachable.get(table_id)) is not None:
            table = await self._committer.apply(table_id, partial(clocks.refund, seconds=self.now() - since))
            self._unreachable.pop(table_id, None)
            self._tasks.soon("unreachable", self._save_unreachable)
            self._watch(table)

    async def close(self) -> None:
        await self._tasks.close(DRAIN_SECONDS)
        self._due.clear()
        self._appointments.clear()
        self.timed, was_timed = False, self.timed
        self.uptime.wake_at(None)
        if was_timed and self._committer.live:
            await self._save_uptime()

    def _set_alarm(self) -> None:
        self.now()
        appointed = (unix_time - self.uptime.lost for unix_time, _job in self._appointments.values())
        self.uptime.wake_at(min((*self._due.values(), *appointed), default=None))

    def _ring(self) -> None:
        now = self.now()
        for table_id in [table_id for table_id, due in self._due.items() if due <= now]:
            del self._due[table_id]
            self._tasks.soon(("clocks", table_id), partial(self._expire, table_id))
        for key, (unix_time, _job) in list(self._appointments.items()):
            if unix_time <= now + self.uptime.lost:
                self._tasks.soon(key, self._appointments.pop(key)[1])
        if self._committer.live:
            self._tasks.soon("uptime", self._save_uptime)
        self._set_alarm()
        self._show_moved_deadlines()

    def _show_moved_deadlines(self) -> None:
        """After an outage or a sleep, boards need their new deadlines, and gatherings keep their Unix time."""
        if abs(self.uptime.lost - self._lost_when_shown) > OVERSLEPT:
            self._lost_when_shown = self.uptime.lost
            for table in list(self._committer.live.values()):
                self._watch(table)
                self._show(table)

    async def _refund(self, table_id: int, seconds: float) -> None:
        with suppress(RefusedError, StoreError):
            await self._committer.apply(table_id, partial(clocks.refund, seconds=seconds))

    async def _save_uptime(self) -> None:
        # If this is not saved, players only gain time after a restart.
        with suppress(StoreError):
            await self._committer.store.uptime.put(0, self.now())

    async def _save_unreachable(self) -> None:
        with suppress(StoreError):
            await self._committer.store.unreachable.put(0, self._unreachable)

    async def _expire(self, table_id: int) -> None:
        with self._attempt(("clocks", table_id), partial(self._expire, table_id), self._act_on_time) as action:
            self._watch(await self._committer.apply(table_id, action))

    def _act_on_time(self, change: Change) -> None:
        # The channel may have gone out of reach since the alarm rang.
        since = self._unreachable.get(change.table.id)
        if since is None:
            clocks.expire(change)
        elif change.now >= since + UNREACHABLE_LIMIT:
            seating.abandon(change)

    async def _run_computers(self, table_id: int) -> None:
        with self._attempt(("computers", table_id), partial(self._run_computers, table_id), _think) as action:
            change = await self._committer.think(table_id, action)
            while change.unfinished:
                # Long runs take turns, and rest for longer than they work, so that they cannot hold up short ones.
                async with self._long_runs:
                    await asyncio.sleep(REST_SECONDS if len(self._committer.live) > 1 else 0)
                    change = await self._committer.think(table_id, action)
        self._thinking.discard(table_id)
        if table := self._committer.live.get(table_id):
            self._show(table)

    @contextmanager
    def _attempt(self, key: tuple[str, int], again: Job, action: Action) -> Iterator[Action]:
        """Yields the action, or one that closes the table if it keeps failing. After any failure, `again` is run."""
        job, table_id = key
        try:
            with suppress(RefusedError):
                yield action if self._faults[key] < MOST_FAULTS else partial(Change.close, news=News.FAULTY)
        except StoreError as error:
            log.warning("Table %s: a change by its %s could not be saved (%s); trying again", table_id, job, error)
            self._tasks.later(key, RETRY_SECONDS, again)
        except Exception:
            log.exception("Table %s: a change by its %s failed", table_id, job)
            self._faults[key] += 1
            self._tasks.later(key, RETRY_SECONDS, again)
        else:
            del self._faults[key]
