"""Memory over thousands of finished games. Limits are lifted, and one person plays with three computers."""

import asyncio
from statistics import median

from benchmarks.load.figures import Figure
from benchmarks.load.party import Party
from benchmarks.load.rig import open_rig

AT_ONCE = 8
ANOMIE_EVERY = 10
OPTIONS = {"anomie": {}, "bleeder": {"wounds_to_close": 13}}
"""Such a Bleeder game is lost within a few turns, and can then be finished early."""


async def measure(games: int) -> list[Figure]:
    numbers, megabytes = iter(range(games)), []
    async with open_rig(limited=False) as rig:

        async def run_channel() -> None:
            channel = rig.discord.world.add_channel(rig.discord.world.add_guild())
            for number in numbers:
                party = Party(rig, "bleeder" if number % ANOMIE_EVERY else "anomie", people=1, channel=channel)
                await party.deal(computers="random", **OPTIONS[party.game])
                while await party.move():
                    await party.channel_caught_up()
                    await party.finish_early()
                party.leave()
                megabytes.append(rig.megabytes())

        with rig.measuring() as tally:
            await asyncio.gather(*(run_channel() for _ in range(AT_ONCE)))
        quarters = [median(megabytes[games * n // 4 : games * (n + 1) // 4]) for n in range(4)]
        return [
            Figure("Games finished", len(megabytes)),
            Figure("Bot's CPU time per game", 1000 * tally.bot_cpu / games, "ms"),
            *(Figure(f"Resident memory, quarter {n} of them", size, "MB") for n, size in enumerate(quarters, 1)),
            # Caches are still filling in the first quarter.
            Figure("Growth from the second quarter to the last", 100 * (quarters[3] / quarters[1] - 1), "%", most=5),
            rig.faults(),
        ]
