"""The daily patient: one deal a day for each server, which each person plays once, alone with computers.

Its table is in no channel, so nothing of it is ever posted, and it has no clocks.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from weakref import WeakValueDictionary

from bot.domain.refusals import RefusedError, Why
from bot.domain.tables import Person, Setup, Status
from bot.domain.tempo import DAY, MINUTE
from bot.host import computers, lobby, play
from bot.host.change import Change
from bot.host.host import Host
from bot.host.table import Table

GAME = "bleeder"
PATIENTS = (3, 4, 5, 6, 7, 9, 10)
"""From Monday to Sunday."""
_BREAK = 15 * MINUTE
_FIRST_MONDAY = 4
"""1 January 1970 was a Thursday."""


class Daily:
    def __init__(self, host: Host) -> None:
        self._host, self._store = host, host.store.dailies
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @property
    def today(self) -> int:
        return int(self._host.time.uptime.wall_clock() // DAY)

    async def table(self, guild: int, person: Person, language: str) -> Table | None:
        """Their game of today, dealt now if need be. None if they had one and have since been forgotten."""
        async with self._lock(person.id):
            day = self.today
            for game in await self._store.games(guild, person.id):
                if game.day == day:
                    return await self._host.think(game.table, computers.run)
            if await self._store.tried(guild, day, person.id):
                return None
            setup = Setup(
                {"patient": PATIENTS[(day - _FIRST_MONDAY) % 7]}, level="sharp", invite_only=True, language=language
            )
            table = lobby.new_table(self._host.specs[GAME], guild, 0, person, setup)
            table.seed, table.state.daily = await self._store.seed(guild, day), day
            await self._host.add(table, partial(_deal, person=person, setup=setup))
            return await self._host.think(table.id, computers.run)

    async def move(self, table: int, person: Person, prompt: int | None, choose: play.Chooser) -> Table:
        """The computers answer in the same change, since no scheduler watches this table."""

        def action(change: Change) -> None:
            if self.lapsed(change.table):
                raise RefusedError(Why.STALE)
            play.move(change, person, prompt, choose)
            computers.run(change)

        return await self._host.think(table, action)

    def lapsed(self, table: Table) -> bool:
        """A past day's deal is public, so only someone who is playing through midnight may finish it."""
        idle = self._host.time.now() - table.state.touched
        return table.state.live and table.state.daily != self.today and idle > _BREAK

    async def standing(self, table: Table) -> tuple[int, bool]:
        """Its player's streak as of its day, and whether its result has been shared.

        A streak is the days in a row whose patient was played to the end, saved or not.
        """
        games = await self._store.games(table.state.guild, table.state.host)
        finished, day, streak = {game.day for game in games if game.finished}, table.state.daily or 0, 0
        while day - streak in finished:
            streak += 1
        return streak, any(game.shared for game in games if game.table == table.id)

    @asynccontextmanager
    async def sharing(self, table: Table, user: int) -> AsyncIterator[bool]:
        """Yields whether the result may be posted, which it may once. A post that fails does not count."""
        table.require(Status.OVER)
        table.require_seat(user)
        async with self._lock(user):
            yield not (await self.standing(table))[1]
            await self._store.set_shared(table.id)

    def _lock(self, user: int) -> asyncio.Lock:
        return self._locks.setdefault(user, asyncio.Lock())


def _deal(change: Change, person: Person, setup: Setup) -> None:
    lobby.configure(change, person, setup)
    lobby.start(change, person)
