"""Keeps the bot under Discord's global limit, and decides who waits when it is reached."""

import asyncio
import heapq
from collections import deque
from enum import IntEnum
from itertools import count

PER_SECOND = 45
"""Discord allows 50. The rest is room for discord.py's own retries, and for requests bunching on the way."""


class Urgency(IntEnum):
    """Seconds of handicap in the queue. So prompts go first, yet nothing waits for ever."""

    PROMPT = 0
    COSMETIC = 5


class Pacer:
    def __init__(self, per_second: int | None = PER_SECOND) -> None:
        self._per_second = per_second
        self._sent: deque[float] = deque(maxlen=per_second)
        self._queue: list[tuple[float, int, asyncio.Future[None]]] = []
        self._tickets = count()
        self._timer: asyncio.TimerHandle | None = None

    async def turn(self, urgency: Urgency = Urgency.PROMPT) -> None:
        """Wait until one more request may go."""
        if self._per_second is None:
            return
        loop = asyncio.get_running_loop()
        granted: asyncio.Future[None] = loop.create_future()
        heapq.heappush(self._queue, (loop.time() + urgency, next(self._tickets), granted))
        if self._timer is None:
            self._grant()
        await granted

    def _grant(self) -> None:
        loop, self._timer = asyncio.get_running_loop(), None
        while self._queue:
            if len(self._sent) == self._per_second and (wait := self._sent[0] + 1 - loop.time()) > 0:
                self._timer = loop.call_later(wait, self._grant)
                return
            *_, granted = heapq.heappop(self._queue)
            if not granted.done():
                self._sent.append(loop.time())
                granted.set_result(None)
