"""Keeps the bot under Discord's global limit, and decides who waits when it is reached."""

import asyncio
import heapq
from collections import Counter, deque
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from contextvars import ContextVar
from enum import IntEnum
from itertools import count
from typing import TypeVar

import aiohttp

T = TypeVar("T")
PER_SECOND = 46
"""Discord allows 50. The rest is room for requests bunching on the way."""
HARD_LIMIT = 48


class Urgency(IntEnum):
    PROMPT = 0
    SPARE = 1
    """For tidying, which waits until nothing else does."""


_held: ContextVar[list[Urgency]] = ContextVar("held")
"""The turn that the current task has been given, until a request uses it."""


class RateLimiter:
    """Turns are evenly spaced, because a burst would wait for its pictures and then overlap the next."""

    def __init__(self, per_second: int | None = PER_SECOND) -> None:
        self.granted: Counter[Urgency] = Counter()
        self._gap = 1 / per_second if per_second else 0
        self._next_turn = 0.0
        self._queue: list[tuple[Urgency, int, asyncio.Future[None]]] = []
        self._tickets = count()
        self._timer: asyncio.TimerHandle | None = None
        self._yielding, self._leaving = asyncio.Lock(), asyncio.Lock()
        self._sent: deque[float] = deque(maxlen=HARD_LIMIT)

    def trace(self) -> aiohttp.TraceConfig:
        """Makes every request of a session wait for a turn, unless it has one already."""
        trace = aiohttp.TraceConfig()
        if self._gap:
            trace.on_request_start.append(self._leave)
        return trace

    async def give_way(self) -> None:
        """Let one caller through per round of the event loop, so that a burst cannot delay an acknowledgement."""
        async with self._yielding:
            await asyncio.sleep(0)

    @asynccontextmanager
    async def turn(self, urgency: Urgency, wanted: Callable[[], Awaitable[T]]) -> AsyncIterator[T]:
        """Wait for a turn, and give what `wanted` then says. The first request made inside has the turn.

        If nothing is wanted any more, the turn passes to the next in line. A backlog is mostly such turns.
        """
        await self._wait(urgency)
        if answer := await wanted():
            self.granted[urgency] += 1
        else:
            self._next_turn -= self._gap
            self._grant()
        held = [urgency] if answer else []
        _held.set(held)
        try:
            yield answer
        finally:
            held.clear()

    async def _wait(self, urgency: Urgency) -> None:
        if self._gap:
            granted = asyncio.Future[None]()
            heapq.heappush(self._queue, (urgency, next(self._tickets), granted))
            if self._timer is None:
                self._grant()
            await granted

    async def _leave(self, _session: object, _context: object, request: aiohttp.TraceRequestStartParams) -> None:
        # Requests on an interaction's token have no such header, and are exempt.
        if "Authorization" not in request.headers:
            return
        if held := _held.get(None):
            held.clear()
        else:
            await self._wait(Urgency.PROMPT)
            self.granted[Urgency.PROMPT] += 1
        # Requests that were given their turns evenly can bunch while their pictures are drawn.
        async with self._leaving:
            now = asyncio.get_running_loop().time
            if len(self._sent) == HARD_LIMIT and (wait := self._sent[0] + 1 - now()) > 0:
                await asyncio.sleep(wait)
            self._sent.append(now())

    def _grant(self) -> None:
        if self._timer:
            self._timer.cancel()
        loop, self._timer = asyncio.get_running_loop(), None
        while self._queue:
            now = loop.time()
            if now < self._next_turn:
                self._timer = loop.call_at(self._next_turn, self._grant)
                return
            *_, granted = heapq.heappop(self._queue)
            if not granted.done():
                # Make up for a late timer, but do not save up turns while idle.
                self._next_turn = max(self._next_turn + self._gap, now)
                granted.set_result(None)
