"""Hundreds of live tables within Discord's limits, beside a bot that only acknowledges."""

import asyncio
import time

from benchmarks.load.figures import Figure, percentile
from benchmarks.load.party import deal_tables
from benchmarks.load.rig import Measurements, open_rig
from benchmarks.load.screens import controls, newest
from tests.loopback.interactions import Interaction
from tests.loopback.model import COMPONENTS_V2


async def measure(tables: int, seconds: float, every: float, baseline_seconds: float) -> list[Figure]:
    async with open_rig() as rig:
        parties = await deal_tables(rig, tables)
        with rig.measuring() as tally:
            playing = asyncio.gather(*(party.keep_playing(seconds, every, every / 10) for party in parties))
            megabytes = [rig.megabytes()]
            while not playing.done():
                await asyncio.wait([playing], timeout=1)
                megabytes.append(rig.megabytes())
            await playing
        await asyncio.gather(*(party.channel_caught_up() for party in parties))
        delays = tally.channel_delays + [float("inf") for party in parties for _ in party.unshown]
        figures = [
            Figure("Moves made, of those scheduled", 100 * tally.moves * every / (tables * seconds), "%", least=99),
            Figure("Requests a second against the global limit", tally.requests / tally.seconds),
            tally.unanswered(),
            rig.global_429s(),
            Figure("Channel behind, median", percentile(delays, 50), "s"),
            Figure("Channel behind, p99", percentile(delays, 99), "s", most=2),
            Figure("  over the later half of the moves", percentile(delays[len(delays) // 2 :], 99), "s"),
            Figure("Mover's hand behind, p99", percentile(tally.hand_delays, 99), "s"),
            Figure("Resident memory, highest", max(megabytes), "MB", most=250),
            *tally.effort(),
            rig.faults(),
        ]
    baseline = await _replay(tally.clicks, baseline_seconds)
    for name, rank, most in (("median", 50, 3), ("p99", 99, 10)):
        ours, theirs = percentile(tally.acks, rank), percentile(baseline.acks, rank)
        figures += [
            Figure(f"Click to acknowledgement, {name}", 1000 * ours, "ms"),
            Figure("  the baseline's", 1000 * theirs, "ms"),
            Figure("  ratio", ours / theirs, "×", most=most),
        ]
    return figures


async def _replay(clicks: list[Interaction], seconds: float) -> Measurements:
    """Send the baseline the first of these clicks, at the same intervals, on copies of the players' hands."""
    first = min(click.at for click in clicks)
    async with open_rig("baseline") as rig:
        discord = rig.discord
        person = discord.world.add_person("Jo", discord.world.add_guild())
        hands = (newest(click.person.dm) for click in clicks)
        layouts = [hand.components for hand in hands if any(not each.values for each in controls(hand))]
        copies = [
            discord.messages.create(person.dm, {"flags": COMPONENTS_V2, "components": layout})
            for layout in layouts[:100]
        ]

        async def click_at(when: float, number: int) -> None:
            await asyncio.sleep(when - time.monotonic())
            hand = copies[number % len(copies)]
            button = next(each for each in controls(hand) if not each.values)
            rig.tally.clicks.append(await discord.people.click(person, hand, button.id))

        start = time.monotonic() + 0.5
        offsets = [click.at - first for click in clicks if click.at - first <= seconds]
        await asyncio.gather(*(click_at(start + offset, number) for number, offset in enumerate(offsets)))
        return rig.tally
