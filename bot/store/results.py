"""Finished games, and the running totals behind /stats."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean

from bot.domain.results import Finished, Kind, Result, RunningTotal, Share
from bot.domain.tables import TableState
from bot.store import members
from bot.store.database import Database, Statement
from bot.store.documents import from_json, to_json

WHOLE_SERVER = 0
NEWEST = 2**63 - 1


def recording(
    state: TableState, result: Result, finished: float, shares: Sequence[Share] | None = None
) -> Iterator[Statement]:
    """The statements that store a result. Without `shares`, it counts in full for everyone who is seated."""
    yield (
        "INSERT INTO results (table_id, guild_id, channel_id, finished, result) VALUES (?, ?, ?, ?, ?)",
        (state.id, state.guild, state.channel, int(finished), to_json(result)),
    )
    if shares is None:
        seated = [(seat.user, n) for n, seat in enumerate(state.seats) if not seat.vacant]
        shares = [Share(user, n in result.winners, result.scores[n]) for user, n in seated if user]
    yield from tallying(state.guild, result, shares)
    for share in shares:
        if share.user in state.names:
            yield members.seen(state.guild, share.user, state.names[share.user], finished)


def tallying(guild: int, result: Result, shares: Sequence[Share]) -> Iterator[Statement]:
    """The statements that add a game to the totals of its people and their server."""
    if not shares:
        return
    scores = [share.score for share in shares if share.score is not None]
    server = Share(WHOLE_SERVER, any(share.won for share in shares), fmean(scores) if scores else None)
    # Forgotten people have negative ids. The game counts for the server, but not for them.
    people = [share for share in shares if share.user > 0]
    # Each weekday has its own patient, and they are one line in /stats.
    key = (result.game, "" if result.kind is Kind.DAILY else result.variant, result.kind)
    for share in (*people, server):
        yield (
            "INSERT INTO tallies VALUES (?, ?, ?, ?, ?, 1, ?, ?, ?, ?) "
            "ON CONFLICT (guild_id, user_id, game, variant, kind) DO UPDATE SET games = games + 1, "
            "wins = wins + excluded.wins, points = points + excluded.points, unscored = unscored + excluded.unscored",
            (guild, share.user, *key, share.won, share.score or 0, share.score is None, to_json(result.house_rules)),
        )
    if len(shares) > 1 and result.kind is not Kind.GIFTED:
        for share in people:
            yield (
                "INSERT INTO leaderboard VALUES (?, ?, ?, 1, ?) "
                "ON CONFLICT (guild_id, game, user_id) DO UPDATE SET games = games + 1, wins = wins + excluded.wins",
                (guild, result.game, share.user, share.won and len(scores) > 1),
            )


class Results:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def latest(self, guild: int, limit: int, before: int = NEWEST) -> list[Finished]:
        """A server's games, newest first, without any that is damaged. To read on, pass the last one's id."""
        found: list[Finished] = []
        while len(found) < limit and (rows := await self._page(guild, limit - len(found), before)):
            found += [Finished(*row[:4], result) for row in rows if (result := from_json(row[4], Result))]
            before = rows[-1][0]
        return found

    async def _page(self, guild: int, limit: int, before: int) -> list[tuple[int, int, int, int, bytes]]:
        return await self._database.read(
            "SELECT id, table_id, channel_id, finished, CAST(result AS BLOB) FROM results "
            "WHERE guild_id = ? AND id < ? ORDER BY id DESC LIMIT ?",
            guild,
            before,
            limit,
        )

    async def count(self, guild: int, before: int = NEWEST) -> int:
        rows = await self._database.read("SELECT count(*) FROM results WHERE guild_id = ? AND id < ?", guild, before)
        return int(rows[0][0])

    async def tallies(self, guild: int, user: int = WHOLE_SERVER) -> list[RunningTotal]:
        """The most played first. Only the server's have ratings."""
        ratings: dict[tuple[str, ...], dict[int, int]] = defaultdict(dict)
        if user == WHOLE_SERVER:
            for *key, stars, given in await self._database.read(
                "SELECT game, variant, kind, stars, given FROM rating_totals WHERE guild_id = ? AND given", guild
            ):
                ratings[tuple(key)][stars] = given
        rows = await self._database.read(
            "SELECT game, variant, kind, CAST(house_rules AS BLOB), games, wins, points, unscored FROM tallies "
            "WHERE guild_id = ? AND user_id = ? ORDER BY games DESC, game, variant, kind",
            guild,
            user,
        )
        return [
            RunningTotal(
                game, variant, Kind(kind), games, wins, points, unscored, _rules(rules), ratings[game, variant, kind]
            )
            for game, variant, kind, rules, games, wins, points, unscored in rows
        ]

    async def winners(self, guild: int, game: str) -> dict[str, list[int]]:
        """Who in a server has won each variant, most wins first. One whose winners are all forgotten has none."""
        rows = await self._database.read(
            "SELECT CAST(variant AS BLOB), user_id FROM tallies WHERE guild_id = ? AND game = ? AND wins AND kind <> ? "
            "GROUP BY variant, user_id ORDER BY sum(wins) DESC, user_id",
            guild,
            game,
            Kind.DAILY,
        )
        found: dict[str, list[int]] = {}
        for variant, user in rows:
            found.setdefault(variant.decode(errors="replace"), []).extend([] if user == WHOLE_SERVER else [user])
        return found

    async def furthest(self, user: int, game: str, option: str) -> int:
        """The highest value of a numbered option under which they have won, in any server, with no other option set."""
        rows = await self._database.read(
            "SELECT variant FROM tallies WHERE user_id = ? AND game = ? AND wins", user, game
        )
        values = (variant.removeprefix(f"{option}=") for (variant,) in rows)
        return max((int(value) for value in values if value.isdecimal()), default=0)


def _rules(stored: bytes) -> tuple[str, ...]:
    return from_json(stored, tuple[str, ...]) or ()
