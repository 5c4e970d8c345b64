"""Time that passes only while the bot is up.

Deadlines are kept in it, so a restart, a lost connection or a sleeping computer costs players nothing.
"""

import asyncio
from collections.abc import Callable

OVERSLEPT = 10
"""An alarm that rings this many seconds late means that the machine was not running."""
HEARTBEAT_SECONDS = 30
"""The shortest interval at which uptime is saved. After a crash, the time since the last save counts as downtime."""


class Uptime:
    def __init__(self, wall_clock: Callable[[], float], ring: Callable[[], None] = lambda: None) -> None:
        self.wall_clock = wall_clock
        self.lost = 0.0
        """How far the wall clock is ahead."""
        self.ring = ring
        self._seen = 0.0
        self._down = False
        self._alarm: asyncio.TimerHandle | None = None
        self._expected: float | None = None

    def carry_on_from(self, uptime: float) -> None:
        self._seen = self.wall_clock()
        self.lost = self._seen - uptime

    def now(self) -> float:
        wall = self.wall_clock()
        overslept = self._expected is not None and wall > self._expected + OVERSLEPT
        if overslept or self._down or wall < self._seen:
            self.lost += wall - self._seen
            self._expected = None
        self._seen = wall
        return wall - self.lost

    def set_down(self, down: bool) -> None:
        self.now()
        self._down = down

    def wake_at(self, due: float | None) -> None:
        """Call `ring` at that uptime, and at intervals before it so that a sleep or a crash is noticed."""
        if self._alarm:
            self._alarm.cancel()
        now = self.now()
        self._alarm = self._expected = None
        if due is not None and not self._down:
            left = max(due - now, 0)
            delay = left if left < 2 * HEARTBEAT_SECONDS else max(HEARTBEAT_SECONDS, left / 10)
            self._expected = self._seen + delay
            self._alarm = asyncio.get_running_loop().call_later(delay, self.ring)
