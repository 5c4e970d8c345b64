"""The daily patient: one deal a day for each server, which each person plays once, alone with computers.

Its table is in no channel, so nothing of it is ever posted, and it has no clocks.
"""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import lru_cache, partial
from weakref import WeakValueDictionary

from msgspec.structs import replace

from bot import review
from bot.domain.days import date_of, local_day, midnight
from bot.domain.refusals import RefusedError, Why
from bot.domain.results import DailyScore, Deal
from bot.domain.tables import Person, Setup, Status
from bot.domain.tempo import HOUR, MINUTE
from bot.engine.bleeder.game import SEATS, Bleeder
from bot.engine.options import Options
from bot.host import computers, lobby, play
from bot.host.change import Change
from bot.host.host import Host
from bot.host.table import Table
from bot.show.daily import Standings

PATIENTS = (3, 4, 5, 6, 7, 9, 10)
"""From Monday to Sunday."""
BREAK = 15 * MINUTE
"""A game that runs past the end of its day can be finished, unless it is left for this long."""
OUTAGE = 2 * HOUR
"""A day that is touched by an outage this long breaks no streak."""


class Daily:
    def __init__(self, host: Host) -> None:
        self._host, self._store, self._now = host, host.store.dailies, host.time.uptime.wall_clock
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def deal(self, guild: int) -> Deal:
        """Today's, drawn now if need be."""
        now = self._now()
        if deal := await self._store.deal(guild, now):
            return deal
        zone = await self._zone(guild)
        day = local_day(now, zone)
        seed = await self._host.workers.run(_winnable_seed, day)
        return await self._store.put(guild, Deal(day, seed, midnight(day + 1, zone)))

    async def table(self, guild: int, person: Person, language: str) -> Table | None:
        """The game that they are in the middle of, or else today's. None if they had one and have been forgotten."""
        async with self._lock(person.id):
            deal = await self.deal(guild)
            for game in reversed(await self._store.games(guild, person.id)):
                if game.day == deal.day or (not game.finished and game.until > self._now()):
                    return await self._host.think(game.table, computers.run)
            if await self._store.tried(guild, deal, person.id):
                return None
            setup = Setup(_options(deal.day), level="sharp", invite_only=True, language=language)
            table = lobby.new_table(self._host.specs[Bleeder.name], guild, 0, person, setup)
            table.seed, table.state.daily = deal.seed, deal.day
            await self._host.add(table, partial(_start, person=person, setup=setup))
            return await self._host.think(table.id, computers.run)

    async def still_open(self, table: Table) -> bool:
        """Whether a game may go on. Asking shows that its player is there, which keeps it open."""
        return await self._store.keep_open(table.id, self._now(), BREAK)

    async def move(self, table: Table, person: Person, prompt: int | None, choose: play.Chooser) -> Table:
        """The computers answer in the same change, since no scheduler watches this table."""

        def action(change: Change) -> None:
            play.move(change, person, prompt, choose)
            computers.run(change)

        if not await self.still_open(table):
            raise RefusedError(Why.STALE)
        return await self._host.think(table.id, action)

    async def standings(self, table: Table) -> Standings:
        """A streak is the days in a row whose patient was played to the end, saved or not, passing over days off."""
        guild, day = table.state.guild, table.state.daily or 0
        games, deal = await self._store.games(guild, table.state.host), await self._store.deal(guild, self._now())
        played, days_off, first = {g.day for g in games if g.finished}, await self._store.days_off(guild), day
        while first - 1 in played or first - 1 in days_off:
            first -= 1
        return Standings(
            scores=await self._store.scores(guild, day),
            streak=len(played.intersection(range(first, day + 1))),
            shared=any(game.shared for game in games if game.table == table.id),
            newcomer=not await self._host.store.personal.has_played(table.state.host, table.state.game),
            ends=deal.ends if deal and deal.day == day else None,
        )

    async def computers_alone(self, table: Table) -> DailyScore:
        return await self._host.workers.run(_computers_alone, table.state.daily or 0, table.seed)

    @asynccontextmanager
    async def sharing(self, table: Table, user: int) -> AsyncIterator[Standings]:
        """A result may be posted once, inside this. A post that fails does not count."""
        table.require(Status.OVER)
        table.require_seat(user)
        async with self._lock(user):
            yield await self.standings(table)
            await self._store.set_shared(table.id)

    async def change_zone(self, guild: int, zone: str) -> None:
        """Call this before the setting is stored. The day under way goes on to the new zone's midnight."""
        now = self._now()
        deal, there = await self._store.deal(guild, now), local_day(now, zone)
        today = deal.day if deal else local_day(now, await self._zone(guild))
        last = max(today, there)
        # Further west the date may be one that has been played, and it must not come round again.
        if deal or (await self._store.last_played()).get(guild, 0) >= there:
            await self._store.put(guild, replace(await self.deal(guild), ends=midnight(last + 1, zone)))
        await self._store.add_days_off(guild, today, last)

    async def note_outage(self) -> None:
        """Call this often while the bot is connected. A gap between calls is time that nobody could play in."""
        now, last_up = self._now(), self._host.store.last_up
        if now - (since := await last_up.get() or now) >= OUTAGE:
            for guild in await self._store.last_played():
                zone = await self._zone(guild)
                await self._store.add_days_off(guild, local_day(since, zone), local_day(now, zone))
        await last_up.put(0, now)

    async def _zone(self, guild: int) -> str:
        return (await self._host.store.servers.get(guild)).time_zone

    def _lock(self, user: int) -> asyncio.Lock:
        return self._locks.setdefault(user, asyncio.Lock())


def _options(day: int) -> Options:
    return {"patient": PATIENTS[date_of(day).weekday()]}


def _winnable_seed(day: int) -> str:
    while True:
        if review.winnable(Bleeder(SEATS, _options(day), seed := secrets.token_hex(16))):
            return seed


@lru_cache(maxsize=1024)
def _computers_alone(day: int, seed: str) -> DailyScore:
    outcome = review.played_by_computers(Bleeder(SEATS, _options(day), seed)).outcome()
    assert outcome is not None
    return DailyScore(bool(outcome.winners), outcome.scores[0])


def _start(change: Change, person: Person, setup: Setup) -> None:
    lobby.configure(change, person, setup)
    lobby.start(change, person)
