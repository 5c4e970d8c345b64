"""Hundreds of live tables within Discord's limits, beside a bot that only acknowledges."""

import asyncio
import re
import sys
import time
from collections.abc import Mapping
from pathlib import Path

from benchmarks.load.figures import Figure, percentile
from benchmarks.load.party import Party, deal_tables
from benchmarks.load.rig import Measurements, open_rig
from benchmarks.load.screens import controls, newest
from bot.show.language import ENGLISH
from tests.loopback.model import COMPONENTS_V2


async def measure(
    tables: int, seconds: float, every: float, baseline_seconds: float, language: str, against: Path | None
) -> list[Figure]:
    options = {} if language == ENGLISH else {"language": language}
    size = {"tables": tables, "seconds": seconds, "every": every, "language": language, "baseline-seconds": 1}
    other = asyncio.create_task(_cpu_of(against, size)) if against else None
    tally, figures = await _play(tables, seconds, every, options)
    baseline = await _replay(tally, baseline_seconds)
    for name, rank, most in (("median", 50, 2), ("p99", 99, 10)):
        ours, theirs = percentile(tally.acks, rank), percentile(baseline.acks, rank)
        figures += [
            Figure(f"Click to acknowledgement, {name}", 1000 * ours, "ms"),
            Figure("  the baseline's", 1000 * theirs, "ms"),
            Figure("  ratio", ours / theirs, "×", most=most),
        ]
    if other:
        ours, theirs = 1000 * tally.bot_cpu / tally.moves, await other
        figures += [
            Figure("The other checkout's CPU time for a move", theirs, "ms"),
            Figure("  ours as a share of that", ours / theirs, "×", most=1),
        ]
    return figures


async def _cpu_of(checkout: Path, size: Mapping[str, object]) -> float:
    """By its own benchmark, whose people know its buttons. Run one after the other, a version differs from itself."""
    command = (sys.executable, "-m", "benchmarks.load", "crowd", *(f"--{name}={value}" for name, value in size.items()))
    process = await asyncio.create_subprocess_exec(*command, cwd=checkout, stdout=asyncio.subprocess.PIPE)
    report, _ = await process.communicate()
    if not (found := re.search(r"CPU time per move +([\d.]+)", report.decode())):
        raise RuntimeError(f"The benchmark in {checkout} gave no CPU time")
    return float(found[1])


async def _play(
    tables: int, seconds: float, every: float, options: dict[str, str]
) -> tuple[Measurements, list[Figure]]:
    """Each table plays from its deal on, so that nobody waits long enough to be notified."""
    async with open_rig(emojis=True) as rig, asyncio.TaskGroup() as games:

        def play(party: Party) -> None:
            playing.append(games.create_task(party.keep_playing(float("inf"), every, every / 10)))

        playing: list[asyncio.Task[int]] = []
        parties = await deal_tables(rig, tables, play, **options)
        await asyncio.sleep(min(every, seconds))
        with rig.measuring() as tally:
            stop_at, megabytes = time.monotonic() + seconds, [rig.megabytes()]
            while (left := stop_at - time.monotonic()) > 0:
                await asyncio.sleep(min(left, 1))
                megabytes.append(rig.megabytes())
        moves = tally.moves
        for party in parties:
            party.stop_at = stop_at
        await asyncio.wait(playing)
        await asyncio.gather(*(party.channel_caught_up() for party in parties))
        # Moves that were under way still count towards the delays, but their CPU time was not measured.
        tally.moves = moves
        delays = tally.channel_delays + [float("inf")] * sum(party.untold for party in parties)
        ticks = tally.tick_delays + [float("inf")] * sum(len(party.unshown) - party.untold for party in parties)
        return tally, [
            Figure("Moves made, of those scheduled", 100 * moves * every / (tables * seconds), "%", least=99),
            Figure("Requests a second against the global limit", tally.requests / tally.seconds),
            tally.unanswered(),
            rig.global_429s(),
            Figure("Channel behind, median", percentile(delays, 50), "s"),
            Figure("Channel behind, p99", percentile(delays, 99), "s", most=2),
            *([Figure("Ticking off behind, median", percentile(ticks, 50), "s")] if ticks else []),
            Figure("Ticks still to come, 100 s after the last move", ticks.count(float("inf"))),
            Figure("Mover's hand behind, p99", percentile(tally.hand_delays, 99), "s"),
            Figure("Resident memory, highest", max(megabytes), "MB", most=300),
            *tally.effort(),
            rig.faults(),
        ]


async def _replay(crowd: Measurements, seconds: float) -> Measurements:
    """Send the baseline the first of these clicks, at the same intervals, on copies of the players' hands."""
    clicks = crowd.clicks
    first = min(click.at for click in clicks)
    async with open_rig("baseline") as rig:
        discord = rig.discord
        discord.world.emojis, discord.world.commands = crowd.emojis, crowd.commands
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
