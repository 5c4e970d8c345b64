"""What is held about one person: a summary for /privacy, and all of it as a file."""

import asyncio
import gzip
from collections.abc import Container, Iterator
from typing import Any

import msgspec

from bot.domain.refusals import RefusedError
from bot.domain.tables import Status, TableState
from bot.history.export import MOST_BYTES
from bot.history.redaction import names_at
from bot.host.host import Host
from bot.host.table import Table
from bot.show.privacy import Held
from bot.store.store import Store

_SECTIONS = {"tallies": "statistics", "shares": "results", "members": "names", "documents": "settings"}
"""Plainer names for some of the store's tables."""


async def held_about(store: Store, user: int) -> Held:
    rows = await store.personal.rows(user)
    return Held(
        names=sorted({name for _, whose, name in await store.personal.names_met(user) if whose == user}),
        tables=len(await store.tables.mentioning(user)),
        typed=await store.personal.typed(user),
        ratings=sum(rating["stars"] is not None for rating in rows["ratings"]),
        comments=sum(rating["comment"] is not None for rating in rows["ratings"]),
        variants=len(rows["variants"]),
        dailies=len(rows["daily_games"]),
        statistics=bool(rows["tallies"]),
        preferences=bool(rows["documents"]),
    )


async def download(host: Host, user: int) -> tuple[str, bytes]:
    """A file's name and content. It holds no seed, and no other person's name, words or cards."""
    rows = await host.store.personal.rows(user)
    data = {
        "user_id": user,
        "tables": [await _at_table(host, table, user) for table in await host.store.tables.mentioning(user)],
        **{_SECTIONS.get(name, name): found for name, found in rows.items()},
    }
    content = msgspec.json.format(msgspec.json.encode(data), indent=1)
    if len(content) > MOST_BYTES:
        return "freemove-my-data.json.gz", await asyncio.to_thread(gzip.compress, content)
    return "freemove-my-data.json", content


async def _at_table(host: Host, table_id: int, user: int) -> dict[str, Any]:
    try:
        table = await host.table(table_id)
    except RefusedError:
        return {"table_id": table_id, "damaged": True}
    words = [words.text for words in table.words.values() if words.author == user and words.text]
    return {**_part_in(table.state, user), "words": words, "moves": list(_moves_by(table, user))}


def _moves_by(table: Table, user: int) -> Iterator[str]:
    """With those that a computer made in their place, once the game is over and they give nothing away."""
    if (seat := table.state.sat.get(user)) is not None:
        for number, move in enumerate(line for line in table.lines if isinstance(line, str)):
            sitting = table.state.sitting(seat, number)
            theirs = sitting.user == user and (not sitting.computer or table.state.status is Status.OVER)
            if theirs and table.spec.game.parse_move(move).seat == seat:
                yield move


def _part_in(state: TableState, user: int) -> dict[str, Any]:
    roles: dict[str, Container[int]] = {
        "host": {state.host},
        "invited": state.invited,
        "removed": state.barred,
        "queued": state.queue,
        "reminded" if state.weekly else "in_next_game": state.lineup,
    }
    return {
        "table_id": state.id,
        "guild_id": state.guild,
        "channel_id": state.channel or None,
        "game": state.game,
        "status": state.status,
        "names": [name for whose, name in names_at(state) if whose == user],
        "roles": [role for role, users in roles.items() if user in users],
        "sittings": [sitting for sitting in state.sittings if sitting.user == user],
        "series_wins": state.series.wins.get(user, 0),
        "draft": draft.words if (draft := state.drafts.get(user)) else None,
    }
