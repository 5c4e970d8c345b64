"""A weekly game night: its buttons, and opening its lobby on time."""

import logging
from contextlib import suppress

from discord.ext import commands

from bot.client import Freemove
from bot.discord.interactions.click import Click
from bot.discord.interactions.cog import FreemoveCog, on_tap
from bot.domain.limits import QUIET_WEEKS
from bot.domain.refusals import RefusedError, Why
from bot.domain.tables import Weekly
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
        self._look_at(0)
        await self._show(click, await self.host.table(table.state.night or 0))

    @on_tap("night")
    async def night(self, click: Click) -> None:
        """With no table in the tap, the night of this channel. The `arg` turns the person's reminder on or off."""
        here = nights.in_channel(self.host.nights.values(), click.interaction.channel_id)
        night = here if here and not click.tap.table else await self.table(click)
        if click.arg:
            night = await self.host.apply(night.id, nights.remind, click.person, click.arg == "on")
        await self._show(click, night)

    @on_tap("night.stop")
    async def stop(self, click: Click) -> None:
        if not click.arg:
            return await click.show(stop_night_screen(click.tap.table))
        return await self._show(click, await self.host.apply(click.tap.table, nights.stop, await self.official(click)))

    @commands.Cog.listener("on_ready")
    async def connected(self) -> None:
        self._look_at(0)

    async def _show(self, click: Click, night: Table) -> None:
        state, person = night.state, await self.official(click)
        when = await self._next_time(night, state.weekly) if state.weekly else None
        if state.weekly and state.weekly.first > self.host.time.uptime.wall_clock():
            when = state.weekly.first
        await click.show(
            night_screen(self.presenter(night), state, click.user, when, person.moderator or person.id == state.host)
        )

    async def _next_time(self, night: Table, weekly: Weekly) -> float:
        return nights.next_time(weekly, (await self.store.servers.get(night.state.guild)).time_zone)

    def _look_at(self, unix_time: float) -> None:
        self.host.time.at("nights", unix_time, self._open_due)

    async def _open_due(self) -> None:
        now, times = self.host.time.uptime.wall_clock(), list[float]()
        try:
            for night in list(self.host.nights.values()):
                if weekly := night.state.weekly:
                    # The server's time zone can change, so it is looked up only when the time is near.
                    times.append(when := nights.earliest(weekly))
                    if when <= now:
                        times[-1] = when = await self._next_time(night, weekly)
                    if when <= now:
                        await self._open(night, weekly, now - when)
        finally:
            if times:
                self._look_at(max(min(times), now + RETRY_SECONDS))

    async def _open(self, night: Table, weekly: Weekly, late: float) -> None:
        try:
            last, newest = await self.host.table(weekly.lobby), await self.host.newest(weekly.lobby)
            quiet = nights.quiet_weeks(weekly, newest.state, last.state)
            if quiet >= QUIET_WEEKS:
                await self.host.apply(night.id, nights.end)
            elif late > nights.TOO_LATE or newest.state.live:
                await self.host.apply(night.id, nights.skip)
            else:
                await self._open_lobby(night, weekly, newest, quiet)
        except StoreError as error:
            log.warning("A game night could not be opened (%s); trying again", error)
        except RefusedError as refusal:
            with suppress(RefusedError):
                await self.host.apply(night.id, nights.end if refusal.why is Why.UNREADABLE else nights.skip)

    async def _open_lobby(self, night: Table, weekly: Weekly, newest: Table, quiet: int) -> None:
        """It takes up where the last game left off."""
        setup, channel = self.next_challenge(newest), weekly.channel
        async with self.host.server(night.state.guild):
            if self.host.in_channel(channel):
                channel = await self.new_thread(self.bot.get_channel(channel), night.state.game, setup.language)
            await self.host.apply(night.id, nights.open_lobby, channel, newest, setup, quiet)


async def setup(bot: Freemove) -> None:
    await bot.add_cog(Nights(bot))
