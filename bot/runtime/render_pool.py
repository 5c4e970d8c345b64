"""Where pictures are drawn: on a thread, or in a process of their own."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context

from bot.runtime.worker_process import follow_parent

log = logging.getLogger(__name__)
NO_PROCESS = "The drawing process is not running. Games go on, but hundreds of tables may lag until the bot restarts"


class RenderPool:
    def __init__(self) -> None:
        # More threads would draw no faster, and would each take the GIL from the loop that acknowledges clicks.
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="render")
        self._process: Executor | None = None

    @contextmanager
    def in_own_process(self, warm_up: Callable[[], object] = int) -> Iterator[None]:
        """Draw in a worker process meanwhile. A busy event loop would starve a thread of the GIL for seconds."""
        try:
            self._process = ProcessPoolExecutor(1, get_context("spawn"), follow_parent)
            self._process.submit(warm_up)
        except (OSError, NotImplementedError):
            log.warning(NO_PROCESS)
            self._end_process()
        try:
            yield
        finally:
            self._end_process()

    async def paint(self, draw: Callable[[], bytes]) -> bytes:
        loop = asyncio.get_running_loop()
        if self._process:
            try:
                return await loop.run_in_executor(self._process, draw)
            except BrokenExecutor:
                if self._end_process():
                    log.warning(NO_PROCESS)
            except Exception:
                # It cannot be pickled, or it has a bug, which the thread will raise with its traceback.
                log.debug("A picture failed in the drawing process")
        return await loop.run_in_executor(self._thread, draw)

    def _end_process(self) -> bool:
        """Whether there was one."""
        process, self._process = self._process, None
        if process:
            process.shutdown(cancel_futures=True)
        return process is not None


render_pool = RenderPool()
