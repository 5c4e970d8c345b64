"""A weekly game night: its buttons, and opening its lobby on time."""

import logging
import math

from discord.ext import commands
from msgspec.structs import replace

from bot.discord.interactions.click import Click
from bot.discord.interactions.cog import FreemoveCog, on_tap
from bot.domain.limits import QUIET_WEEKS
from bot.domain.refusals import RefusedError, Why
from bot.domain.tables import Weekly
from bot.domain.tempo import DAY, NIGHT_WAIT
from bot.host import nights
from bot.host.scheduler import RETRY_SECONDS
from bot.host.table import Table
from bot.show.lobby import night_screen, stop_night_screen
from bot.store.database import StoreError

log = logging.getLogger(__name__)


class Nights(FreemoveCog):
    @on_tap("weekly")
    async def weekly(self, click: Click) -> None:
        table = await self.table(click)
        async with self.host.server(table.state.guild):
            table = await self.host.apply(table.id, nights.begin, click.person, self.host.nights.values())
        await self.look_at()
        await self._show(click, await self.host.table(table.state.night or 0))

    @on_tap("night")
    async def night(self, click: Click) -> None:
        """With no table in the tap, the night of this channel. The `arg` turns the person's reminder on or off."""
        here = nights.in_channel(self.host.nights.values(), click.channel)
        night = here if here and not click.tap.table else await self.table(click)
        if click.arg == "on" and (weekly := night.state.weekly):
            lobby = (await self.host.newest(weekly.lobby)).state
            if not lobby.admits(click.user) or click.user in lobby.barred:
                raise RefusedError(Why.NOT_INVITED)
        if click.arg:
            night = await self.host.apply(night.id, nights.remind, click.person, click.arg == "on")
        await self._show(click, night)

    @on_tap("night.stop")
    async def stop(self, click: Click) -> None:
        if not click.arg:
            return await click.show(stop_night_screen(click.tap.table))
        return await self._show(click, await self.host.apply(click.tap.table, nights.stop, await self.official(click)))

    async def _show(self, click: Click, night: Table) -> None:
        state, person = night.state, await self.official(click)
        when = await self._next_time(night, state.weekly) if state.weekly else None
        await click.show(night_screen(self.presenter(night), state, click.user, when, nights.may_stop(state, person)))

    async def _next_time(self, night: Table, weekly: Weekly) -> float:
        return nights.next_time(weekly, (await self.store.servers.get(night.state.guild)).time_zone)

    @commands.Cog.listener("on_ready")
    async def look_at(self, unix_time: float = 0) -> None:
        self.host.time.at("nights", unix_time, self._open_due)

    async def _open_due(self) -> None:
        soonest, now = math.inf, self.host.time.uptime.wall_clock()
        for night in list(self.host.nights):
            try:
                while (due := await self._due(night, now)) <= now:
                    await self._open(self.host.nights[night], now - due)
            except StoreError as error:
                log.warning("A game night could not be opened (%s); trying again", error)
                due = now + RETRY_SECONDS
            except RefusedError:
                return
            soonest = min(soonest, due)
        if soonest < math.inf:
            await self.look_at(soonest)

    async def _due(self, night_id: int, now: float) -> float:
        """When to look at a night next. The server's time zone can change, so it counts only once the time is near."""
        if not ((night := self.host.nights.get(night_id)) and (weekly := night.state.weekly)):
            return math.inf
        return earliest if (earliest := nights.earliest(weekly)) > now else await self._next_time(night, weekly)

    async def _open(self, night: Table, late: float) -> None:
        weekly = night.state.weekly
        assert weekly
        # People who come once its lobby has closed open their own, so any game in its channel that day counts.
        began = await self._next_time(night, replace(weekly, week=weekly.week - 1))
        played_late = await self.store.results.any_between(night.state.guild, weekly.channel, began, began + DAY)
        try:
            async with self.host.copying(night.state.guild):
                last, newest = await self.host.table(weekly.lobby), await self.host.newest(weekly.lobby)
                quiet = nights.quiet_weeks(weekly, newest.state, last.state, played_late)
                if quiet < QUIET_WEEKS and late <= NIGHT_WAIT and not newest.state.live:
                    return await self._open_lobby(night, weekly, newest, quiet)
            stopped = quiet >= QUIET_WEEKS
        except RefusedError as refusal:
            stopped = refusal.why is Why.UNREADABLE
        await self.host.apply(night.id, nights.end if stopped else nights.skip)
        return None

    async def _open_lobby(self, night: Table, weekly: Weekly, newest: Table, quiet: int) -> None:
        """It takes up where the last game left off."""
        setup, channel = await self.next_challenge(newest), weekly.channel
        async with self.host.server(night.state.guild):
            if self.host.in_channel(channel):
                channel = await self.new_thread(self.bot.get_channel(channel), night.state.game, setup.language)
            await self.host.apply(night.id, nights.open_lobby, channel, newest, setup, quiet)
