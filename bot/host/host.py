"""What cogs and commands call to find, open and change tables."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Concatenate, ParamSpec

from msgspec.structs import replace

from bot.domain.game_spec import GameSpec
from bot.domain.refusals import RefusedError, Why
from bot.domain.tables import Clearance, Person, Setup, Status
from bot.host import erasure, lobby, play, quotas, seating, teams
from bot.host.analysis import Analysis
from bot.host.change import Change
from bot.host.committer import Committer
from bot.host.scheduler import Action, Scheduler
from bot.host.screening import Screening
from bot.host.table import Table
from bot.host.uptime import Uptime
from bot.runtime.worker_thread import WorkerThread
from bot.store.store import Store

log = logging.getLogger(__name__)
P = ParamSpec("P")


class Host:
    def __init__(self, store: Store, wall_clock: Callable[[], float], pace: float, timed: bool = True) -> None:
        self.store, self.screening = store, Screening(store)
        self.listener: Callable[[Table], None] = lambda table: None
        """Called with each table after it is committed, and whenever it needs showing again."""
        self.watchers: list[Callable[[Table], None]] = []
        """Called likewise, after the listener."""
        self.unreadable: dict[int, int | None] = {}
        """The unfinished tables that could not be loaded at start-up, each with its channel if that is known."""
        self._opening: dict[tuple[int, int], int] = {}
        """By server and user, the channel in which they are opening a table just now."""
        self._committer = Committer(store, Uptime(wall_clock))
        self.specs, self.live, self.table = self._committer.specs, self._committer.live, self._committer.table
        self.nights = self._committer.nights
        self.workers = WorkerThread()
        self.analysis = Analysis(self._committer, self.workers)
        self.time = Scheduler(self._committer, pace, timed, self._show)

    def _show(self, table: Table) -> None:
        for watcher in (self.listener, self.analysis.committed, *self.watchers):
            watcher(table)

    def offer(self, spec: GameSpec) -> None:
        self.specs[spec.game.name] = spec

    async def start(self) -> None:
        """Carry on with every stored table that is live or has messages left to send."""
        tables = []
        for table_id in await self.store.tables.active():
            try:
                tables.append(await self._committer.load(table_id))
            except RefusedError:
                self.unreadable[table_id] = await self.store.tables.channel_of(table_id)
        await self.time.carry_on(tables)
        for table in tables:
            self._committer.publish(table)
        log.info("Live tables to carry on with: %d", len(self.live))

    async def close(self) -> None:
        await asyncio.gather(self.time.close(), self.analysis.close())
        await self._committer.close()

    def in_channel(self, channel: int) -> Table | None:
        return self._committer.by_channel.get(channel)

    @contextmanager
    def opening(self, guild: int, channel: int, user: int) -> Iterator[bool]:
        """Reserve a table while Discord is asked to make room for it. Yields whether the channel is taken."""
        quotas.check_new_table(self.live.values(), guild, user)
        if (guild, user) in self._opening:
            raise RefusedError(Why.OPENING)
        taken = self.in_channel(channel) is not None or channel in self._opening.values()
        self._opening[guild, user] = channel
        try:
            yield taken
        finally:
            del self._opening[guild, user]

    def server(self, guild: int) -> asyncio.Lock:
        """Held while a table is opened in a server, so that no channel gets two."""
        return self._committer.lock(guild)

    def copying(self, guild: int) -> asyncio.Lock:
        """Held from reading a table until its successor is stored, so that Forget me can wait for the copy."""
        return self._committer.lock(-guild)

    async def open(
        self, game: str, guild: int, channel: int, person: Person, setup: Setup, then: Action | None = None
    ) -> Table:
        """Open a lobby. `then` is more for its first change to do."""

        def set_up(change: Change) -> None:
            lobby.configure(change, person, setup)
            if then:
                then(change)

        async with self.server(guild):
            if other := self.in_channel(channel):
                raise RefusedError(Why.CHANNEL_BUSY, other.state)
            quotas.check_new_table(self.live.values(), guild, person.id)
            return await self.add(lobby.new_table(self.specs[game], guild, channel, person, setup), set_up)

    async def add(self, table: Table, action: Callable[[Change], None]) -> Table:
        """Store a new table, with its first change."""
        change = Change(table, self.time.now(), self.time.uptime.lost)
        action(change)
        return await self._committer.commit(change)

    async def newest(self, table_id: int) -> Table:
        """The last table of the series that this one is in."""
        return await self.table(await self.store.tables.newest_after(table_id))

    async def rematch(self, tapped: Table, person: Person, setup: Setup, practice: bool = False) -> Table:
        """The first tap opens the lobby, and everyone else's joins it. An old button goes by the newest game."""
        if not tapped.state.channel:
            raise RefusedError(Why.NO_TABLE)
        person = replace(person, name=person.name or tapped.state.names.get(person.id))
        source = tapped.id if practice else tapped.state.parent or tapped.id
        async with self.copying(tapped.state.guild):
            old = await self.newest(source)
            if not old.state.live:
                setup = setup if practice or old.id == source else old.state.setup
                return await self._follow(old, person, setup, tapped if practice else None)
        if old.state.status is not Status.LOBBY or bool(old.state.practice) != practice:
            raise RefusedError(Why.CHANNEL_BUSY, old.state)
        return await self.apply(old.id, seating.join_or_wait, person, lobby_only=True)

    async def _follow(self, old: Table, person: Person, setup: Setup, practised: Table | None) -> Table:
        state = old.state
        parts = [await self.table(team.table) for team in state.teams]
        if playing := next((part for part in parts if part.state.live), None):
            raise RefusedError(Why.TEAMS_PLAYING, playing.state)
        if person.id in state.barred:
            raise RefusedError(Why.BARRED, state)
        if not state.admits(person.id):
            raise RefusedError(Why.NOT_INVITED, state)
        holds = await self.screening.screen(state.guild)

        def carry_over(change: Change) -> None:
            if practised:
                change.table.seed = practised.seed
                change.state.rules, change.state.practice = practised.state.rules, practised.id
            lobby.carry_over(change, old)
            if parts:
                teams.regroup(change, parts)
            play.release_waiting(change, holds)

        return await self.open(state.game, state.guild, state.channel, person, setup, carry_over)

    async def apply(
        self, table_id: int, action: Callable[Concatenate[Change, P], None], *args: P.args, **kwargs: P.kwargs
    ) -> Table:
        """Make one change. If the action or the commit raises, the table is as it was."""
        return await self._committer.apply(table_id, lambda change: action(change, *args, **kwargs))

    def check(self, table: Table, action: Callable[[Change, Person], None], person: Person) -> None:
        """Raise whatever refusal the action would meet, and change nothing."""
        action(Change(table, self.time.now()), person)

    async def think(self, table_id: int, action: Callable[[Change], None]) -> Table:
        """Like `apply`, in a thread, for an action that ends by running the table's computers."""
        return (await self._committer.think(table_id, action)).table

    async def stop_holding(self, guild: int) -> None:
        """Release the words that a server's tables and saved variants are waiting on, if it no longer holds them."""
        holds = await self.screening.screen(guild)
        for table in [table for table in self.live.values() if table.state.guild == guild and table.words]:
            await self.apply(table.id, play.release_waiting, holds)
        for game in self.specs:
            for variant in await self.store.variants.of(guild, game):
                typed = (variant.name, *(text for _move, text in variant.rules))
                if variant.clearance is Clearance.HELD and not any(map(holds, typed)):
                    await self.store.variants.update(guild, replace(variant, clearance=Clearance.SHOWN))

    async def ping_role(self, table: Table, person: Person, role: int | None) -> None:
        """Have a lobby ping the server's role, unless one has done so lately."""
        guild, pings = table.state.guild, self.store.role_pings
        async with self.server(guild):
            await self.apply(table.id, lobby.ping_role, person, role, await pings.get(guild))
            await pings.put(guild, self.time.uptime.wall_clock())

    async def forget(self, user: int) -> list[Table]:
        """Erase a person's own data, and return the readable tables that knew of them.

        `bot.history.forgetting` first takes their names out of what others typed.
        """
        changed = []
        for table_id in await self.store.tables.mentioning(user):
            try:
                changed.append(await self.apply(table_id, erasure.forget, user))
            except RefusedError as refusal:
                if refusal.why is not Why.UNREADABLE:
                    raise
                await self.store.tables.blot_out(table_id, user)
        await self.store.forget(user)
        return changed
