"""What each game's cog needs: putting the game on offer, and opening a table for it."""

from collections.abc import Callable
from inspect import Parameter, Signature, signature
from typing import Any, Literal, TypeVar

import discord
from discord import app_commands
from msgspec.structs import replace

from bot.client import Freemove
from bot.discord import access
from bot.discord.interactions.click import Ack, Click, answer
from bot.discord.interactions.cog import FreemoveCog
from bot.domain.game_spec import GameSpec
from bot.domain.refusals import RefusedError, Why
from bot.domain.tables import Setup
from bot.engine.options import SWITCH, Option
from bot.show import guide, lobby, refusals
from bot.show.language import LANGUAGES, own_name
from bot.show.presenter import AnyPresenter
from bot.show.setup import TABLE_HELP, TABLE_OPTIONS, amended

Method = TypeVar("Method", bound=Callable[..., Any])


def described(presenter: AnyPresenter) -> Callable[[Method], Method]:
    """Give a game's command an optional argument for each option, with the line that its lobby shows."""

    def describe(command: Method) -> Method:
        options, helps = (*presenter.options, *TABLE_OPTIONS), {**presenter.option_help, **TABLE_HELP}
        arguments = (
            Parameter(each.name, Parameter.KEYWORD_ONLY, default=None, annotation=_kind(each)) for each in options
        )
        vars(command)["__signature__"] = Signature([*list(signature(command).parameters.values())[:2], *arguments])
        languages = [app_commands.Choice(name=own_name(code), value=code) for code in LANGUAGES]
        command = app_commands.choices(language=languages)(command)
        return app_commands.describe(**{each.name: helps[each.name].line for each in options})(command)

    return describe


def _kind(option: Option) -> object:
    if option.several or option.synonyms or option.name == "language":
        return str
    if isinstance(option.values, range):
        return app_commands.Range[int, option.values[0], option.values[-1]]
    return bool if option.values == SWITCH else Literal[tuple(map(str, option.values))]


class GameCog(FreemoveCog):
    def __init__(self, bot: Freemove, spec: GameSpec, presenter: AnyPresenter) -> None:
        super().__init__(bot)
        self.game_presenter = bot.presenters[presenter.name] = presenter
        bot.host.offer(spec)
        self.routes[guide.play_tap(presenter).verb] = (self._open, Ack.LATER)

    async def open_table(self, interaction: discord.Interaction) -> None:
        """The command's arguments are named after the options that they set."""
        await answer(Click(interaction), self._open, Ack.LATER)

    async def usual_setup(self, click: Click, defaults: Setup) -> Setup:
        """What a table opens on when neither the command nor the server has chosen any of the game's options."""
        return defaults

    async def _open(self, click: Click) -> None:
        interaction, name, guild, channel = click.interaction, self.game_presenter.name, click.guild, click.channel
        # Refusals come before the acknowledgement, which for a lobby is public.
        settings = await self.settings_for_play(guild, interaction.channel)
        defaults = replace(settings.defaults.get(name, Setup()), language=await click.table_language())
        chosen = dict(iter(interaction.namespace))
        setup = amended(self.game_presenter, defaults, chosen)
        if not setup.options:
            setup = amended(self.game_presenter, await self.usual_setup(click, defaults), chosen)

        with self.host.opening(guild, channel, click.user) as busy:
            if busy and not self.bot.settings.threads:
                raise RefusedError(Why.NO_THREADS)
            if obstacle := await access.obstacle_here(interaction, new_thread=busy):
                raise refusals.ObstacleError(refusals.needs_thread(obstacle) if busy else obstacle)
            await click.think(private=busy)
            place = await self.new_thread(interaction.channel, name, setup.language) if busy else channel
            table = await self.host.open(name, guild, place, click.person, setup)
        if busy:
            await click.show(lobby.opened_in_thread(place))
        else:
            self.publisher.use_as_board(table, click)
