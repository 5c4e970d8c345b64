"""Start-up, a click and /stats on a large database, against one a tenth of its size."""

import asyncio
import shutil
import time
from collections import defaultdict
from statistics import median

from benchmarks.load.audit import open_audit
from benchmarks.load.figures import Figure
from benchmarks.load.party import GAMES, Party
from benchmarks.load.rig import Rig, open_rig
from benchmarks.load.stored_games import fill
from tests.loopback.runner import BotProcess

SAMPLES = 12
"""Clicks, and uses of /stats, after each start. A game has more moves than this."""


async def measure(games: int, rounds: int) -> list[Figure]:
    async with open_rig(limited=False) as rig:
        guild = rig.discord.world.add_guild()
        regulars = [Party(rig, game, channel=rig.discord.world.add_channel(guild)) for game in GAMES]
        await asyncio.gather(*map(_play_out, regulars))
        await rig.bot.terminate()
        async with open_audit(rig.bot.database) as audit:
            originals = [await audit.table(party) for party in regulars]

        bots = {}
        for size in (games // 10, games):
            folder = rig.bot.database.parent / str(size)
            folder.mkdir()
            bots[size] = BotProcess(rig.discord, folder)
            shutil.copy(rig.bot.database, bots[size].database)
            fill(bots[size].database, originals, size)

        timings: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
        # They take turns, so that a busy machine slows both alike.
        for _ in range(rounds):
            for size, bot in bots.items():
                for name, seconds in (await _time(Rig(rig.discord, bot), regulars[0])).items():
                    timings[name][size] += seconds

        figures = [Figure("The larger database", bots[games].database.stat().st_size / 1e6, "MB")]
        for name, by_size in timings.items():
            small, large = (1000 * median(by_size[size]) for size in bots)
            figures += [
                Figure(f"{name}, {games // 10:,} games", small, "ms"),
                Figure(f"  {games:,} games", large, "ms"),
                Figure("  ratio", large / small, "×", most=1.5),
            ]
        return figures + [Rig(rig.discord, bot).faults() for bot in bots.values()]


async def _play_out(party: Party) -> None:
    await party.deal()
    while await party.move():
        await party.channel_caught_up()


async def _time(rig: Rig, regulars: Party) -> dict[str, list[float]]:
    started = time.monotonic()
    async with rig.bot:
        start_up = time.monotonic() - started
        party = Party(rig, "anomie")
        await party.deal()
        for _ in range(SAMPLES):
            await party.move()
            await party.channel_caught_up()

        stats = []
        for _ in range(SAMPLES):
            asked = await rig.discord.people.command(regulars.people[0], regulars.channel, "stats")
            await asked.reply()
            stats.append(time.monotonic() - asked.at)
        await rig.bot.terminate()
    return {"Start-up": [start_up], "A move's last tap to its hand": rig.tally.hand_delays, "/stats": stats}
