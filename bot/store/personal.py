"""Finding what is kept about one person. One list serves both their download and Forget me."""

import json
from collections.abc import Callable
from typing import Any

from bot.domain.tables import TableState
from bot.store.database import Queries
from bot.store.documents import from_json

ROWS = {
    "ratings": "user_id = ?",
    "shares": "user_id = ?",
    "tallies": "user_id = ?",
    "leaderboard": "user_id = ?",
    "members": "user_id = ?",
    "daily_games": "user_id = ?",
    "variants": "author = ?",
    "documents": "id = ? AND kind IN ('preferences', 'dm_channel', 'tutorial')",
}
"""Which rows of each SQL table are a person's."""


class Personal(Queries):
    async def rows(self, user: int) -> dict[str, list[dict[str, Any]]]:
        found = {}
        for name, condition in ROWS.items():
            columns = await self._db.column("SELECT name FROM pragma_table_info(?)", name)
            pairs = ", ".join(f"'{column}', {column}" for column in columns)
            query = f"SELECT CAST(json_object({pairs}) AS BLOB) FROM {name} WHERE {condition}"
            found[name] = [json.loads(row) for (row,) in await self._db.read_texts(query, user)]
        return found

    async def names_met(self, user: int) -> list[tuple[int, int, str]]:
        """The server, id and each name of everyone at the tables that know of this person, theirs included."""
        return await self._db.read_texts(
            "SELECT DISTINCT guild_id, CAST(person.key AS INTEGER), CAST(name.value AS BLOB) "
            "FROM sitters JOIN tables ON tables.id = table_id, "
            "json_each(json_array('$.names', '$.former_names')) AS at, "
            "json_each(CASE WHEN json_valid(state) THEN state END, at.value) AS person, "
            "json_each(CASE person.type WHEN 'array' THEN person.value ELSE json_array(person.value) END) AS name "
            "WHERE user_id = ? AND name.value <> ''",
            user,
        )

    async def has_played(self, user: int, game: str) -> bool:
        """In any server, or in the tutorial."""
        query = (
            "SELECT 1 FROM tallies WHERE user_id = ?1 AND game = ?2 UNION ALL SELECT 1 FROM documents "
            "WHERE kind = 'tutorial' AND id = ?1 AND instr(body, json_quote(?2))"
        )
        return bool(await self._db.read(query, user, game))

    async def typed(self, user: int) -> int:
        """How many texts of theirs are kept with moves."""
        theirs = "sitters JOIN words USING (table_id) WHERE user_id = ?1 AND author = ?1 AND text <> ''"
        return await self._db.number(f"SELECT count(*) FROM {theirs}", user)

    async def tables_quoting(self, user: int) -> list[int]:
        """The tables where someone typed their id, as a mention does, whether or not they sat there."""
        return await self._db.column(
            "SELECT table_id FROM words WHERE instr(text, ?1) "
            "UNION SELECT table_id FROM ratings WHERE instr(comment, ?1)",
            str(user),
        )

    async def servers_quoting(self, user: int) -> list[int]:
        """Likewise, the servers whose saved variants hold their id."""
        return await self._db.column("SELECT DISTINCT guild_id FROM variants WHERE instr(body, ?)", str(user))

    async def house_rules(self, guild: int) -> list[tuple[int, str]]:
        """Each table of a server with the words of each of its house rules."""
        return await self._db.read_texts(
            "SELECT id, CAST(text AS BLOB) FROM tables JOIN words ON table_id = id WHERE guild_id = ? "
            "AND CASE WHEN json_valid(state) THEN move < json_array_length(state, '$.setup.house_rules') END",
            guild,
        )

    async def table_state(self, table: int) -> TableState | None:
        """Even if the table's moves are damaged. None if the state itself is."""
        rows = await self._db.read("SELECT CAST(state AS BLOB) FROM tables WHERE id = ?", table)
        return from_json(rows[0][0], TableState) if rows else None

    async def redact_unloadable(self, table: int, redact: Callable[[str], str]) -> None:
        """Rewrite the words at a table that the host cannot load, and drop its drafts."""
        rows = await self._db.read_texts("SELECT move, CAST(text AS BLOB) FROM words WHERE table_id = ?", table)
        change = "UPDATE words SET text = ? WHERE table_id = ? AND move = ?"
        await self._db.write(
            *((change, (redact(text), table, move)) for move, text in rows),
            ("UPDATE tables SET state = json_remove(state, '$.drafts') WHERE id = ? AND json_valid(state)", (table,)),
        )

    async def erase(self, user: int) -> None:
        await self._db.write(
            # A rating's stars stay in the server's results, and belong to nobody.
            ("UPDATE ratings SET user_id = NULL, comment = NULL WHERE user_id = ?", (user,)),
            *((f"DELETE FROM {name} WHERE {condition}", (user,)) for name, condition in ROWS.items()),
        )
        await self._db.scrub()
