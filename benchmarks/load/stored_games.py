"""Filling a database with finished games, by copying a few that the bot really hosted."""

import itertools
import random
import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from bot.domain.tables import TableState
from bot.host.outcome import result_of, shares
from bot.host.table import Table
from bot.store.documents import to_json
from bot.store.results import recording

SERVERS = 100
"""Each has its own players. The first is the originals' server, so its history grows with the database."""
COPIES = (
    "INSERT INTO log SELECT :copy, line, move, notice FROM log WHERE table_id = :original",
    "INSERT INTO words SELECT :copy, move, author, text, standing FROM words WHERE table_id = :original",
    "INSERT INTO documents SELECT kind, :copy, body FROM documents WHERE kind = 'telling' AND id = :original",
)


def fill(path: Path, originals: Sequence[Table], games: int) -> None:
    """Add copies until this many games are stored."""
    with closing(sqlite3.connect(path)) as database, database:
        database.executescript("PRAGMA synchronous = OFF; PRAGMA cache_size = -200000;")
        [(stored,)] = database.execute("SELECT count(*) FROM results")
        # Ids are random, as real ones are. In order, they are quicker to insert.
        ids = sorted(random.Random(games).sample(range(1 << 48), games - stored))
        models = itertools.cycle([(table, result) for table in originals if (result := result_of(table))])
        for number, (copy, (original, result)) in enumerate(zip(ids, models, strict=False)):
            state = _moved(original.state, copy, server=number // len(originals) % SERVERS)
            row = (copy, state.guild, original.seed, to_json(state), state.revision)
            database.execute("INSERT INTO tables VALUES (?, ?, ?, ?, ?, 0)", row)
            database.executemany("INSERT INTO sitters VALUES (?, ?)", [(user, copy) for user in state.names])
            for sql in COPIES:
                database.execute(sql, {"copy": copy, "original": original.id})
            shift = original.state.guild - state.guild
            credited = [replace(share, user=share.user - shift) for share in shares(original)]
            for sql, values in recording(state, result, time.time(), credited):
                database.execute(sql, values)


def _moved(state: TableState, table: int, server: int) -> TableState:
    shift = server << 40
    return replace(
        state,
        id=table,
        guild=state.guild - shift,
        host=state.host - shift,
        seats=[replace(seat, user=seat.user and seat.user - shift) for seat in state.seats],
        names={user - shift: name for user, name in state.names.items()},
        sat={user - shift: seat for user, seat in state.sat.items()},
    )
