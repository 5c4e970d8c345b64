"""The run as a whole: the server, the bot, the tables and the report."""

import asyncio
import math
import sys
import time
from collections import Counter
from dataclasses import dataclass
from itertools import takewhile

from tests.chaos.audit import audit_log, audit_table
from tests.chaos.database import DatabaseReader
from tests.chaos.global_faults import GlobalFaults
from tests.chaos.table import ChaosTable
from tests.loopback.forked import ForkedBot
from tests.loopback.limits import Rate
from tests.loopback.schema import SCHEMA_PATH
from tests.loopback.server import Loopback

PACE = 0.05
TURN_SECONDS = 8
CHANNEL_RATE = Rate(10, 1)
"""Simulated people play far faster than five posts in five seconds."""
GAMES_PER_LOST_CHANNEL = 20
PROGRESS_EVERY = 50
FINDINGS_SHOWN = 30


@dataclass
class Report:
    counts: Counter
    findings: list[str]
    seconds: float

    def __str__(self):
        lines = [f"{count:>7} {what}" for what, count in sorted(self.counts.items()) if count]
        lines.append(
            "Every request body was validated against Discord's schema."
            if SCHEMA_PATH
            else "Schema validation was skipped: DISCORD_OPENAPI is not set."
        )
        verdict = f"{len(self.findings)} findings" if self.findings else "Clean"
        return "\n".join([*lines, *self.findings[:FINDINGS_SHOWN], f"{verdict}, in {self.seconds:.0f} s."])


class Run:
    def __init__(self, discord, bot, seed, stuck_seconds):
        self.discord, self.bot, self.seed, self.stuck_seconds = discord, bot, seed, stuck_seconds
        self.counts = Counter()
        self.findings = []
        self.tables_by_channel = {}
        self.database = DatabaseReader(bot.database)
        self.faults = GlobalFaults(self)
        discord.messages.observers.append(self._record)

    def _record(self, change):
        message = change.message
        table = self.tables_by_channel.get(message.channel)
        if table and change.kind == "delete":
            table.deleted.add(message.id)
        elif table and message.author.bot and not message.loading:
            table.seen.append((message, self.database.lines(table.id)))

    async def host(self, plans):
        """Play tables one after another, for as long as there are plans left."""
        for number, kills, loses_channel in plans:
            lobby = ChaosTable(self, number, kills, loses_channel)
            for table in await lobby.play():
                for fault in audit_table(table, self.database):
                    self.findings.append(f"Table {table.id}: {fault}")
                    print(self.findings[-1], file=sys.stderr)
                table.seen.clear()
            if self.discord.world.bot.id in lobby.guild.members:
                self.discord.world.remove_bot(lobby.guild)
            self.counts["tables"] += 1
            if self.counts["tables"] % PROGRESS_EVERY == 0:
                print(f"{self.counts['tables']} tables audited, {len(self.findings)} findings", file=sys.stderr)

    def conclude(self):
        requests = self.discord.counts
        self.counts["requests"] = requests.by_route.total()
        self.counts["requests counted against the global limit"] = requests.against_global
        self.counts["requests failed on purpose"] = requests.faults.total()
        self.findings += audit_log(self.bot.log, [self.discord.world.token, *self.database.seeds()])
        self.findings += [f"malformed: {violation}" for violation in self.discord.violations]
        self.findings += [f"database: {fault}" for fault in self.database.integrity() if fault != "ok"]
        self.database.close()


def plans(games, kills):
    """Each table's number, its share of the kills, and whether it is one of the extra ones that lose their channel."""
    for number in range(games):
        yield number, kills * (number + 1) // games - kills * number // games, False
        if number % GAMES_PER_LOST_CHANNEL == 1:
            yield games + number // GAMES_PER_LOST_CHANNEL, 0, True


async def chaos(folder, games, kills, seed, at_once, global_limit=50, minutes=math.inf, stuck_seconds=90):
    began = time.monotonic()
    async with (
        Loopback(seed=seed, validate=bool(SCHEMA_PATH), keep_files=False) as discord,
        ForkedBot(
            discord,
            folder,
            pace=PACE,
            turn=TURN_SECONDS,
            emojis=True,
            per_second=global_limit,
            env={"FREEMOVE_LOG_LEVEL": "debug"},
        ) as bot,
    ):
        discord.limits.channel, discord.limits.overall = CHANNEL_RATE, Rate(global_limit, 1)
        run = Run(discord, bot, seed, stuck_seconds)
        planned = takewhile(lambda _: time.monotonic() < began + 60 * minutes, plans(games, kills))
        async with asyncio.TaskGroup() as group:
            injecting = group.create_task(run.faults.inject())
            await asyncio.gather(*(run.host(planned) for _ in range(at_once)))
            await run.faults.wait_for_kills()
            injecting.cancel()
        run.conclude()
    return Report(run.counts, run.findings, time.monotonic() - began)
