"""Background work that ends by itself, and can be drained at shutdown."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Hashable
from typing import Any

log = logging.getLogger(__name__)
Job = Callable[[], Coroutine[Any, Any, object]]


class KeyedTasks:
    """Runs at most one job per key. A job asked for while its key is busy runs once more afterwards."""

    def __init__(self) -> None:
        self._timers: dict[Hashable, asyncio.TimerHandle] = {}
        self._tasks: dict[Hashable, asyncio.Task[None]] = {}
        self._again: dict[Hashable, Job] = {}
        self._closed = False

    def soon(self, key: Hashable, job: Job) -> None:
        self.cancel(key)
        if not self._closed:
            self._again[key] = job
            if key not in self._tasks:
                self._tasks[key] = asyncio.create_task(self._work(key))

    def later(self, key: Hashable, delay: float, job: Job) -> None:
        """Like `soon` after a delay, unless this key is waiting already."""
        if not delay:
            self.soon(key, job)
        elif not self.waiting(key) and not self._closed:
            self._timers[key] = asyncio.get_running_loop().call_later(delay, self.soon, key, job)

    def cancel(self, key: Hashable) -> None:
        """Forget a job that `later` has not started yet."""
        if timer := self._timers.pop(key, None):
            timer.cancel()

    def waiting(self, key: Hashable) -> bool:
        return key in self._timers or key in self._again

    async def close(self, grace: float) -> None:
        """Let running jobs finish for this many seconds, and drop the rest."""
        self._closed = True
        for timer in self._timers.values():
            timer.cancel()
        self._timers.clear()
        late = await self.wait(grace)
        for task in late:
            task.cancel()
        await asyncio.gather(*late, return_exceptions=True)

    async def wait(self, grace: float) -> set[asyncio.Task[None]]:
        """Wait this many seconds at most for the running jobs, and return those that are still going."""
        running = [task for task in self._tasks.values() if not task.done()]
        return (await asyncio.wait(running, timeout=grace))[1] if running else set()

    async def _work(self, key: Hashable) -> None:
        try:
            while job := self._again.pop(key, None):
                try:
                    await job()
                except Exception:
                    log.exception("A background job failed: %s", key)
        finally:
            del self._tasks[key]
