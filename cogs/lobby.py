"""The lobby's buttons, and Rematch."""

from msgspec.structs import replace

from bot.client import Freemove
from bot.discord import access
from bot.discord.interactions.click import Ack, Click
from bot.discord.interactions.cog import FreemoveCog, on_tap
from bot.domain.tables import Status
from bot.host import lobby, seating
from bot.host.change import Change
from bot.host.table import Table
from bot.show import refusals
from bot.show.lobby import DONE, computer_menu, note
from bot.show.screen import Screen
from bot.show.settings import options_heading
from bot.show.setup import all_options, amended, options_screen


class Lobby(FreemoveCog):
    @on_tap("join", Ack.UPDATE)
    async def join(self, click: Click) -> None:
        if click.on_private_message:
            await self.host.apply(click.tap.table, seating.join, click.person)
            await click.show(note(DONE["join"]))
        else:
            await self._hold_board(click)
            await self.host.apply(click.tap.table, seating.join_lobby, click.person)

    @on_tap("leave", Ack.UPDATE)
    async def leave(self, click: Click) -> None:
        if click.on_private_message:
            await self.host.apply(click.tap.table, seating.leave, click.person)
            await click.show(note(DONE["leave"]))
        else:
            await self._hold_board(click)
            await self.host.apply(click.tap.table, seating.leave_lobby, click.person)

    @on_tap("computer", Ack.UPDATE)
    async def computer(self, click: Click) -> None:
        await self._hold_board(click)
        if click.arg == "none":
            table = await self.host.apply(click.tap.table, lobby.remove_computers, click.person)
        else:
            table = await self.host.apply(click.tap.table, lobby.add_computer, click.person, click.arg or None)
        if click.on_private_message:
            await click.show(self._options(table))

    @on_tap("start", Ack.UPDATE)
    async def start(self, click: Click) -> None:
        await self._hold_board(click)
        await self.host.apply(click.tap.table, lobby.start, click.person)

    @on_tap("options")
    async def options(self, click: Click) -> None:
        table = await self.table(click)
        presenter = self.presenter(table)
        name, _, value = click.arg.partition("=")

        def choose(change: Change) -> None:
            lobby.configure(change, click.person, amended(presenter, change.state.setup, {name: value}))

        if value:
            table = await self.host.apply(table.id, choose)
        if table.state.status is Status.LOBBY and table.state.host == click.user:
            await click.show(self._options(table, focus="" if value else name))
        else:
            await click.show(Screen([f"### {options_heading(presenter)}", *all_options(presenter, table.state.setup)]))

    @on_tap("rematch", Ack.UPDATE)
    async def rematch(self, click: Click) -> None:
        table = await self.table(click)
        settings, setup = await self.store.servers.get(table.state.guild), table.state.setup
        if not access.games_allowed(settings, click.interaction.channel):
            await click.whisper(refusals.refusal(refusals.play_elsewhere(settings.channels)))
            return
        if click.arg and (harder := self.presenter(table).next_challenge(self.scene(table).view, setup.options)):
            setup = replace(setup, options=harder[1])
        await self.host.rematch(table, click.person, setup)

    def _options(self, table: Table, focus: str = "") -> Screen:
        presenter, scene = self.presenter(table), self.scene(table)
        tap = scene.lasting_tap("options")
        screen = options_screen(presenter, table.state.setup, tap, options_heading(presenter), focus)
        return screen if focus else replace(screen, blocks=[*screen.blocks, computer_menu(scene)])

    async def _hold_board(self, click: Click) -> None:
        if not click.on_private_message:
            await self.publisher.hold(await self.table(click), click)


async def setup(bot: Freemove) -> None:
    await bot.add_cog(Lobby(bot))
