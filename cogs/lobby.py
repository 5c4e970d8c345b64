"""The lobby's buttons, and Rematch."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from bot.discord import access
from bot.discord.interactions.click import Ack, Click
from bot.discord.interactions.cog import FreemoveCog, on_tap
from bot.domain.tables import Person, Status
from bot.host import lobby, seating
from bot.host.change import Change
from bot.host.table import Table
from bot.show.lobby import computer_menu, gather_button
from bot.show.refusals import ObstacleError
from bot.show.screen import Screen, rows
from bot.show.settings import options_heading
from bot.show.setup import all_options, amended, options_screen, with_preset
from bot.show.table_screen import done


class Lobby(FreemoveCog):
    @on_tap("join", Ack.UPDATE)
    async def join(self, click: Click) -> None:
        await self._act(click, partial(seating.join_or_wait, lobby_only=_from_lobby(click)))

    @on_tap("leave", Ack.UPDATE)
    async def leave(self, click: Click) -> None:
        leave = seating.leave_lobby if _from_lobby(click) else seating.leave
        await self._act(click, seating.stop_waiting if click.arg == "queue" else leave)

    @on_tap("computer", Ack.UPDATE)
    async def computer(self, click: Click) -> None:
        await self._track_board(click)
        if click.arg == "none":
            table = await self.host.apply(click.tap.table, lobby.remove_computers, click.person)
        else:
            table = await self.host.apply(click.tap.table, lobby.add_computer, click.person, click.arg or None)
        if click.on_private_message:
            await click.show(self._options(table))

    @on_tap("start", Ack.UPDATE)
    async def start(self, click: Click) -> None:
        table = await self.table(click)
        self.host.check(table, lobby.start, click.person)
        await self._check_channel(click, table)
        earlier = await self.host.table(table.state.practice) if table.state.practice else None
        await self._act(click, partial(lobby.start, earlier=earlier))

    @on_tap("preset", Ack.UPDATE)
    async def preset(self, click: Click) -> None:
        number, _dot, turn = click.arg.partition(".")
        preset = self.presenter(await self.table(click)).presets[int(number)]

        def choose(change: Change, person: Person) -> None:
            lobby.configure(change, person, with_preset(change.state.setup, preset, turn == "on"))

        await self._act(click, choose)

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

    @on_tap("retry", Ack.UPDATE)
    async def retry(self, click: Click) -> None:
        await self.rematch(click, practice=True)

    @on_tap("rematch", Ack.UPDATE)
    async def rematch(self, click: Click, practice: bool = False) -> None:
        table = await self.table(click)
        state = table.state
        await self.settings_for_play(state.guild, self.bot.get_channel(state.channel))
        await self._check_channel(click, table)
        setup = await self.next_challenge(table) if click.arg else state.setup
        new = (await self.host.rematch(table, click.person, setup, practice)).state
        # Nobody else had cards in that deal, so there is nobody to wait for.
        if alone := new.practice == table.id and state.sat.keys() == {click.user} == set(new.people):
            new = (await self.host.apply(new.id, lobby.start, click.person, table)).state
        if click.on_private_message or new.channel != click.channel or (click.user in new.queue and not state.teams):
            await click.whisper(done("start" if alone else "join", new, click.user, click.channel))

    async def _act(self, click: Click, action: Callable[[Change, Person], None]) -> None:
        await self._track_board(click)
        state = (await self.host.apply(click.tap.table, action, click.person)).state
        if click.on_private_message or (click.tap.verb == "join" and click.user in state.queue):
            reply = click.show if click.on_private_message else click.whisper
            await reply(done(click.tap.verb, state, click.user, click.channel))

    async def _check_channel(self, click: Click, table: Table) -> None:
        """Refuse if a game could not be shown. A click from elsewhere, such as a DM, has only the cache to go by."""
        if click.channel != table.state.channel:
            if access.bot_lacks(self.bot, table.state):
                raise ObstacleError(access.obstacle(self.bot, table.state))
        elif obstacle := await access.obstacle_here(click.interaction):
            raise ObstacleError(obstacle)

    def _options(self, table: Table, focus: str = "") -> Screen:
        presenter, scene = self.presenter(table), self.scene(table)
        timed = self.bot.settings.clocks
        tap, without = scene.lasting_tap("options"), () if timed else ("tempo",)
        screen = options_screen(presenter, table.state.setup, tap, options_heading(presenter), focus, without)
        more = [computer_menu(scene), *rows([gather_button(table.state)] if timed else [])]
        return screen if focus else replace(screen, blocks=[*screen.blocks, *more])

    async def _track_board(self, click: Click) -> None:
        if not click.on_private_message:
            await self.publisher.track(await self.table(click), click)


def _from_lobby(click: Click) -> bool:
    """Whether the button was made for a lobby, and so must do nothing once the cards are dealt."""
    return click.arg == "lobby" or not click.on_private_message
