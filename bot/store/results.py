"""Finished games."""

from collections.abc import AsyncIterator, Iterator, Sequence

from bot.domain.results import Finished, Kind, Result, Share
from bot.domain.tables import Clearance, TableState, Words
from bot.store.database import Queries, Statement
from bot.store.documents import from_json, to_json
from bot.store.totals import WHOLE_SERVER, counting

NEWEST = 2**63 - 1
PAGE = 100


def recording(state: TableState, result: Result, finished: float, shares: Sequence[Share]) -> Iterator[Statement]:
    """The statements that store a result, and count it."""
    yield (
        "INSERT INTO results (table_id, guild_id, channel_id, finished, result) VALUES (?, ?, ?, ?, ?)",
        (state.id, state.guild, state.channel, int(finished), to_json(result)),
    )
    yield from counting(state, result, finished, shares)


class Results(Queries):
    async def newest_first(self, guild: int, before: int = NEWEST) -> AsyncIterator[Finished]:
        """A server's games before this result's id, without any that is damaged."""
        page = (
            "SELECT id, table_id, channel_id, finished, CAST(result AS BLOB) FROM results "
            "WHERE guild_id = ? AND id < ? ORDER BY id DESC LIMIT ?"
        )
        while rows := await self._db.read(page, guild, before, PAGE):
            for key, table, channel, when, body in rows:
                if result := from_json(body, Result):
                    yield Finished(key, table, channel, when, result)
            before = rows[-1][0]

    async def any_between(self, guild: int, channel: int, start: float, end: float) -> bool:
        query = "SELECT count(*) FROM results WHERE guild_id = ? AND channel_id = ? AND finished BETWEEN ? AND ?"
        return bool(await self._db.number(query, guild, channel, start, end))

    async def count(self, guild: int, before: int = NEWEST) -> int:
        return await self._db.number("SELECT count(*) FROM results WHERE guild_id = ? AND id < ?", guild, before)

    async def worded(self, guild: int, limit: int) -> list[tuple[int, int]]:
        """The table and channel of a server's latest games in which something was typed."""
        return await self._db.read(
            "SELECT table_id, channel_id FROM results AS r WHERE guild_id = ? "
            "AND EXISTS (SELECT 1 FROM words WHERE table_id = r.table_id) ORDER BY id DESC LIMIT ?",
            *(guild, limit),
        )

    async def words(self, table: int) -> dict[int, Words]:
        """By move, what was typed at a table and may be shown."""
        query = "SELECT move, author, CAST(text AS BLOB) FROM words WHERE table_id = ? AND standing = ?"
        rows = await self._db.read_texts(query, table, Clearance.SHOWN)
        return {move: Words(author, text) for move, author, text in rows if text}

    async def winners(self, guild: int, game: str, option: str) -> dict[int, list[int]]:
        """Who in a server has won under each value of a numbered option, most wins first. The usual game is 0."""
        rows = await self._db.read_texts(
            "SELECT CAST(variant AS BLOB), user_id FROM tallies WHERE guild_id = ? AND game = ? AND wins AND kind <> ? "
            "GROUP BY variant, user_id ORDER BY sum(wins) DESC, user_id",
            *(guild, game, Kind.DAILY),
        )
        found: dict[int, list[int]] = {}
        for variant, user in rows:
            if (value := variant.removeprefix(f"{option}=") or "0").isdecimal():
                # The server's row keeps a value whose winners are all forgotten.
                found.setdefault(int(value), []).extend([] if user == WHOLE_SERVER else [user])
        return found

    async def furthest(self, user: int, game: str, option: str) -> int:
        """The highest value of a numbered option under which they have won, in any server, with no other option set."""
        query = "SELECT CAST(variant AS BLOB) FROM tallies WHERE user_id = ? AND game = ? AND wins"
        values = (variant.removeprefix(f"{option}=".encode()) for variant in await self._db.column(query, user, game))
        return max((int(value) for value in values if value.isdigit()), default=0)
