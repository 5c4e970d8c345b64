"""One table's errands to Discord. Each runs apart from the others, and is tried again until it is done."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial

from bot.discord.delivery.context import DeliveryContext
from bot.discord.transport import errors
from bot.domain.refusals import RefusedError
from bot.domain.tempo import UNHEARD_LIMIT
from bot.runtime.keyed_tasks import KeyedTasks

log = logging.getLogger(__name__)
Work = Callable[[], Awaitable[None]]
"""It brings something up to date, so running it again is always safe."""


class RetryingJobs:
    def __init__(self, context: DeliveryContext, tasks: KeyedTasks, on_shelved: Callable[[int], object]) -> None:
        self._context = context
        self._tasks = tasks
        self._on_shelved = on_shelved
        self._owed: set[str] = set()
        self._failing_since: dict[str, float] = {}

    def run(self, name: str, work: Work, delay: float = 0) -> None:
        self._owed.add(name)
        self._tasks.later((self._context.table.id, name), delay, partial(self._attempt, name, work))

    def shelve_if_done(self) -> None:
        """Let a finished table go once nothing more is owed to anyone."""
        if not self._context.table.state.live and not self._owed:
            self.run("shelf", partial(self._context.bot.store.tables.shelve, self._context.table.state))

    async def _attempt(self, name: str, work: Work) -> None:
        context = self._context
        await context.limiter.give_way()
        try:
            await context.load()
            await work()
            await context.save()
        except Exception as error:
            self._report(name, error)
            if not self._hopeless():
                now = context.bot.host.time.uptime.wall_clock()
                self.run(name, work, errors.backoff(error, now - self._failing_since.setdefault(name, now)))
                return
        self._failing_since.pop(name, None)
        if self._tasks.waiting((context.table.id, name)):
            return
        self._owed.discard(name)
        if name == "shelf" and not self._owed:
            self._on_shelved(context.table.id)
        else:
            self.shelve_if_done()

    def _hopeless(self) -> bool:
        """The host closes a live table that cannot be reached, so this is the end of every retry."""
        state = self._context.table.state
        return not state.live and self._context.bot.host.time.now() - state.saved > UNHEARD_LIMIT

    def _report(self, name: str, error: Exception) -> None:
        table_id = self._context.table.id
        if isinstance(error, errors.RECOVERABLE):
            log.warning("Table %s: %s not updated (%s)", table_id, name, errors.describe(error))
        elif not isinstance(error, RefusedError):
            log.error("Table %s: %s not updated", table_id, name, exc_info=error)
