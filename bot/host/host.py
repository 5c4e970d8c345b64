"""What cogs and commands call to find, open and change tables."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Concatenate, ParamSpec

from bot.domain.game_spec import GameSpec
from bot.domain.refusals import RefusedError, Why
from bot.domain.tables import Person, Setup, Status
from bot.engine.contract import Move
from bot.host import erasure, lobby, play, quotas, seating
from bot.host.change import Change
from bot.host.committer import Committer
from bot.host.scheduler import Scheduler
from bot.host.table import Table
from bot.host.uptime import Uptime
from bot.store.store import Store

log = logging.getLogger(__name__)
P = ParamSpec("P")


class Host:
    def __init__(self, store: Store, wall_clock: Callable[[], float], pace: float, timed: bool = True) -> None:
        self.store = store
        self.listener: Callable[[Table], None] = lambda table: None
        """Called with each table after it is committed, and whenever it needs showing again."""
        self._committer = Committer(store, Uptime(wall_clock))
        self.specs, self.live = self._committer.specs, self._committer.live
        self.time = Scheduler(self._committer, pace, timed, lambda table: self.listener(table))

    def offer(self, spec: GameSpec) -> None:
        self.specs[spec.game.name] = spec

    async def start(self) -> None:
        """Carry on with every stored table that is live or has messages left to send."""
        tables = []
        for table_id in await self.store.tables.active():
            with suppress(RefusedError):
                tables.append(await self._committer.load(table_id))
        await self.time.carry_on(tables)
        for table in tables:
            self._committer.publish(table)
        log.info("Live tables to carry on with: %d", len(self.live))

    async def close(self) -> None:
        await asyncio.gather(self._committer.close(), self.time.close())

    def in_channel(self, channel: int) -> Table | None:
        return self._committer.by_channel.get(channel)

    async def table(self, table_id: int) -> Table:
        if table := self.live.get(table_id):
            return table
        async with self._committer.lock(table_id):
            return self.live.get(table_id) or await self._committer.load(table_id)

    async def open(
        self, game: str, guild: int, channel: int, person: Person, setup: Setup, after: Table | None = None
    ) -> Table:
        """Open a lobby, perhaps as the rematch of an earlier table."""
        async with self._committer.lock(guild):
            if self.in_channel(channel):
                raise RefusedError(Why.CHANNEL_BUSY)
            quotas.check_new_table(self.live.values(), guild, person.id)
            change = Change(lobby.new_table(self.specs[game], guild, channel, person, setup), self.time.now())
            lobby.configure(change, person, setup)
            if after:
                lobby.carry_over(change, after.state)
            return await self._committer.commit(change)

    async def rematch(self, old: Table, person: Person, setup: Setup) -> Table:
        """The first tap opens the lobby, and everyone else's joins it."""
        state = old.state
        if person.id in state.barred:
            raise RefusedError(Why.BARRED)
        if setup.invite_only and person.id not in {*state.invited, *state.sat}:
            raise RefusedError(Why.NOT_INVITED)
        try:
            return await self.open(state.game, state.guild, state.channel, person, setup, after=old)
        except RefusedError:
            current = self.in_channel(state.channel)
            if not current or current.state.rematch_of != old.id or current.state.status is not Status.LOBBY:
                raise
            return await self.apply(current.id, seating.join, person)

    async def apply(
        self, table_id: int, action: Callable[Concatenate[Change, P], None], *args: P.args, **kwargs: P.kwargs
    ) -> Table:
        """Make one change. If the action or the commit raises, the table is as it was."""
        return await self._committer.apply(table_id, lambda change: action(change, *args, **kwargs))

    async def propose(self, table: Table, person: Person, prompt_id: int | None, move: Move, text: str | None) -> Table:
        """Make a move that a player invented. `text` is what they typed, or None if words may follow later."""
        hold = (await self.store.servers.get(table.state.guild)).hold_words
        return await self.apply(table.id, play.propose, person, prompt_id, move, text, hold)

    async def forget(self, user: int) -> list[Table]:
        """Erase a person, and return the readable tables that knew of them."""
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
