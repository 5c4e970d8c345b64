"""Where pictures are drawn: on a thread, or in a process of their own that is replaced if it dies or hangs."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing import active_children, get_context
from time import monotonic

from bot.runtime.worker_process import follow_parent

log = logging.getLogger(__name__)
DRAW_SECONDS = 5
START_SECONDS = 20
FAILED_STARTS = 3
"""After this many in a row, pictures are drawn on the thread for good."""
NO_PROCESS = "The drawing process is not running. Pictures are drawn more slowly until another starts"
HUNG = "The drawing process stopped answering, and is being replaced. Messages go without pictures until then"


class NotDrawnError(Exception):
    """The drawing process has hung, and its replacement is not ready."""


class _Worker:
    def __init__(self, warm_up: Callable[[], object]) -> None:
        others = set(active_children())
        self.executor = ProcessPoolExecutor(1, get_context("spawn"), follow_parent)
        self._warming = self.executor.submit(_discard_result, warm_up)
        self._deadline = monotonic() + START_SECONDS
        # An executor cannot kill its own processes before Python 3.14.
        self._processes = set(active_children()) - others

    @property
    def ready(self) -> bool:
        return self._warming.done() and not self._warming.exception()

    @property
    def starting(self) -> bool:
        return not self._warming.done() and monotonic() < self._deadline

    def kill(self) -> None:
        """A stopped process would never act on a request to exit."""
        for process in self._processes:
            process.kill()
        self.executor.shutdown(wait=False)


class RenderPool:
    def __init__(self) -> None:
        # More threads would draw no faster, and would each take the GIL from the loop that acknowledges clicks.
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="render")
        self._worker: _Worker | None = None
        self._warm_up: Callable[[], object] = int
        self._failure: str | None = None
        """The warning about the last process, until its replacement is ready."""
        self._failed_starts = 0

    @contextmanager
    def in_own_process(self, warm_up: Callable[[], object] = int) -> Iterator[None]:
        """Draw in a worker process meanwhile. A busy event loop would starve a thread of the GIL for seconds."""
        # Pictures queue here, so that time spent behind others does not count against their limit.
        self._slots = asyncio.Semaphore(2)
        self._warm_up = warm_up
        self._start()
        try:
            yield
        finally:
            if self._worker:
                self._worker.kill()
            self._worker = self._failure = None

    async def paint(self, draw: Callable[[], bytes]) -> bytes:
        if self._worker and (png := await self._paint_in_process(draw)) is not None:
            return png
        if self._failure == HUNG:
            raise NotDrawnError
        return await asyncio.get_running_loop().run_in_executor(self._thread, draw)

    async def check(self) -> bool:
        """Whether pictures can be drawn. This also finds and replaces a process that failed while it was idle."""
        with suppress(NotDrawnError):
            if not (self._worker and self._worker.starting):
                await self.paint(bytes)
        return self._failure != HUNG

    async def _paint_in_process(self, draw: Callable[[], bytes]) -> bytes | None:
        async with self._slots:
            worker = self._worker
            if worker is None or (self._failure and worker.starting):
                return None
            if worker.ready:
                self._failure, self._failed_starts = None, 0
            try:
                async with asyncio.timeout(START_SECONDS if worker.starting else DRAW_SECONDS):
                    return await asyncio.get_running_loop().run_in_executor(worker.executor, draw)
            except BrokenExecutor:
                self._replace(worker, NO_PROCESS)
            except TimeoutError:
                self._replace(worker, HUNG)
            except Exception:
                # It cannot be pickled, or it has a bug, which the thread will raise with its traceback.
                log.debug("A picture failed in the drawing process")
        return None

    def _replace(self, worker: _Worker, failure: str) -> None:
        if worker is self._worker:
            log.warning(failure)
            self._failed_starts += not worker.ready
            worker.kill()
            self._worker, self._failure = None, failure
            self._start()

    def _start(self) -> None:
        if self._failed_starts < FAILED_STARTS:
            with suppress(OSError, NotImplementedError):
                self._worker = _Worker(self._warm_up)
                return
        log.warning(NO_PROCESS)
        self._failure = NO_PROCESS


def _discard_result(function: Callable[[], object]) -> None:
    """The result would be pickled and sent back."""
    function()


render_pool = RenderPool()
