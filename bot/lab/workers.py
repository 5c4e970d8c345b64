"""Work spread over the cores, by processes that stop when the run does."""

from collections.abc import Callable, Generator
from concurrent.futures import ProcessPoolExecutor
from ctypes import c_bool
from functools import partial
from multiprocessing import get_context
from typing import TypeVar

from bot.runtime.worker_process import follow_parent

T = TypeVar("T")
BATCH = 10
"""The games handed to a worker at a time."""
_cancelled = c_bool()
"""In a worker, set once nobody wants the rest of its batch."""


def spread(play: Callable[[int], T], games: int, workers: int | None) -> Generator[T, None, None]:
    """The result of each numbered game, in order. With `workers` None there is one a core."""
    if workers == 1 or games <= BATCH:
        yield from map(play, range(games))
        return
    context = get_context("spawn")
    # Not an Event, whose lock a killed worker could take with it.
    cancelled = context.RawValue(c_bool)
    pool = ProcessPoolExecutor(workers, context, _start, (cancelled,))
    try:
        yield from pool.map(partial(_play, play), range(games), chunksize=BATCH)
    finally:
        cancelled.value = True
        pool.shutdown(cancel_futures=True)


def _start(cancelled: c_bool) -> None:
    global _cancelled
    _cancelled = cancelled
    follow_parent()


def _play(play: Callable[[int], T], number: int) -> T:
    if _cancelled.value:
        raise InterruptedError
    return play(number)
