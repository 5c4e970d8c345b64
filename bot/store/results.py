"""Finished games, and the running totals behind /stats."""

from collections.abc import Iterator

import msgspec

from bot.domain.results import Finished, Kind, Result, RunningTotal
from bot.domain.tables import TableState
from bot.store.database import Database, Statement
from bot.store.documents import to_json

WHOLE_SERVER = 0
NEWEST = 2**63 - 1
_decode = msgspec.json.Decoder(Result).decode


def recording(state: TableState, result: Result, finished: float) -> Iterator[Statement]:
    """The statements that store a result, to commit with the game's last move."""
    yield (
        "INSERT INTO results (table_id, guild_id, channel_id, finished, result) VALUES (?, ?, ?, ?, ?)",
        (state.id, state.guild, state.channel, int(finished), to_json(result)),
    )
    people = {seat.user: n for n, seat in enumerate(state.seats) if not seat.vacant}
    shares = [(user, n in result.winners, float(result.scores[n])) for user, n in people.items()]
    mean = sum(result.scores) / len(result.scores)
    for user, won, points in (*shares, (WHOLE_SERVER, any(won for _, won, _ in shares), mean)):
        yield (
            "INSERT INTO tallies VALUES (?, ?, ?, ?, ?, 1, ?, ?) "
            "ON CONFLICT (guild_id, user_id, game, variant, kind) DO UPDATE "
            "SET games = games + 1, wins = wins + excluded.wins, points = points + excluded.points",
            (state.guild, user, result.game, result.variant, result.kind, won, points),
        )


class Results:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def latest(self, guild: int, limit: int, before: int = NEWEST) -> list[Finished]:
        """A server's games, newest first. To read on, pass the last one's id as `before`."""
        columns = "id, table_id, channel_id, finished, result"
        query = f"SELECT {columns} FROM results WHERE guild_id = ? AND id < ? ORDER BY id DESC LIMIT ?"
        rows = await self._database.read(query, guild, before, limit)
        return [Finished(key, table, channel, when, _decode(body)) for key, table, channel, when, body in rows]

    async def count(self, guild: int, before: int = NEWEST) -> int:
        rows = await self._database.read("SELECT count(*) FROM results WHERE guild_id = ? AND id < ?", guild, before)
        return int(rows[0][0])

    async def tallies(self, guild: int, user: int = WHOLE_SERVER) -> list[RunningTotal]:
        """The most played first."""
        rows = await self._database.read(
            "SELECT game, variant, kind, games, wins, points FROM tallies WHERE guild_id = ? AND user_id = ? "
            "ORDER BY games DESC, game, variant, kind",
            guild,
            user,
        )
        return [RunningTotal(game, variant, Kind(kind), *totals) for game, variant, kind, *totals in rows]
