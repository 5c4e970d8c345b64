"""Requests against the global limit for each human move, over whole games."""

import asyncio

from benchmarks.load.audit import Audit, open_audit
from benchmarks.load.figures import Figure
from benchmarks.load.party import Party
from benchmarks.load.rig import open_rig

TARGETS = {"bleeder": 0.6, "anomie": 1.1}
HAND_SECONDS = 10
"""A hand is stale if it has not caught up by the time that the next move would come."""


async def measure(games: int) -> list[Figure]:
    """Each game has a bot to itself, so that every request is put down to the right one."""
    results = await asyncio.gather(*(_measure(game, games) for game in TARGETS))
    return [figure for figures in results for figure in figures]


async def _measure(game: str, games: int) -> list[Figure]:
    async with open_rig() as rig, open_audit(rig.bot.database) as audit:
        with rig.measuring() as tally:
            stale = await asyncio.gather(*(_play(Party(rig, game), audit) for _ in range(games)))
        essential = await rig.essential_requests()
        return [
            Figure(f"{game.title()}: essential requests per move", essential / tally.moves, most=TARGETS[game]),
            Figure("  with tidying", tally.requests / tally.moves),
            Figure("Moves", tally.moves),
            Figure("Stale hands, checked after every move", sum(stale), most=0),
            Figure("Moves whose player was not highlighted on the board", tally.unpinged, most=0),
            rig.faults(),
        ]


async def _play(party: Party, audit: Audit) -> int:
    """Every move is fully shown before the next, so that haste saves no request by merging edits."""
    await party.deal()
    stale = 0
    while await party.move():
        await party.channel_caught_up()
        stale += await audit.stale_hands(party, HAND_SECONDS)
    return stale
