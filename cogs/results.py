"""Ratings, /stats and /export."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress

import discord
from discord import app_commands
from discord.ext import commands
from msgspec.structs import replace

from bot.client import Freemove
from bot.discord.access import Visibility
from bot.discord.interactions.click import Ack, Click
from bot.discord.interactions.cog import FreemoveCog, on_tap, slash
from bot.discord.transport.errors import FAILURES, Code, ignoring
from bot.domain.tempo import MINUTE
from bot.history.export import Exporter
from bot.history.stats import Stats
from bot.host.outcome import rating_seat
from bot.show import stats as screens
from bot.show.playtest import COMMENT_LENGTH, busy_screen, comment_form, export_screen, rating_screen
from bot.show.screen import chunks
from bot.show.text import clean
from bot.store.database import StoreError
from bot.store.results import NEWEST
from bot.store.totals import WHOLE_SERVER

MEMBERSHIP_TRUSTED = 10 * MINUTE
LOOK_UP_ROUNDS = 4
"""For one screen. Each leaver who is dropped from it lets in another name to look up."""


class ResultsCog(FreemoveCog):
    def __init__(self, bot: Freemove) -> None:
        super().__init__(bot)
        self._exporter = Exporter(bot.host, bot.presenters)
        self._stats = Stats(bot.host, bot.presenters)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        with suppress(StoreError):
            for guild in await self.store.totals.damaged():
                await self.store.totals.rebuild(guild)

    @slash("stats")
    @app_commands.guild_only()
    @on_tap("stats")
    async def stats(self, click: Click, player: discord.User | None = None) -> None:
        whose, _, page = click.arg.partition(".")
        user = int(whose) if whose else player.id if player else click.user
        await (self._split(click, user, int(page)) if page else self._summary(click, user))

    @slash("export")
    @app_commands.guild_only()
    @app_commands.default_permissions(manage_guild=True)
    async def export_command(self, click: Click) -> None:
        await self._export(click, NEWEST)

    @on_tap("leaderboard")
    async def leaderboard(self, click: Click) -> None:
        """The `arg`, if any, is "show" or "hide", for the person's own name."""
        guild, preferences = click.guild, await self.store.preferences.get(click.user)
        if click.arg:
            preferences = replace(preferences, leaderboard=click.arg == "show")
            await self.store.preferences.put(click.user, preferences)
        for _ in range(LOOK_UP_ROUNDS):
            boards = await self._stats.boards(guild, screens.PLACES, click.user)
            if not await self._look_up(click, (place.user for places in boards.values() for place in places)):
                break
        await click.show(screens.leaderboard_screen(self.bot.presenters, boards, click.user, preferences.leaderboard))

    @on_tap("export", Ack.LATER)
    async def export_older(self, click: Click) -> None:
        # In a new message, since this one's files may not have been saved yet.
        await click.think(private=True)
        await self._export(click, int(click.arg))

    @on_tap("rate")
    async def rate(self, click: Click) -> None:
        table, seat = await self._rated(click)
        await self.store.ratings.rate(table, seat, click.user, int(click.arg))
        await click.show(rating_screen(table, await self.store.ratings.by(table, seat)))

    @on_tap("rate.write", Ack.LATER)
    async def write_comment(self, click: Click) -> None:
        table, seat = await self._rated(click)
        await click.ask(comment_form(table, await self.store.ratings.by(table, seat)))

    @on_tap("rate.comment")
    async def comment(self, click: Click) -> None:
        """A tap with nothing typed removes the comment."""
        table, seat = await self._rated(click)
        await self.store.ratings.comment(table, seat, click.user, clean(click.typed)[:COMMENT_LENGTH] or None)
        await click.show(rating_screen(table, await self.store.ratings.by(table, seat)))

    async def _rated(self, click: Click) -> tuple[int, int]:
        return click.tap.table, rating_seat((await self.table(click)).state, click.user)

    async def _summary(self, click: Click, user: int) -> None:
        guild, can_see = click.guild, Visibility(click.interaction).reaches
        if not await self.store.totals.of(guild):
            return await click.show(screens.nothing_yet(self.bot.presenters))
        for _ in range(LOOK_UP_ROUNDS):
            story = await self._stats.story(guild, user, can_see)
            if not await self._look_up(click, story.people):
                break
        totals = await self.store.totals.of(guild, user)
        return await click.show(screens.stats_screen(self.bot.presenters, user, totals, story))

    async def _split(self, click: Click, user: int, page: int) -> None:
        guild, can_see = click.guild, Visibility(click.interaction).reaches
        splits, pages = [], 1
        for whose in (user, WHOLE_SERVER):
            totals = [total for total in await self.store.totals.of(guild, whose) if total.game in self.bot.presenters]
            on_page = totals[page * screens.PAGE :][: screens.PAGE]
            worded = [(total, await self._stats.rule_words(guild, whose, total, can_see)) for total in on_page]
            splits.append(screens.Split(sum(total.games for total in totals), worded))
            pages = max(pages, len(chunks(totals, screens.PAGE)))
        await click.show(screens.split_screen(self.bot.presenters, user, splits[0], splits[1], page, pages))

    async def _look_up(self, click: Click, users: Iterable[int]) -> bool:
        """Ask Discord, which announces no leaver, about any not seen lately. Returns whether it answered."""
        guild, members, now = click.interaction.guild, self.store.members, discord.utils.utcnow().timestamp()
        assert guild is not None

        async def look_up(user: int) -> bool:
            member = click.interaction.user if user == click.user else None
            with suppress(*FAILURES):
                if not member:
                    with ignoring(Code.UNKNOWN_MEMBER):
                        member = await guild.fetch_member(user)
                await members.checked(guild.id, user, member.display_name if member else None, now)
                return True
            return False

        unchecked = await members.unchecked(guild.id, now - MEMBERSHIP_TRUSTED)
        return any(await asyncio.gather(*map(look_up, unchecked.intersection([click.user, *users]))))

    async def _export(self, click: Click, before: int) -> None:
        exported = await self._exporter.export(click.managed_guild(), before)
        await click.show(export_screen(exported) if exported else busy_screen(before))
