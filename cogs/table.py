"""/table, and the Table button's screen."""

from collections.abc import Callable
from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.discord.interactions.click import Click
from bot.discord.interactions.cog import FreemoveCog, on_tap, slash
from bot.discord.server_settings import settings_of, silent_roles
from bot.domain.limits import GATHER_DAYS
from bot.domain.refusals import RefusedError, Why
from bot.domain.settings import ServerSettings
from bot.domain.tables import Person, Status
from bot.domain.tempo import DAY, HOUR, MINUTE
from bot.host import clocks, lobby, nights, seating
from bot.host.change import Change
from bot.host.outcome import if_ended
from bot.host.table import Table
from bot.show.guide import COMMANDS
from bot.show.lobby import gather_screen
from bot.show.refusals import ObstacleError
from bot.show.settings import silent_role
from bot.show.table_screen import confirmation, done, table_screen


class TableCog(FreemoveCog):
    group = app_commands.Group(
        name="table",
        description=COMMANDS["table"].line,
        guild_only=True,
        allowed_contexts=app_commands.AppCommandContext(guild=True),
    )

    @slash("show", group)
    async def show_command(self, click: Click) -> None:
        self.publisher.post_again(await self.table(click))
        await self.screen(click)

    @slash("leave", group)
    async def leave_command(self, click: Click) -> None:
        """Ask first if there is no coming back: the game would end, or the seat would go to the queue."""
        if seating.leaving_is_final((await self.table(click)).state, click.user):
            await self.confirm(click, "leave")
        else:
            await self._act(click, seating.leave, "leave")

    @slash("end", group)
    async def end_command(self, click: Click) -> None:
        self.host.check(await self.table(click), seating.end, await self.official(click))
        await self.confirm(click, "end")

    @slash("invite", group)
    async def invite_command(self, click: Click, player: discord.User) -> None:
        await self._act(click, partial(lobby.invite, guest=player.id), "invite")

    @slash("remove", group)
    async def remove_command(self, click: Click, player: discord.User) -> None:
        await self._remove(click, player.id)

    @slash("gather", group)
    @on_tap("gather")
    async def gather(
        self,
        click: Click,
        days: Range[int, 0, GATHER_DAYS] = 0,
        hours: Range[int, 0] = 0,
        minutes: Range[int, 0] = 0,
        at: Range[str, 1, 10] | None = None,
    ) -> None:
        """With no time, only show the choices, or the channel's game night to whoever hosts no lobby here."""
        seconds: float | None = int(click.arg) if click.arg else days * DAY + hours * HOUR + minutes * MINUTE or None
        here = click.table_here
        night = None if click.tap.table else nights.in_channel(self.host.nights.values(), click.channel)
        if night and not (here and here.state.status is Status.LOBBY and here.state.host == click.user):
            return await self.run("night", click)
        table = await self.table(click)
        zone = (await self.store.servers.get(table.state.guild)).time_zone
        if at:
            seconds = nights.wait_until(at, seconds or 0, self.host.time.uptime.wall_clock(), zone)
        if seconds is None:
            self.host.check(table, partial(lobby.gather, seconds=0), click.person)
        else:
            # A time of day on the last day can be a little over the limit from now.
            table = await self.host.apply(table.id, lobby.gather, click.person, seconds, GATHER_DAYS + bool(at))
            if table.state.night:
                await self.host.apply(table.state.night, nights.follow, table.state)
        return await click.show(gather_screen(self.scene(table), await self._lobby_role(table), zone))

    async def table(self, click: Click) -> Table:
        """Where a command finds no table, point to one that the person has in this server, or one in a thread here."""
        if not (click.tap.table or click.table_here) and (nearby := click.tables_nearby()):
            state = nearby[0].state
            raise RefusedError(Why.ELSEWHERE if state.includes(click.user) else Why.IN_THREADS, state)
        return await super().table(click)

    @on_tap("ping")
    async def ping(self, click: Click) -> None:
        table = await self.table(click)
        role, interaction = await self._lobby_role(table), click.interaction
        if role and silent_roles(ServerSettings(lobby_role=role), interaction.guild, interaction.app_permissions):
            raise ObstacleError(silent_role(role))
        await self.host.ping_role(table, click.person, role)
        await click.show(done("pinged", table.state, click.user, click.channel))

    @on_tap("table")
    async def screen(self, click: Click) -> None:
        table, person = await self.table(click), await self.official(click)
        table.require(Status.LOBBY, Status.PLAYING)
        await click.show(table_screen(self.presenter(table), self.scene(table), person.id, person.moderator))

    @on_tap("confirm")
    async def confirm(self, click: Click, verb: str = "") -> None:
        table = await self.table(click)
        await click.show(confirmation(self.scene(table), verb or click.arg, if_ended(table)))

    @on_tap("end")
    async def end(self, click: Click) -> None:
        await self._act(click, seating.end, "end")

    @slash("pause", group)
    @on_tap("pause")
    async def pause(self, click: Click) -> None:
        await self._act(click, clocks.pause, "pause")

    @slash("resume", group)
    @on_tap("resume")
    async def resume(self, click: Click) -> None:
        await self._act(click, clocks.resume, "resume")

    @on_tap("remove")
    async def remove(self, click: Click) -> None:
        await self._remove(click, int(click.arg))

    async def _lobby_role(self, table: Table) -> int | None:
        return (await settings_of(self.bot, table.state.guild)).lobby_role

    async def _act(self, click: Click, action: Callable[[Change, Person], None], verb: str) -> None:
        table = await self.host.apply((await self.table(click)).id, action, await self.official(click))
        await click.show(done(verb, table.state, click.user, click.channel))

    async def _remove(self, click: Click, user: int) -> None:
        table = await self.host.apply((await self.table(click)).id, seating.remove, await self.official(click), user)
        outcome = "removed" if user in table.state.barred else "voted"
        verb = "leave" if user == click.user else outcome
        await click.show(done(verb, table.state, click.user, click.channel))
