"""Rate limits: one global window, a bucket for each route in each channel, and one for each interaction's token."""

import math
import time
import zlib
from dataclasses import dataclass
from typing import Literal, NamedTuple

Scope = Literal["global", "user", "shared"]


class Rate(NamedTuple):
    requests: int
    seconds: float


class Throttled(Exception):
    """A 429."""

    def __init__(self, scope: Scope, retry_after: float, headers: dict[str, str] | None = None, code: int = 0) -> None:
        self.scope = scope
        self.code = code
        self.retry_after = _round_up(retry_after)
        self.headers = (headers or {}) | {
            "Retry-After": str(math.ceil(retry_after)),
            "X-RateLimit-Scope": scope,
        }
        if scope == "global":
            self.headers["X-RateLimit-Global"] = "true"


@dataclass(slots=True)
class Window:
    ends: float = 0.0
    used: int = 0

    def admit(self, rate: Rate, now: float) -> bool:
        if now >= self.ends:
            self.ends, self.used = now + rate.seconds, 0
        self.used += 1
        return self.used <= rate.requests


class Limits:
    """Assign any rate at any time. `by_route` overrides the bucket of one route."""

    def __init__(self) -> None:
        self.overall = Rate(50, 1)
        self.channel = Rate(5, 5)
        self.elsewhere = Rate(50, 1)
        self.token = Rate(5, 2)
        self.by_route: dict[str, Rate] = {}
        self._overall = Window()
        self._buckets: dict[tuple[str, str], Window] = {}
        self._next_sweep = 0.0

    def lift(self) -> None:
        """Raise every limit out of reach."""
        self.overall = self.channel = self.elsewhere = self.token = Rate(1_000_000, 1)
        self.by_route.clear()

    def admit(self, route: str, major: str) -> dict[str, str]:
        """Spend one request and return its headers. `major` is the route's channel or guild id."""
        now = time.monotonic()
        if not self._overall.admit(self.overall, now):
            raise Throttled("global", self._overall.ends - now)
        rate = self.by_route.get(route) or (self.channel if "{channel_id}" in route else self.elsewhere)
        return self._spend(route, major, rate, now)

    def admit_token(self, token: str) -> dict[str, str]:
        """A token's follow-ups, edits and deletions share a bucket, outside the global limit."""
        return self._spend("token", token, self.token, time.monotonic())

    def _spend(self, route: str, major: str, rate: Rate, now: float) -> dict[str, str]:
        if now >= self._next_sweep:
            self._buckets = {key: window for key, window in self._buckets.items() if window.ends > now}
            self._next_sweep = now + 60
        window = self._buckets.setdefault((route, major), Window())
        admitted = window.admit(rate, now)
        left = window.ends - now
        headers = {
            "X-RateLimit-Bucket": f"{zlib.crc32(route.encode()):08x}",
            "X-RateLimit-Limit": str(rate.requests),
            "X-RateLimit-Remaining": str(max(0, rate.requests - window.used)),
            "X-RateLimit-Reset": str(_round_up(time.time() + left)),
            "X-RateLimit-Reset-After": str(_round_up(left)),
        }
        if not admitted:
            raise Throttled("user", left, headers)
        return headers


def _round_up(seconds: float) -> float:
    """To the millisecond, so that a client which waits this long is never early."""
    return math.ceil(seconds * 1000) / 1000
