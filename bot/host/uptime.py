"""Time that passes only while the bot is up.

Deadlines are kept in it, so a restart, a lost connection or a sleeping computer costs players nothing.
"""

import asyncio
import time
from collections.abc import Callable

OVERSLEPT = 10
"""An alarm that rings this many seconds late means that the machine was not running."""
HEARTBEAT_SECONDS = 30
"""The shortest interval at which uptime is saved. After a crash, the time since the last save counts as downtime."""
_LONGEST_SLEEP = 90
"""The wall clock can be corrected at any moment, as after a boot with a stale one, and its timers must follow."""
_JITTER = 2
"""The seconds that the wall clock may gain on the event loop's steady clock without having jumped."""


def _steady_clock() -> float:
    """The event loop's clock, which is the system's monotonic one unless a simulator drives it."""
    try:
        return asyncio.get_running_loop().time()
    except RuntimeError:
        return time.monotonic()


class Uptime:
    def __init__(self, wall_clock: Callable[[], float], ring: Callable[[], None] = lambda: None) -> None:
        self.wall_clock = wall_clock
        self.lost = 0.0
        """How far the wall clock is ahead."""
        self.ring = ring
        self._wall = self._steady = 0.0
        self._down = False
        self._alarm: asyncio.TimerHandle | None = None
        self._expected: float | None = None

    def carry_on_from(self, uptime: float) -> None:
        self.now()
        self.lost = self._wall - uptime

    def now(self) -> float:
        """Time since the last call is not counted if the bot was down, or stalled, or the wall clock jumped."""
        wall, steady = self.wall_clock(), _steady_clock()
        jumped = not 0 <= wall - self._wall <= steady - self._steady + _JITTER
        overslept = self._expected is not None and steady > self._expected + OVERSLEPT
        if self._down or overslept or jumped:
            self.lost += wall - self._wall
        if overslept:
            self._expected = steady
        self._wall, self._steady = wall, steady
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
            self._expected = self._steady + delay
            self._sleep(delay, self.lost)

    def _sleep(self, seconds: float, lost: float) -> None:
        """Ring early if the wall clock has jumped since `lost` was read."""
        self.now()
        call_later = asyncio.get_running_loop().call_later
        if abs(self.lost - lost) > _JITTER:
            self._alarm = call_later(0, self.ring)
        elif seconds > _LONGEST_SLEEP:
            self._alarm = call_later(_LONGEST_SLEEP, self._sleep, seconds - _LONGEST_SLEEP, lost)
        else:
            self._alarm = call_later(seconds, self.ring)
