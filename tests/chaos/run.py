"""The run as a whole: the server, the bot, the tables and the report."""

import asyncio
import sys
import time
from collections import Counter
from dataclasses import dataclass

from tests.chaos.audit import audit_log, audit_table
from tests.chaos.ledger import Ledger
from tests.chaos.storm import Storm
from tests.chaos.venue import Venue
from tests.loopback.forked import HurriedBot
from tests.loopback.limits import Rate
from tests.loopback.schema import SCHEMA_PATH
from tests.loopback.server import Loopback

PACE = 0.05
TURN_SECONDS = 8
CHANNEL_RATE = Rate(10, 1)
"""Simulated people play far faster than five posts in five seconds. The global limit is Discord's own."""
GAMES_PER_DOOMED_TABLE = 20
FINDINGS_SHOWN = 30


@dataclass
class Report:
    tally: Counter
    findings: list[str]
    seconds: float

    def __str__(self):
        lines = [f"{count:>7} {what}" for what, count in sorted(self.tally.items()) if count]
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
        self.tally = Counter()
        self.findings = []
        self.venues_by_channel = {}
        self.ledger = Ledger(bot.database)
        self.storm = Storm(self)
        discord.messages.observers.append(self._witness)

    def _witness(self, change):
        message = change.message
        venue = self.venues_by_channel.get(message.channel)
        if venue and change.kind == "delete":
            venue.deleted.add(message.id)
        elif venue and message.author.bot and not message.loading:
            venue.seen.append((message, self.ledger.lines(venue.table)))

    async def host(self, plans):
        """Play tables one after another, for as long as there are plans left."""
        for number, kills, doomed in plans:
            venue = Venue(self, number, kills, doomed)
            await venue.play()
            for fault in audit_table(venue, self.ledger):
                self.findings.append(f"Table {venue.table}: {fault}")
                print(self.findings[-1], file=sys.stderr)
            venue.seen.clear()

    def conclude(self):
        counts = self.discord.counts
        self.tally["requests"] = counts.by_route.total()
        self.tally["requests failed on purpose"] = counts.faults.total()
        self.findings += audit_log(self.bot.log, [self.discord.world.token, *self.ledger.seeds()])
        self.findings += [f"malformed: {violation}" for violation in self.discord.violations]
        self.findings += [f"database: {fault}" for fault in self.ledger.integrity() if fault != "ok"]
        self.ledger.close()


def plans(games, kills):
    """Each table's number, its share of the kills, and whether it is one of the extra ones that lose their channel."""
    for number in range(games):
        yield number, kills * (number + 1) // games - kills * number // games, False
        if number % GAMES_PER_DOOMED_TABLE == 1:
            yield games + number // GAMES_PER_DOOMED_TABLE, 0, True


async def chaos(folder, games, kills, seed, at_once, stuck_seconds=90):
    began = time.monotonic()
    async with (
        Loopback(seed=seed, validate=bool(SCHEMA_PATH), keep_files=False) as discord,
        HurriedBot(discord, folder, pace=PACE, turn=TURN_SECONDS, env={"FREEMOVE_LOG_LEVEL": "debug"}) as bot,
    ):
        discord.limits.channel = CHANNEL_RATE
        run, tables = Run(discord, bot, seed, stuck_seconds), plans(games, kills)
        async with asyncio.TaskGroup() as group:
            storm = group.create_task(run.storm.rage())
            await asyncio.gather(*(run.host(tables) for _ in range(at_once)))
            await run.storm.blow_over()
            storm.cancel()
        run.conclude()
    return Report(run.tally, run.findings, time.monotonic() - began)
