"""What each game's cog needs: putting the game on offer, and opening a table for it."""

from collections.abc import Callable
from typing import Literal, TypeVar

import discord
from discord import app_commands

from bot.client import Freemove
from bot.discord import access
from bot.discord.interactions.click import Ack, Click, answer
from bot.discord.interactions.cog import FreemoveCog
from bot.domain.game_spec import GameSpec
from bot.domain.refusals import RefusedError, Why
from bot.domain.tables import Setup
from bot.games import GAMES
from bot.host import quotas
from bot.show import guide, lobby, refusals
from bot.show.presenter import AnyPresenter
from bot.show.setup import TABLE_HELP, amended

T = TypeVar("T")
TempoName = Literal["live", "relaxed", "async"]
LevelName = Literal["random", "casual", "sharp"]


def any_game() -> Callable[[T], T]:
    """Offer every registered game as a command's `game` argument."""
    return app_commands.choices(game=[app_commands.Choice(name=name, value=name) for name in GAMES])


def described(presenter: AnyPresenter) -> Callable[[T], T]:
    """Give a game's command the same line for each option that its lobby shows."""
    helps = {**presenter.option_help, **TABLE_HELP}
    return app_commands.describe(**{name: words.line for name, words in helps.items()})


class GameCog(FreemoveCog):
    def __init__(self, bot: Freemove, spec: GameSpec, presenter: AnyPresenter) -> None:
        super().__init__(bot)
        self.game_presenter = bot.presenters[presenter.name] = presenter
        bot.host.offer(spec)
        self.routes[guide.play_tap(presenter).verb] = (self._open, Ack.LATER)

    async def open_table(self, interaction: discord.Interaction) -> None:
        """The command's arguments are named after the options that they set."""
        await answer(Click(interaction), self._open, Ack.LATER)

    async def _open(self, click: Click) -> None:
        interaction, channel = click.interaction, click.interaction.channel_id or 0
        presenter, guild = self.game_presenter, interaction.guild_id or 0
        # Refusals come before the acknowledgement, which for a lobby is public.
        settings = await self.store.servers.get(guild)
        if not access.games_allowed(settings, interaction.channel):
            return await click.whisper(refusals.refusal(refusals.play_elsewhere(settings.channels)))
        quotas.check_new_table(self.host.live.values(), guild, click.user)
        busy = self.host.in_channel(channel) is not None
        threading = ("create_public_threads", "send_messages_in_threads") if busy else ()
        if missing := access.lacking(interaction.app_permissions, access.to_write(interaction.channel) + threading):
            sentence = refusals.missing_permissions(missing, channel)
            return await click.whisper(refusals.refusal(f"{refusals.NEEDS_THREAD} {sentence}" if busy else sentence))

        await click.think(private=busy)
        setup = amended(presenter, settings.defaults.get(presenter.name, Setup()), dict(iter(interaction.namespace)))
        if busy:
            thread = await self._new_thread(interaction.channel)
            await self.host.open(presenter.name, guild, thread.id, click.person, setup)
            return await click.show(lobby.opened_in_thread(thread.id))
        table = await self.host.open(presenter.name, guild, channel, click.person, setup)
        return self.publisher.hold_placeholder(table, click)

    async def _new_thread(self, beside: object) -> discord.Thread:
        parent = beside.parent if isinstance(beside, discord.Thread) else beside
        if not isinstance(parent, discord.TextChannel):
            raise RefusedError(Why.NO_THREADS)
        await self.publisher.limiter.turn()
        kind = discord.ChannelType.news_thread if parent.is_news() else discord.ChannelType.public_thread
        try:
            return await parent.create_thread(name=lobby.thread_name(self.game_presenter), type=kind)
        except discord.HTTPException:
            raise RefusedError(Why.NO_THREADS) from None
