"""Keeps the bot under Discord's global limit, and decides who waits when it is reached."""

import asyncio
import heapq
from enum import IntEnum
from itertools import count

PER_SECOND = 45
"""Discord allows 50. The rest is room for discord.py's own retries, and for requests bunching on the way."""


class Urgency(IntEnum):
    """Seconds of handicap in the queue. So prompts go first, yet nothing waits for ever."""

    PROMPT = 0
    COSMETIC = 5


class Pacer:
    """Turns are evenly spaced. A burst would queue to be drawn, and reach Discord together with the next."""

    def __init__(self, per_second: int | None = PER_SECOND) -> None:
        self._gap = 1 / per_second if per_second else 0
        self._next_turn = 0.0
        self._queue: list[tuple[float, int, asyncio.Future[None]]] = []
        self._tickets = count()
        self._timer: asyncio.TimerHandle | None = None

    async def turn(self, urgency: Urgency = Urgency.PROMPT) -> None:
        """Wait until one more request may go."""
        if not self._gap:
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
            now = loop.time()
            if now < self._next_turn:
                self._timer = loop.call_at(self._next_turn, self._grant)
                return
            *_, granted = heapq.heappop(self._queue)
            if not granted.done():
                # A timer that fires a little late costs no turns, but a long pause saves none up.
                self._next_turn = max(self._next_turn + self._gap, now)
                granted.set_result(None)
