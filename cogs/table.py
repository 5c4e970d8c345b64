"""/table, and the Table button's screen."""

from collections.abc import Callable

import discord
from discord import app_commands

from bot.client import Freemove
from bot.discord.interactions.click import Click
from bot.discord.interactions.cog import FreemoveCog, on_tap, slash
from bot.domain.refusals import RefusedError, Why
from bot.domain.tables import Person, Status
from bot.host import clocks, lobby, seating
from bot.host.change import Change
from bot.show.commands import COMMANDS
from bot.show.lobby import DONE, confirmation, note, table_screen


class TableCog(FreemoveCog):
    group = app_commands.Group(name="table", description=COMMANDS["table"].line, guild_only=True)

    @slash("show", group)
    async def show_command(self, interaction: discord.Interaction) -> None:
        await self.command(interaction, self._show)

    @slash("leave", group)
    async def leave_command(self, interaction: discord.Interaction) -> None:
        await self.command(interaction, self._leave)

    @slash("end", group)
    async def end_command(self, interaction: discord.Interaction) -> None:
        await self.command(interaction, self.end)

    @slash("pause", group)
    async def pause_command(self, interaction: discord.Interaction) -> None:
        await self.command(interaction, self.pause)

    @slash("resume", group)
    async def resume_command(self, interaction: discord.Interaction) -> None:
        await self.command(interaction, self.resume)

    @slash("invite", group)
    async def invite_command(self, interaction: discord.Interaction, player: discord.User) -> None:
        await self.command(interaction, self._act, lambda change, host: lobby.invite(change, host, player.id), "invite")

    @slash("remove", group)
    async def remove_command(self, interaction: discord.Interaction, player: discord.User) -> None:
        await self.command(interaction, self._remove, player.id)

    @on_tap("table")
    async def screen(self, click: Click) -> None:
        table, person = await self.table(click), await self.official(click)
        if not table.state.live:
            raise RefusedError(Why.FINISHED)
        await click.show(table_screen(self.presenter(table), self.scene(table), person.id, person.moderator))

    @on_tap("confirm")
    async def confirm(self, click: Click) -> None:
        await click.show(confirmation(self.scene(await self.table(click)), click.arg))

    @on_tap("end")
    async def end(self, click: Click) -> None:
        await self._act(click, seating.end, "end")

    @on_tap("pause")
    async def pause(self, click: Click) -> None:
        await self._act(click, clocks.pause, "pause")

    @on_tap("resume")
    async def resume(self, click: Click) -> None:
        await self._act(click, clocks.resume, "resume")

    @on_tap("remove")
    async def remove(self, click: Click) -> None:
        await self._remove(click, int(click.arg))

    async def _show(self, click: Click) -> None:
        self.publisher.post_again(await self.table(click))
        await self.screen(click)

    async def _leave(self, click: Click) -> None:
        """The last person is asked first, since their leaving ends the game."""
        table = await self.table(click)
        holders = [seat.user for seat in table.state.seats if not seat.vacant]
        if table.state.status is Status.PLAYING and holders == [click.user]:
            await click.show(confirmation(self.scene(table), "leave"))
        else:
            await self._act(click, seating.leave, "leave")

    async def _act(self, click: Click, action: Callable[[Change, Person], None], done: str) -> None:
        await self.host.apply((await self.table(click)).id, action, await self.official(click))
        await click.show(note(DONE[done]))

    async def _remove(self, click: Click, user: int) -> None:
        table = await self.host.apply((await self.table(click)).id, seating.remove, await self.official(click), user)
        outcome = "removed" if user in table.state.barred else "voted"
        await click.show(note(DONE["leave" if user == click.user else outcome]))


async def setup(bot: Freemove) -> None:
    await bot.add_cog(TableCog(bot))
