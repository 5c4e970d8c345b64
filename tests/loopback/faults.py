"""Seeded failures of HTTP requests."""

import math
import random
import re
import time
from dataclasses import dataclass
from enum import Enum

from tests.loopback.model import Channel


class Fault(Enum):
    """What the bot sees (a status, or None for a reset), and whether its request took effect first."""

    RATE_LIMIT = 429, False
    ERROR_500 = 500, False
    ERROR_500_AFTER = 500, True
    ERROR_503 = 503, False
    ERROR_503_AFTER = 503, True
    RESET = None, False
    RESET_AFTER = None, True

    def __init__(self, status: int | None, takes_effect: bool) -> None:
        self.status = status
        self.takes_effect = takes_effect


@dataclass
class Rule:
    faults: tuple[Fault, ...]
    channel: Channel | None
    route: str
    chance: float = 1.0
    times: float = math.inf
    ends: float = math.inf


class Faults:
    """A rule covers every request, unless narrowed to a `channel` or by a `route` regex.

    The regex is searched in names such as `POST /channels/{channel_id}/messages`. An interaction's
    requests belong to its channel. The oldest rule that fires wins.
    """

    def __init__(self, seed: int) -> None:
        self.retry_after = 0.05
        self._random = random.Random(seed)
        self._rules: list[Rule] = []

    def next(self, fault: Fault, *, times: int = 1, channel: Channel | None = None, route: str = "") -> None:
        """Fail the next few requests."""
        self._rules.append(Rule((fault,), channel, route, times=times))

    def sprinkle(self, chance: float, *faults: Fault, channel: Channel | None = None, route: str = "") -> None:
        """Fail a share of requests from now on, with these faults or else with any."""
        self._rules.append(Rule(faults or tuple(Fault), channel, route, chance=chance))

    def outage(
        self,
        seconds: float,
        fault: Fault = Fault.ERROR_503,
        *,
        channel: Channel | None = None,
        route: str = "",
    ) -> None:
        """Fail every request for a while."""
        self._rules.append(Rule((fault,), channel, route, ends=time.monotonic() + seconds))

    def clear(self) -> None:
        self._rules.clear()

    def draw(self, route: str, channel: Channel | None) -> Fault | None:
        """The fault, if any, for one request."""
        now = time.monotonic()
        self._rules = [rule for rule in self._rules if rule.times > 0 and rule.ends > now]
        for rule in self._rules:
            covered = rule.channel in (None, channel) and re.search(rule.route, route)
            if covered and self._random.random() < rule.chance:
                rule.times -= 1
                return self._random.choice(rule.faults)
        return None
