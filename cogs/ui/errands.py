"""One table's errands to Discord. Each runs apart from the others, and is tried again until it is done."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial

from bot.chores import Chores
from bot.refusals import RefusedError
from bot.tempo import UNHEARD_LIMIT
from cogs.ui import trouble
from cogs.ui.audience import Audience

log = logging.getLogger(__name__)
Work = Callable[[], Awaitable[None]]
"""It brings something up to date, so running it again is always safe."""


class Errands:
    def __init__(self, audience: Audience, chores: Chores, on_shelved: Callable[[int], object]) -> None:
        self._audience = audience
        self._chores = chores
        self._on_shelved = on_shelved
        self._owed: set[str] = set()
        self._failing_since: dict[str, float] = {}

    def run(self, name: str, work: Work, delay: float = 0) -> None:
        self._owed.add(name)
        self._chores.later((self._audience.table.id, name), delay, partial(self._attempt, name, work))

    def shelve_if_done(self) -> None:
        """Let a finished table go once nothing more is owed to anyone."""
        if not self._audience.table.state.live and not self._owed:
            self.run("shelf", partial(self._audience.bot.store.tables.shelve, self._audience.table.state))

    async def _attempt(self, name: str, work: Work) -> None:
        audience = self._audience
        await audience.pacer.give_way()
        try:
            await audience.load()
            await work()
            await audience.save()
        except Exception as error:
            self._report(name, error)
            if not self._hopeless():
                now = audience.bot.host.time.uptime.wall_clock()
                self.run(name, work, trouble.backoff(error, now - self._failing_since.setdefault(name, now)))
                return
        self._failing_since.pop(name, None)
        if self._chores.waiting((audience.table.id, name)):
            return
        self._owed.discard(name)
        if name == "shelf" and not self._owed:
            self._on_shelved(audience.table.id)
        else:
            self.shelve_if_done()

    def _hopeless(self) -> bool:
        """The host closes a live table that cannot be reached, so this is the end of every retry."""
        state = self._audience.table.state
        return not state.live and self._audience.bot.host.time.now() - state.saved > UNHEARD_LIMIT

    def _report(self, name: str, error: Exception) -> None:
        table_id = self._audience.table.id
        if isinstance(error, trouble.SETBACKS):
            log.warning("Table %s: %s not updated (%s)", table_id, name, trouble.describe(error))
        elif not isinstance(error, RefusedError):
            log.error("Table %s: %s not updated", table_id, name, exc_info=error)
