"""A bot process on a loopback Discord, and what is measured of the two."""

import asyncio
import re
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

import psutil

from benchmarks.load.figures import Figure
from bot.settings import Settings
from bot.show.art.faces import faces
from tests.loopback.components import Json
from tests.loopback.interactions import Interaction
from tests.loopback.runner import BotProcess
from tests.loopback.server import Loopback


@dataclass
class Measurements:
    """What the people saw, and what it cost, in seconds where it is not a count."""

    moves: int = 0
    unpinged: int = 0
    clicks: list[Interaction] = field(default_factory=list)
    channel_delays: list[float] = field(default_factory=list)
    tick_delays: list[float] = field(default_factory=list)
    """For moves that the channel only ticks off: a ballot, or a card locked in before the last."""
    hand_delays: list[float] = field(default_factory=list)
    emojis: dict[int, str] = field(default_factory=dict)
    commands: list[Json] = field(default_factory=list)
    """The hands refer to both."""
    requests: float = 0
    seconds: float = 0
    bot_cpu: float = 0
    driver_cpu: float = 0

    @property
    def acks(self) -> list[float]:
        """A click that was never answered counts as infinitely slow."""
        return [float("inf") if click.ack_seconds is None else click.ack_seconds for click in self.clicks]

    def unanswered(self) -> Figure:
        return Figure("Clicks unanswered at 3 s", sum(not click.acknowledged for click in self.clicks), most=0)

    def effort(self) -> list[Figure]:
        return [
            Figure("Bot's CPU time per move", 1000 * self.bot_cpu / self.moves, "ms"),
            Figure("Bot's use of one core", 100 * self.bot_cpu / self.seconds, "%"),
            Figure("Driver's use of one core", 100 * self.driver_cpu / self.seconds, "%"),
        ]


@dataclass
class Rig:
    discord: Loopback
    bot: BotProcess
    tally: Measurements = field(default_factory=Measurements)

    def megabytes(self) -> float:
        return float(sum(each.memory_info().rss for each in self._processes()) / 1e6)

    @contextmanager
    def measuring(self) -> Iterator[Measurements]:
        """Start a new tally, whose costs are filled in when the block ends."""
        tally = self.tally = Measurements(emojis=self.discord.world.emojis, commands=self.discord.world.commands)
        before = self._meters()
        yield tally
        spent = (now - then for now, then in zip(self._meters(), before, strict=True))
        tally.requests, tally.seconds, tally.bot_cpu, tally.driver_cpu = spent

    async def essential_requests(self) -> int:
        """Stop the bot, which then logs how many turns it took that did not wait for a spare request."""
        await self.bot.terminate()
        return int(re.findall(r"Requests since the start: (\d+) essential", self.bot.log)[-1])

    def global_429s(self) -> Figure:
        return Figure("Global 429s", self.discord.counts.throttled["global"], most=0)

    def faults(self) -> Figure:
        count = self.bot.log.count(" ERROR ") + self.discord.violations.total()
        return Figure("Errors logged, and malformed requests", count, most=0)

    def _meters(self) -> tuple[float, float, float, float]:
        cpu = sum(times.user + times.system for times in map(psutil.Process.cpu_times, self._processes()))
        return self.discord.counts.against_global, time.monotonic(), cpu, time.process_time()

    def _processes(self) -> list[psutil.Process]:
        bot = psutil.Process(self.bot.process.pid)
        return [bot, *bot.children(recursive=True)]


@asynccontextmanager
async def open_rig(
    program: Literal["run", "baseline"] = "run", *, limited: bool = True, emojis: bool = False
) -> AsyncIterator[Rig]:
    """Without limits, the bot runs at pace 0, which also stops it from pacing its own requests."""
    pace = Settings().pace if limited else 0
    env = {"FREEMOVE_CARD_EMOJIS": str(emojis)}
    with TemporaryDirectory(prefix="freemove-load-") as folder:
        async with Loopback(keep_messages=4, keep_files=False) as discord:
            if not limited:
                discord.limits.lift()
            async with BotProcess(discord, Path(folder), program, pace=pace, env=env) as bot:
                async with asyncio.timeout(120):
                    while emojis and len(discord.world.emojis) < len(faces()):  # noqa: ASYNC110
                        await asyncio.sleep(0.2)
                yield Rig(discord, bot)
