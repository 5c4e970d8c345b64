"""/bleeder, and choosing a patient in its lobby."""

import discord
from discord import app_commands
from msgspec.structs import replace

from bot.client import Freemove
from bot.discord.interactions.click import Ack, Click
from bot.discord.interactions.cog import on_tap
from bot.discord.interactions.game_cog import GameCog, described
from bot.domain.tables import Setup
from bot.engine.bleeder.options import PATIENTS, Rules
from bot.games import GAMES
from bot.host import lobby
from bot.host.table import Table
from bot.show.bleeder.shift import patients_screen

GAME = GAMES["bleeder"]


class BleederCog(GameCog):
    @app_commands.command(description=GAME.presenter.blurb)
    @app_commands.guild_only()
    @described(GAME.presenter)
    async def bleeder(self, interaction: discord.Interaction, /, **_options: object) -> None:
        await self.open_table(interaction)

    async def usual_setup(self, click: Click, defaults: Setup) -> Setup:
        """The usual game, until the host has won it or saved a patient in this server."""
        won = any(click.user in users for users in (await self._winners(click)).values())
        return _treating(defaults, await self._next_patient(click)) if won else defaults

    @on_tap("shift", Ack.UPDATE)
    async def night_shift(self, click: Click) -> None:
        await self.publisher.track(await self.table(click), click)
        await self._admit(click, await self._next_patient(click))

    @on_tap("patients")
    async def patients(self, click: Click) -> None:
        """Its `arg` is the patient chosen, or else the page to show."""
        chosen = click.arg.isdecimal()
        table = await (self._admit(click, int(click.arg)) if chosen else self.table(click))
        names, winners = await self.store.members.names(table.state.guild), await self._winners(click)
        savers = {n: [names[user] for user in users if user in names] for n, users in winners.items() if n in PATIENTS}
        await click.show(patients_screen(self.scene(table), savers, "" if chosen else click.arg))

    async def _admit(self, click: Click, patient: int) -> Table:
        table = await self.table(click)
        return await self.host.apply(table.id, lobby.configure, click.person, _treating(table.state.setup, patient))

    async def _next_patient(self, click: Click) -> int:
        return min(await self.store.results.furthest(click.user, GAME.presenter.name, "patient") + 1, len(PATIENTS))

    async def _winners(self, click: Click) -> dict[int, list[int]]:
        return await self.store.results.winners(click.guild, GAME.presenter.name, "patient")


def _treating(setup: Setup, patient: int) -> Setup:
    """With computers good enough to help. A patient of the table's own is kept, for when the patient is set to none."""
    own = {name: value for name, value in setup.options.items() if name != "patient"}
    kept = own if Rules.of(own).complications else {}
    return replace(
        setup, level="sharp" if setup.level == Setup().level else setup.level, options=kept | {"patient": patient}
    )


async def setup(bot: Freemove) -> None:
    await bot.add_cog(BleederCog(bot, GAME.spec, GAME.presenter))
