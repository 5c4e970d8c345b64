"""Keeps the bot under Discord's global limit, and decides who waits when it is reached."""

import asyncio
import heapq
from collections import Counter, deque
from collections.abc import Hashable
from enum import IntEnum
from itertools import count

import aiohttp

PER_SECOND = 46
"""Discord allows 50. The rest is room for discord.py's own retries, and for requests bunching on the way."""
HARD_LIMIT = 48


class Urgency(IntEnum):
    """Seconds added to a request's place in the queue, so that prompts go first and nothing needed starves."""

    PROMPT = 0
    COSMETIC = 1
    SPARE = 10**9
    """For tidying, which waits until nothing else does."""


class RateLimiter:
    """Turns are evenly spaced, because a burst would wait for its pictures and then overlap the next."""

    def __init__(self, per_second: int | None = PER_SECOND) -> None:
        self.granted: Counter[Urgency] = Counter()
        self._gap = 1 / per_second if per_second else 0
        self._next_turn = 0.0
        self._queue: list[tuple[float, int, Urgency, asyncio.Future[Urgency]]] = []
        self._waiting: dict[Hashable, asyncio.Future[Urgency]] = {}
        self._tickets = count()
        self._timer: asyncio.TimerHandle | None = None
        self._yielding, self._leaving = asyncio.Lock(), asyncio.Lock()
        self._sent: deque[float] = deque(maxlen=HARD_LIMIT)

    def trace(self) -> aiohttp.TraceConfig:
        """Enforces the limit on a session: discord.py also retries and pages without taking a turn."""
        trace = aiohttp.TraceConfig()
        if self._gap:
            trace.on_request_start.append(self._leave)
        return trace

    async def give_way(self) -> None:
        """Let one caller through per round of the event loop, so that a burst cannot delay an acknowledgement."""
        async with self._yielding:
            await asyncio.sleep(0)

    async def turn(self, urgency: Urgency = Urgency.PROMPT, key: Hashable = None) -> Urgency:
        """Wait until one more request may go. With a key, the wait can be hurried, so the final urgency is returned."""
        if not self._gap:
            self.granted[urgency] += 1
            return urgency
        granted = self._waiting[key] = asyncio.Future[Urgency]()
        self._enqueue(granted, urgency)
        try:
            return await granted
        finally:
            self._waiting.pop(key, None)

    def give_back(self, urgency: Urgency = Urgency.PROMPT) -> None:
        """Pass on a turn whose request became needless during the wait. A backlog is mostly such turns."""
        self.granted[urgency] -= 1
        self._next_turn -= self._gap
        if self._timer:
            self._timer.cancel()
            self._grant()

    def waiting(self, key: Hashable) -> bool:
        return key in self._waiting

    def hurry(self, key: Hashable) -> None:
        """Raise the request waiting under this key, if any, to the highest urgency."""
        if granted := self._waiting.get(key):
            self._enqueue(granted, Urgency.PROMPT)

    async def _leave(self, _session: object, _context: object, request: aiohttp.TraceRequestStartParams) -> None:
        # Requests on an interaction's token have no such header, and are exempt.
        if "Authorization" in request.headers:
            async with self._leaving:
                now = asyncio.get_running_loop().time
                if len(self._sent) == HARD_LIMIT and (wait := self._sent[0] + 1 - now()) > 0:
                    await asyncio.sleep(wait)
                self._sent.append(now())

    def _enqueue(self, granted: asyncio.Future[Urgency], urgency: Urgency) -> None:
        heapq.heappush(self._queue, (granted.get_loop().time() + urgency, next(self._tickets), urgency, granted))
        if self._timer is None:
            self._grant()

    def _grant(self) -> None:
        loop, self._timer = asyncio.get_running_loop(), None
        while self._queue:
            now = loop.time()
            if now < self._next_turn:
                self._timer = loop.call_at(self._next_turn, self._grant)
                return
            *_, urgency, granted = heapq.heappop(self._queue)
            if not granted.done():
                # Make up for a late timer, but do not save up turns while idle.
                self._next_turn = max(self._next_turn + self._gap, now)
                self.granted[urgency] += 1
                granted.set_result(urgency)
