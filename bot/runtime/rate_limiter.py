"""Keeps the bot under Discord's global limit, and decides who waits when it is reached."""

import asyncio
import heapq
from collections.abc import Hashable
from enum import IntEnum
from itertools import count

PER_SECOND = 46
"""Discord allows 50. The rest is room for discord.py's own retries, and for requests bunching on the way."""


class Urgency(IntEnum):
    """Seconds of handicap in the queue. So prompts go first, yet nothing waits for ever."""

    PROMPT = 0
    COSMETIC = 1
    ONLOOKER = 60
    """The hand of a player who has nothing to do."""


class RateLimiter:
    """Turns are evenly spaced. A burst would queue to be drawn, and reach Discord together with the next."""

    def __init__(self, per_second: int | None = PER_SECOND) -> None:
        self._gap = 1 / per_second if per_second else 0
        self._next_turn = 0.0
        self._queue: list[tuple[float, int, asyncio.Future[None]]] = []
        self._waiting: dict[Hashable, asyncio.Future[None]] = {}
        self._tickets = count()
        self._timer: asyncio.TimerHandle | None = None
        self._turnstile = asyncio.Lock()

    async def give_way(self) -> None:
        """Go on singly, a round of the event loop apart, so that a click is not acknowledged behind a whole burst."""
        async with self._turnstile:
            await asyncio.sleep(0)

    async def turn(self, urgency: Urgency = Urgency.PROMPT, key: Hashable = None) -> None:
        """Wait until one more request may go. With a key, the wait can be hurried."""
        if not self._gap:
            return
        granted = self._waiting[key] = asyncio.get_running_loop().create_future()
        self._enqueue(granted, urgency)
        try:
            await granted
        finally:
            self._waiting.pop(key, None)

    def hurry(self, key: Hashable) -> None:
        """The request waiting under this key, if there is one, now carries a prompt."""
        if granted := self._waiting.get(key):
            self._enqueue(granted, Urgency.PROMPT)

    def _enqueue(self, granted: asyncio.Future[None], urgency: Urgency) -> None:
        heapq.heappush(self._queue, (granted.get_loop().time() + urgency, next(self._tickets), granted))
        if self._timer is None:
            self._grant()

    def _grant(self) -> None:
        loop, self._timer = asyncio.get_running_loop(), None
        while self._queue:
            now = loop.time()
            if now < self._next_turn:
                self._timer = loop.call_at(self._next_turn, self._grant)
                return
            *_, granted = heapq.heappop(self._queue)
            if not granted.done():
                # A timer that fires a little late costs no turns, but a long pause saves none up.
                self._next_turn = max(self._next_turn + self._gap, now)
                granted.set_result(None)
