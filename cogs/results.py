"""Ratings, /stats and /export."""

import discord
from discord import app_commands
from msgspec.structs import replace

from bot.client import Freemove
from bot.discord.interactions.click import Ack, Click
from bot.discord.interactions.cog import FreemoveCog, on_tap, slash
from bot.history.export import Exporter
from bot.host.outcome import rating_seat
from bot.show.playtest import COMMENT_LENGTH, busy_screen, comment_form, export_screen, rating_screen
from bot.show.stats import PLACES, leaderboard_screen, stats_screen
from bot.show.text import clean
from bot.store.results import NEWEST


class ResultsCog(FreemoveCog):
    def __init__(self, bot: Freemove) -> None:
        super().__init__(bot)
        self._exporter = Exporter(bot.host, bot.presenters)

    @slash("stats")
    @app_commands.guild_only()
    async def stats_command(self, interaction: discord.Interaction, player: discord.User | None = None) -> None:
        await self.command(interaction, self._stats, (player or interaction.user).id, 0)

    @slash("export")
    @app_commands.guild_only()
    @app_commands.default_permissions(manage_guild=True)
    async def export_command(self, interaction: discord.Interaction) -> None:
        await self.command(interaction, self._export, NEWEST)

    @on_tap("stats")
    async def stats(self, click: Click) -> None:
        await self._stats(click, *map(int, click.arg.split(".")))

    @on_tap("leaderboard")
    async def leaderboard(self, click: Click) -> None:
        """The `arg`, if any, is "show" or "hide", for the person's own name."""
        guild, preferences = click.interaction.guild_id or 0, await self.store.preferences.get(click.user)
        if click.arg:
            preferences = replace(preferences, leaderboard=click.arg == "show")
            await self.store.preferences.put(click.user, preferences)
        boards = [
            (presenter, await self.store.leaderboard.places(guild, game, PLACES, click.user))
            for game, presenter in self.bot.presenters.items()
        ]
        await click.show(leaderboard_screen(boards, click.user, preferences.leaderboard))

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

    async def _stats(self, click: Click, user: int, page: int) -> None:
        guild, totals = click.interaction.guild_id or 0, self.store.results.tallies
        await click.show(stats_screen(self.bot.presenters, user, await totals(guild, user), await totals(guild), page))

    async def _export(self, click: Click, before: int) -> None:
        exported = await self._exporter.export(click.managed_guild(), before)
        await click.show(export_screen(exported) if exported else busy_screen(before))


async def setup(bot: Freemove) -> None:
    await bot.add_cog(ResultsCog(bot))
