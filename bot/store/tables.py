"""Tables, with their logs and the words typed at them."""

import re
from collections.abc import Iterable, Mapping

import msgspec
from msgspec import Struct

from bot.domain.tables import Clearance, Notice, TableState, Words
from bot.store.database import Queries, Statement
from bot.store.documents import to_json

Line = str | Notice
"""A move in its game's notation, or a notice."""


class StoredTable(Struct, frozen=True):
    state: TableState
    seed: str
    lines: list[Line]
    words: dict[int, Words]


def saving(
    state: TableState,
    seed: str,
    *,
    lines: Mapping[int, Line],
    words: Mapping[int, Words],
    unsaid: Iterable[int],
    arrived: Iterable[int],
    departed: Iterable[int],
) -> list[Statement]:
    """The statements that store a table's new state and all that brought it about. `unsaid` lose their words."""
    rematch = state.revision == 1 and state.rematch_of
    return [
        (
            "INSERT INTO tables VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE "
            "SET state = excluded.state, revision = excluded.revision, active = excluded.active",
            (state.id, state.guild, seed, to_json(state), state.revision, bool(state.channel or state.weekly)),
        ),
        *([("INSERT INTO rematches VALUES (?, ?)", (state.id, state.rematch_of))] if rematch else []),
        *(("REPLACE INTO log VALUES (?, ?, ?, ?)", (state.id, n, *_columns(line))) for n, line in lines.items()),
        *(
            ("REPLACE INTO words VALUES (?, ?, ?, ?, ?)", (state.id, move, w.author, w.text, w.clearance))
            for move, w in words.items()
        ),
        *(("DELETE FROM words WHERE table_id = ? AND move = ?", (state.id, move)) for move in unsaid),
        *(("REPLACE INTO sitters VALUES (?, ?)", (user, state.id)) for user in arrived),
        *(("DELETE FROM sitters WHERE user_id = ? AND table_id = ?", (user, state.id)) for user in departed),
    ]


class Tables(Queries):
    async def active(self) -> list[int]:
        return await self._db.column("SELECT id FROM tables WHERE active")

    async def mentioning(self, user: int) -> list[int]:
        return await self._db.column("SELECT table_id FROM sitters WHERE user_id = ?", user)

    async def newest_after(self, table_id: int) -> int:
        """The last of the rematches that followed a table, or that table itself."""
        return await self._db.number(
            "WITH RECURSIVE series (id, depth) AS ("
            "  SELECT ?, 0 UNION ALL SELECT table_id, depth + 1 FROM rematches JOIN series ON follows = id"
            ") SELECT id FROM series ORDER BY depth DESC LIMIT 1",
            table_id,
        )

    async def load(self, table_id: int) -> StoredTable | None:
        found = await self._db.read("SELECT seed, state FROM tables WHERE id = ?", table_id)
        if not found:
            return None
        [(seed, state)] = found
        lines = await self._db.read("SELECT move, notice FROM log WHERE table_id = ? ORDER BY line", table_id)
        words = await self._db.read("SELECT move, author, text, standing FROM words WHERE table_id = ?", table_id)
        return StoredTable(
            msgspec.json.decode(state, type=TableState),
            seed,
            [move if notice is None else msgspec.json.decode(notice, type=Notice) for move, notice in lines],
            {move: Words(author, text, Clearance(clearance)) for move, author, text, clearance in words},
        )

    async def channel_of(self, table_id: int) -> int | None:
        """For a table that cannot be loaded. Its state is searched as bytes, since it may not be text or JSON."""
        rows = await self._db.read("SELECT CAST(state AS BLOB) FROM tables WHERE id = ?", table_id)
        found = re.search(rb'"channel":(\d{1,19}),', rows[0][0]) if rows else None
        return int(found[1]) if found else None

    async def blot_out(self, table_id: int, user: int) -> None:
        """Erase a person's name and words from a table that cannot be loaded, leaving it fit to repair."""
        await self._db.write(
            (
                "UPDATE words SET text = '', standing = ? WHERE table_id = ? AND author = ?",
                (Clearance.STRUCK, table_id, user),
            ),
            (
                "UPDATE tables SET state = json_remove(state, ?, ?, ?) WHERE id = ? AND json_valid(state)",
                (*(f'$.{field}."{user}"' for field in ("names", "former_names", "drafts")), table_id),
            ),
        )

    async def deactivate(self, state: TableState) -> None:
        """Stop loading a finished table at start-up, unless it has changed since this state."""
        await self._db.write(("UPDATE tables SET active = 0 WHERE id = ? AND revision = ?", (state.id, state.revision)))


def _columns(line: Line) -> tuple[str | None, str | None]:
    return (line, None) if isinstance(line, str) else (None, to_json(line))
