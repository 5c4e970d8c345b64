"""/daily, and a hand's buttons when they are in the daily patient."""

from contextlib import suppress
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Freemove
from bot.discord.delivery.scenes import scene_of
from bot.discord.interactions.click import Ack, Click
from bot.discord.interactions.cog import FreemoveCog, on_tap, slash
from bot.domain.refusals import RefusedError
from bot.history.daily import Daily
from bot.host.table import Table
from bot.show import daily as screens
from bot.show import language
from bot.show.cards import spelled
from bot.show.tap import move_and_step
from bot.store.database import StoreError


class DailyCog(FreemoveCog):
    def __init__(self, bot: Freemove) -> None:
        super().__init__(bot)
        self._daily, self._up = Daily(bot.host), False

    async def cog_unload(self) -> None:
        if self._up:
            with suppress(StoreError):
                await self.store.last_up.put(0, discord.utils.utcnow().timestamp())

    @commands.Cog.listener()
    async def on_shard_disconnect(self, _shard: int) -> None:
        self._up = False

    @commands.Cog.listener("on_ready")
    @commands.Cog.listener("on_beat")
    async def still_up(self) -> None:
        with suppress(StoreError):
            await self._daily.note_outage()
            self._up = True

    @slash("daily")
    @app_commands.guild_only()
    @on_tap("daily")
    async def today(self, click: Click) -> None:
        table = await self._daily.table(click.guild, click.person, language.current())
        self.bot.dispatch("new_expiry")
        if table:
            return await self._show(click, table, again=True)
        return await click.show(screens.already_tried((await self._daily.deal(click.guild)).ends))

    @on_tap("daily.look")
    async def look(self, click: Click) -> None:
        await self._show(click, await self.table(click), step=click.arg)

    @on_tap("daily.details")
    async def details(self, click: Click) -> None:
        await self._show(click, await self.table(click), detailed=click.arg == "show")

    @on_tap("daily.do")
    async def do(self, click: Click) -> None:
        table = await self.table(click)
        arg, step = move_and_step(click.arg)
        choose = partial(self.presenter(table).moves, arg=arg)
        # A button from an earlier turn only brings its message up to date.
        with suppress(RefusedError):
            table = await self._daily.move(table, click.person, click.tap.prompt, choose)
            await self.tell_of_one_tap(click)
        await self._show(click, table, step or "")

    @on_tap("daily.aside", Ack.LATER)
    async def aside(self, click: Click) -> None:
        """The rules or the tutorial, in a message of their own, so that the game stays where it is."""
        await click.think(private=True)
        verb, _, click.arg = click.arg.partition(".")
        await self.run(verb, click)

    @on_tap("daily.share", Ack.UPDATE)
    async def share(self, click: Click) -> None:
        table = await self.table(click)
        await self.settings_for_play(table.state.guild, click.interaction.channel)
        async with self._daily.sharing(table, click.user) as day:
            if not day.shared:
                await click.post(screens.result_post(self.presenter(table), self.scene(table), day.streak))
        await self._show(click, table)

    async def _show(
        self, click: Click, table: Table, step: str = "", detailed: bool = False, again: bool = False
    ) -> None:
        """`step` is dropped unless it is of the prompt that is being asked."""
        prompt = table.prompt_for(table.require_seat(click.user))
        step = step if prompt and prompt.id == click.tap.prompt else ""
        preferences = await self.store.preferences.get(click.user)
        presenter, scene = self.presenter(table), partial(scene_of, self.host, user=click.user, preferences=preferences)
        with spelled(preferences.spell_cards):
            if not table.state.live:
                ending = partial(screens.ending_screen, presenter, day=await self._daily.standings(table), again=again)
                if not table.state.review:
                    # Its par and the computers' game take a moment, which the ending does not wait for.
                    await click.show(ending(scene(table), computers=None))
                    table = await self.host.analysis.of(table.id)
                await click.show(ending(scene(table), computers=await self._daily.computers_alone(table)))
            elif await self._daily.still_open(table):
                briefing = None if step or scene(table).view.reveals else await self._daily.standings(table)
                await click.show(screens.playing_screen(presenter, scene(table), step, detailed, briefing))
            else:
                await self.run("daily", click)
