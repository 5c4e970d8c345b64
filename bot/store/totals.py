"""The running totals behind /stats. They are sums of `shares` and `ratings`, so damaged ones can be rebuilt."""

import logging
from collections.abc import Iterator, Sequence
from statistics import fmean

from bot.domain.results import Kind, Place, Result, RunningTotal, Share
from bot.domain.tables import TableState
from bot.store.database import Queries, Statement
from bot.store.documents import from_json, to_json
from bot.store.guilds import LISTED

log = logging.getLogger(__name__)
WHOLE_SERVER = 0
_KINDS = tuple(kind.value for kind in Kind)
_CONTESTS = (
    "SELECT guild_id, game, user_id, sum(contests) AS games, sum(contests_won) AS wins FROM shares "
    "WHERE guild_id = ?1 {} GROUP BY 2, 3 HAVING sum(contests) > 0"
)
_SUMS = {
    "tallies": "SELECT guild_id, user_id, game, variant, kind, sum(games), sum(wins), total(points), sum(unscored), "
    f"max(house_rules) FROM shares WHERE guild_id = ?1 AND kind IN {_KINDS} GROUP BY 2, 3, 4, 5 HAVING sum(games) > 0",
    "leaderboard": _CONTESTS.format(""),
    "rating_totals": "SELECT guild_id, game, variant, kind, stars, count(*) FROM result_keys "
    "JOIN ratings USING (table_id) WHERE guild_id = ?1 AND stars NOT NULL GROUP BY 2, 3, 4, 5",
}
"""What each table of totals should hold for a server."""
_IMPOSSIBLE = (
    "SELECT 1 FROM tallies AS t WHERE guild_id = ? AND NOT (typeof(games) = 'integer' AND wins BETWEEN 0 AND games "
    "AND unscored BETWEEN 0 AND games AND typeof(points) = 'real' AND EXISTS (SELECT 1 FROM shares "
    "WHERE (guild_id, user_id, game, variant, kind, house_rules) = "
    "(t.guild_id, t.user_id, t.game, t.variant, t.kind, t.house_rules)))"
)
"""Finds a total that cannot be right, without adding up the server's games."""


def counting(state: TableState, result: Result, finished: float, shares: Sequence[Share]) -> Iterator[Statement]:
    """The statements that add a game to the totals of its people and their server."""
    if not shares:
        return
    scores = [share.score for share in shares if share.score is not None]
    server = Share(WHOLE_SERVER, any(share.won for share in shares), fmean(scores) if scores else None)
    # Each weekday has its own patient, and they are one line in /stats.
    key = (result.game, "" if result.kind is Kind.DAILY else result.variant, result.kind)
    # Forgotten people have negative ids. The game counts for the server, but not for them.
    for share in (server, *(share for share in shares if share.user > 0)):
        figures = (1, share.won, share.score or 0, share.score is None, to_json(result.house_rules))
        tally = (state.guild, share.user, *key, *figures)
        contest = share is not server and len(shares) > 1 and result.kind is not Kind.GIFTED
        won = contest and share.won and len(scores) > 1
        yield f"INSERT INTO shares VALUES (?{', ?' * 13})", (*tally, contest, won, state.id, int(finished))
        yield (
            f"INSERT INTO tallies VALUES (?{', ?' * 9}) ON CONFLICT (guild_id, user_id, game, variant, kind) DO UPDATE "
            "SET games = games + 1, wins = wins + excluded.wins, points = points + excluded.points, "
            "unscored = unscored + excluded.unscored, house_rules = max(house_rules, excluded.house_rules)",
            tally,
        )
        if contest:
            yield (
                "INSERT INTO leaderboard VALUES (?, ?, ?, 1, ?) "
                "ON CONFLICT (guild_id, game, user_id) DO UPDATE SET games = games + 1, wins = wins + excluded.wins",
                (state.guild, result.game, share.user, won),
            )
        if share is not server:
            name = state.names.get(share.user, "")
            yield "REPLACE INTO members (guild_id, user_id, name) VALUES (?, ?, ?)", (state.guild, share.user, name)


class Totals(Queries):
    async def of(self, guild: int, user: int = WHOLE_SERVER) -> list[RunningTotal]:
        """The most played first. Only the server's have ratings."""
        if await self._db.read(_IMPOSSIBLE, guild):
            await self.rebuild(guild)
        rows = await self._db.read(
            "SELECT CAST(json_object('game', game, 'variant', variant, 'kind', kind, 'games', games, 'wins', wins, "
            "'points', points, 'unscored', unscored, "
            "'house_rules', json(CASE WHEN json_valid(house_rules) THEN house_rules ELSE '[]' END), 'ratings', "
            "json((SELECT json_group_object(CAST(stars AS TEXT), given + 0) FROM rating_totals WHERE NOT t.user_id "
            "AND (guild_id, game, variant, kind) = (t.guild_id, t.game, t.variant, t.kind)))) AS BLOB) "
            "FROM tallies AS t WHERE guild_id = ? AND user_id = ? ORDER BY games DESC, game, variant, kind",
            guild,
            user,
        )
        return [total for (row,) in rows if (total := from_json(row, RunningTotal))]

    async def places(self, guild: int, game: str, top: int, user: int, since: int = 0) -> list[Place]:
        """The first few by wins in company since a Unix time, and this user wherever they stand."""
        source = f"({_CONTESTS.format(f'AND finished >= {since:d}')})" if since else "leaderboard"
        rows = await self._db.read_texts(
            "SELECT place, user_id, CAST(name AS BLOB), wins, games FROM ("
            "  SELECT *, rank() OVER (ORDER BY wins DESC, games) AS place,"
            "  row_number() OVER (ORDER BY wins DESC, games, user_id) AS line"
            f"  FROM {source} JOIN members USING (guild_id, user_id)"
            f"  WHERE guild_id = ?1 AND game = ?2 AND wins AND {LISTED}"
            ") WHERE line <= ?3 OR user_id = ?4 ORDER BY line",
            *(guild, game, top, user),
        )
        return [Place(*row) for row in rows]

    async def tables(self, guild: int, user: int, total: RunningTotal, limit: int) -> list[tuple[int, int]]:
        """The latest finished games in a total, each as its table and channel."""
        return await self._db.read(
            "SELECT table_id, channel_id FROM shares JOIN results USING (guild_id, table_id) "
            "WHERE (guild_id, user_id, game, variant, kind) = (?, ?, ?, ?, ?) ORDER BY shares.finished DESC LIMIT ?",
            *(guild, user, total.game, total.variant, total.kind, limit),
        )

    async def damaged(self) -> list[int]:
        """The servers whose totals are not the sums of their games. It adds up every game."""
        guilds = await self._db.column("SELECT guild_id FROM tallies UNION SELECT guild_id FROM shares")
        return [guild for guild in guilds if not await self._sound(guild)]

    async def rebuild(self, guild: int) -> None:
        log.warning("The totals of server %s are damaged, and are being added up afresh", guild)
        await self._db.write(
            *((f"DELETE FROM {name} WHERE guild_id = ?", (guild,)) for name in _SUMS),
            *((f"INSERT INTO {name} {sums}", (guild,)) for name, sums in _SUMS.items()),
        )

    async def _sound(self, guild: int) -> bool:
        async def rows(query: str) -> set[tuple[object, ...]]:
            found = await self._db.read(query, guild)
            return {tuple(round(cell, 3) if isinstance(cell, float) else cell for cell in row) for row in found}

        try:
            return all([await rows(f"SELECT * FROM {n} WHERE guild_id = ?") == await rows(_SUMS[n]) for n in _SUMS])
        except UnicodeDecodeError:
            return False
