"""What Freemove's cogs share: the host, the publisher, and the routing of taps to their methods."""

import inspect
from collections.abc import Awaitable, Callable
from functools import partial, wraps
from typing import TYPE_CHECKING, Any, TypeVar, cast

import discord
from discord import app_commands
from discord.ext import commands
from msgspec.structs import replace

from bot.client import Freemove
from bot.discord import access
from bot.discord.delivery.scenes import scene_of
from bot.discord.interactions.click import Ack, Click, answer
from bot.discord.server_settings import games_allowed, settings_of
from bot.discord.transport.errors import FAILURES
from bot.domain.refusals import RefusedError, Why
from bot.domain.settings import ServerSettings
from bot.domain.tables import Person, Setup, Status
from bot.games import GAMES
from bot.host import play, seating
from bot.host.table import Table
from bot.players.contract import LEVELS
from bot.runtime.keyed_tasks import KeyedTasks
from bot.show.guide import COMMANDS
from bot.show.language import speaking
from bot.show.lobby import thread_name
from bot.show.presenter import AnyPresenter
from bot.show.refusals import ObstacleError, play_elsewhere
from bot.show.scene import Scene
from bot.show.tap import ONE_TAP

if TYPE_CHECKING:
    from bot.discord.interactions.router import Router

Method = TypeVar("Method", bound=Callable[[Any, Click], Awaitable[None]])


def on_tap(verb: str, ack: Ack = Ack.SCREEN) -> Callable[[Method], Method]:
    """Mark a cog's method as the handler of every button, menu and form with this verb."""

    def mark(method: Method) -> Method:
        method.__dict__["route"] = (verb, ack)
        return method

    return mark


def slash(name: str, group: app_commands.Group | None = None) -> Callable[[Any], app_commands.Command[Any, ..., None]]:
    """Make a handler a slash command, answered privately. `bot.show.guide` describes it and its arguments."""
    words = COMMANDS[f"{group.name} {name}" if group else name]
    declare = (group.command if group else app_commands.command)(name=name, description=words.line)

    def command(handler: Any) -> app_commands.Command[Any, ..., None]:
        @wraps(handler)
        async def callback(cog: Any, interaction: discord.Interaction, **arguments: object) -> None:
            await answer(Click(interaction), partial(handler, cog, **arguments), Ack.SCREEN)

        return declare(app_commands.describe(**words.arguments)(callback))

    return command


class FreemoveCog(commands.Cog):
    def __init__(self, bot: Freemove) -> None:
        self.bot = bot
        self.host = bot.host
        self.store = bot.store
        self.tasks = KeyedTasks()
        router = cast("Router", bot.get_cog("Router"))
        self.publisher, self.routes = router.publisher, router.routes
        for _, member in inspect.getmembers(type(self)):
            # A handler may be a slash command too.
            if hasattr(method := inspect.unwrap(getattr(member, "callback", member)), "route"):
                verb, ack = method.route
                self.routes[verb] = (partial(method, self), ack)
        # Not when the command is declared, since a game can be registered after that.
        for command in self.get_app_commands():
            if isinstance(command, app_commands.Command) and command.get_parameter("game"):
                app_commands.choices(game=[app_commands.Choice(name=name, value=name) for name in GAMES])(command)

    async def cog_unload(self) -> None:
        await self.tasks.close(0)

    async def run(self, verb: str, click: Click) -> None:
        """Answer as a button with this verb would, whichever cog has it."""
        handler, _ack = self.routes[verb]
        await handler(click)

    async def table(self, click: Click) -> Table:
        """The table that a button belongs to, or for a command the one in its channel."""
        if click.tap.table:
            return await self.host.table(click.tap.table)
        if table := click.table_here:
            return table
        raise RefusedError(Why.NO_TABLE)

    async def awaiting(self, click: Click) -> Table:
        """The table, if it awaits this tap. Otherwise the hand is brought up to date, and the tap refused."""
        table = await self.table(click)
        try:
            play.awaited_seat(table, click.user, click.tap.prompt)
        except RefusedError:
            if not click.acknowledged:
                await click.acknowledge(Ack.UPDATE)
            await self.publisher.track(table, click)
            raise
        return table

    async def settings_for_play(self, guild: int, channel: object) -> ServerSettings:
        """Refuses if the server keeps its games in other channels."""
        settings = await settings_of(self.bot, guild)
        if channel and not games_allowed(settings, channel):
            raise ObstacleError(play_elsewhere(settings.channels))
        return settings

    def presenter(self, table: Table) -> AnyPresenter:
        return self.bot.presenters[table.state.game]

    def scene(self, table: Table) -> Scene[Any]:
        """The table as everyone sees it."""
        return scene_of(self.host, table)

    async def next_challenge(self, table: Table) -> Setup:
        """The setup for the step up from a finished game, if it has one, with computers good enough to help."""
        if earned := [team.table for team in table.state.teams if team.onwards]:
            table = await self.host.table(earned[0])
        setup, over = table.state.setup, table.state.status is Status.OVER and not table.state.practice
        if not (harder := over and self.presenter(table).next_challenge(self.scene(table).view, setup.options)):
            return setup
        return replace(setup, options=harder[1], level=LEVELS[-1] if setup.level == Setup().level else setup.level)

    async def new_thread(self, beside: object, game: str, language: str, team: int | None = None) -> int:
        """For a table that cannot be in this channel."""
        parent = beside.parent if isinstance(beside, discord.Thread) else beside
        if not (self.bot.settings.threads and isinstance(parent, discord.TextChannel)):
            raise RefusedError(Why.NO_THREADS)
        kind = discord.ChannelType.news_thread if parent.is_news() else discord.ChannelType.public_thread
        with speaking(language):
            name = thread_name(self.bot.presenters[game], team)
        try:
            return (await parent.create_thread(name=name, type=kind)).id
        except discord.HTTPException:
            raise RefusedError(Why.NO_THREADS) from None

    async def tell_of_one_tap(self, click: Click) -> None:
        """Count a play made on one tap. After someone's first, their hand says how to be asked instead."""
        preferences = await self.store.preferences.get(click.user)
        if click.arg.startswith(ONE_TAP) and preferences.one_taps < 2:
            await self.store.preferences.put(click.user, replace(preferences, one_taps=preferences.one_taps + 1))
            self.publisher.preferences_changed(click.user)

    async def official(self, click: Click) -> Person:
        """The person, with whether they are a moderator here. A DM cannot show that they are."""
        member = click.interaction.user
        if not isinstance(member, discord.Member):
            return click.person
        role = (await self.store.servers.get(member.guild.id)).moderator_role
        has_role = role is not None and (role == member.guild.id or member.get_role(role) is not None)
        may = click.interaction.permissions
        return replace(click.person, moderator=may.manage_messages or may.manage_guild or has_role)

    async def check_author(self, click: Click, table: Table) -> None:
        """The bot reposts typed words past the server's filters, and a DM shows neither a ban nor a time-out."""
        author = click.interaction.user
        try:
            in_server = isinstance(author, discord.Member)
            member = author if in_server else await access.member_of(self.bot, table.state, author.id)
            allowed = isinstance(member, discord.Member) and await access.may_write(table.state, member)
        except FAILURES:
            raise RefusedError(Why.UNVERIFIED) from None
        if member is None:
            await self.host.apply(table.id, seating.leave, click.person)
            raise RefusedError(Why.NOT_A_MEMBER)
        if not allowed:
            raise RefusedError(Why.CANNOT_WRITE)
