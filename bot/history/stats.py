"""Gathering what /stats shows. Typed words are read afresh each time, and only from channels that the reader sees."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress

from bot.domain.days import start_of_month
from bot.domain.refusals import RefusedError
from bot.domain.results import Place, RunningTotal
from bot.engine.bleeder.game import Bleeder
from bot.host.host import Host
from bot.show.presenter import AnyPresenter
from bot.show.stats import PLACES, PODIUM, Favourite, Story

CanSee = Callable[[int], Awaitable[bool]]
GAMES_SEARCHED = 20
"""For the best-liked Jokers, among the games in which something was typed."""
_MOST_CACHED = 10_000


class Stats:
    def __init__(self, host: Host, presenters: Mapping[str, AnyPresenter]) -> None:
        self._host, self._store, self._presenters = host, host.store, presenters
        self._liked: dict[int, list[tuple[int, int, tuple[int, ...]]]] = {}

    async def boards(self, guild: int, top: int, user: int, since: int = 0) -> dict[str, list[Place]]:
        return {game: await self._store.totals.places(guild, game, top, user, since) for game in self._presenters}

    async def story(self, guild: int, user: int, can_see: CanSee) -> Story:
        zone, names = (await self._store.servers.get(guild)).time_zone, await self._store.members.names(guild)
        month = await self.boards(guild, PODIUM, user, start_of_month(self._host.time.uptime.wall_clock(), zone))
        saved = await self._store.results.winners(guild, Bleeder.name, "patient")
        patient = max(saved, default=0)
        medics = [medic for medic in saved.get(patient, ()) if medic in names][:PLACES]
        return Story(month, patient, medics, await self._favourites(guild, can_see), names)

    async def rule_words(self, guild: int, user: int, total: RunningTotal, can_see: CanSee) -> dict[int, str]:
        """By number, what was typed for its house rules in its latest games. Rules with one effect share a total."""
        wordings: dict[int, dict[str, None]] = defaultdict(dict)
        for table, channel in await self._store.totals.tables(guild, user, total, PODIUM) if total.house_rules else ():
            for move, words in (await self._store.results.words(table) if await can_see(channel) else {}).items():
                wordings[move][words.text] = None
        return {move: " / ".join(texts) for move, texts in wordings.items()}

    async def _favourites(self, guild: int, can_see: CanSee) -> list[Favourite]:
        """By people's votes for less their votes against, and then the newest. An author's repeat is left out."""
        found = []
        for table, channel in await self._store.results.worded(guild, GAMES_SEARCHED):
            if (liked := await self._liked_at(table)) and await can_see(channel):
                words = await self._store.results.words(table)
                for allowed, objected, said_at in liked:
                    if said := [words[move] for move in said_at if move in words]:
                        found.append(Favourite(" / ".join(w.text for w in said), said[0].author, allowed, objected))
        best: dict[tuple[int, str], Favourite] = {}
        for joker in sorted(found, key=lambda joker: (not joker.allowed, joker.objected - joker.allowed)):
            best.setdefault((joker.author, joker.words.casefold()), joker)
        return list(best.values())[:PODIUM]

    async def _liked_at(self, table_id: int) -> list[tuple[int, int, tuple[int, ...]]]:
        """The votes each way and the words' moves, for each Joker that anyone voted through.

        Only people's votes are counted. Two friends' plain moves have none, since the computers settle those at once.
        """
        if (liked := self._liked.get(table_id)) is None:
            liked = []
            with suppress(RefusedError):
                table = await self._host.table(table_id)
                state, game = table.state, table.game
                assert game is not None
                for move in self._presenters[state.game].free_moves(game.view(), [""] * game.seats):
                    if move.form == "joker" and move.stands and move.said_at and move.allowed:
                        people = sum(not state.sitting(seat, move.said_at[-1]).computer for seat in move.allowed_by)
                        liked.append((people, move.objected, move.said_at))
            self._liked = self._liked if len(self._liked) < _MOST_CACHED else {}
            self._liked[table_id] = liked
        return liked
