"""More play than Discord's limit allows, and then, with no limit, as much as one process can do."""

import asyncio
from statistics import median

from benchmarks.load.audit import open_audit
from benchmarks.load.figures import Figure, percentile
from benchmarks.load.party import GAMES, TIMEOUT, deal_tables
from benchmarks.load.rig import open_rig


async def overload(tables: int, seconds: float, every: float) -> list[Figure]:
    async with open_rig() as rig, open_audit(rig.bot.database) as audit:
        parties = await deal_tables(rig, tables)
        with rig.measuring() as tally:
            made = await asyncio.gather(*(party.keep_playing(seconds, every, every / 10) for party in parties))
        await asyncio.gather(*(party.channel_caught_up() for party in parties))
        stale = await asyncio.gather(*(audit.stale_hands(party, TIMEOUT) for party in parties))
        figures = [
            Figure("Moves a second, wanted", tables / every),
            Figure("Moves a second, made", tally.moves / tally.seconds),
            Figure("Requests a second against the global limit", tally.requests / tally.seconds),
        ]
        for game in GAMES:
            moves = [count for party, count in zip(parties, made, strict=True) if party.game == game]
            figures += [
                Figure(f"{game.title()}: moves at the median table", median(moves)),
                Figure("  at the slowest, as a share of that", 100 * min(moves) / median(moves), "%", least=50),
            ]
        return [
            *figures,
            Figure("Channel behind, median", percentile(tally.channel_delays, 50), "s"),
            Figure("Channel behind, longest", max(tally.channel_delays), "s"),
            tally.unanswered(),
            rig.global_429s(),
            Figure("Moves not stored", sum([await audit.moves_lost(party) for party in parties]), most=0),
            Figure("Moves never shown in the channel", sum(len(party.unshown) for party in parties), most=0),
            Figure("Hands left stale", sum(stale), most=0),
            rig.faults(),
        ]


async def saturate(tables: int, seconds: float) -> list[Figure]:
    """Every table moves again as soon as its screens allow."""
    async with open_rig(limited=False) as rig:
        parties = await deal_tables(rig, tables)
        with rig.measuring() as tally:
            await asyncio.gather(*(party.keep_playing(seconds, every=0) for party in parties))
        return [
            Figure("Moves a second", tally.moves / tally.seconds),
            Figure("  as tables that move every 10 s", round(10 * tally.moves / tally.seconds)),
            Figure("Click to acknowledgement, p99", 1000 * percentile(tally.acks, 99), "ms"),
            tally.unanswered(),
            *tally.effort(),
            rig.faults(),
        ]
