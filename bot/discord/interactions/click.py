"""One interaction: acknowledging it, answering it, and turning any failure into a private sentence."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from enum import Enum, auto
from typing import Any, cast

import discord

from bot.client import Freemove
from bot.discord.transport import errors, payloads
from bot.discord.transport.errors import FAILURES, Code, ignoring
from bot.discord.transport.interaction_token import edited_by
from bot.discord.transport.sender import Request, sender_of
from bot.domain.refusals import RefusedError, Why
from bot.domain.tables import Person, TableState
from bot.engine.errors import IllegalMoveError, MalformedError
from bot.host.table import Table
from bot.show import refusals
from bot.show.language import ENGLISH, LANGUAGES, _, for_locale, speaking
from bot.show.screen import Button, Form, Screen
from bot.show.tap import Tap
from bot.store.database import StoreError

log = logging.getLogger(__name__)
RETRY_WAITS = (0.1, 0.5, 2, 8)
"""The first two fit in the three seconds that an acknowledgement has."""


class Ack(Enum):
    """How an interaction is acknowledged, which has to happen within three seconds."""

    UPDATE = auto()
    """With nothing shown. The token can then edit the message that was clicked."""
    SCREEN = auto()
    """Ready to show a private screen: in place of a private message, or else as a new one."""
    LATER = auto()
    """By the handler, which may need to open a form."""


class Click:
    """A tap, a menu choice, a submitted form or a slash command."""

    def __init__(self, interaction: discord.Interaction, tap: Tap | None = None) -> None:
        self.interaction, self.bot = interaction, cast(Freemove, interaction.client)
        self.guild, self.channel = interaction.guild_id or 0, interaction.channel_id or 0
        self.tap = tap or Tap("")
        self.user = interaction.user.id
        data: dict[str, Any] = dict(interaction.data or {})
        self.arg = self.tap.arg.lstrip(",") + ",".join(data.get("values", ()))
        self.typed: str = "".join(label["component"]["value"] for label in data.get("components", ()))
        message = interaction.message
        self.on_private_message = message is not None and (message.flags.ephemeral or not self.guild)
        self.placeholder = False
        """Whether the acknowledgement left a "thinking" message, which the answer has to replace."""
        self._public_placeholder = False
        self.acknowledged = False
        self.language = for_locale(interaction.locale) or ENGLISH
        """Discord's, until `choose_language` has been called."""

    @property
    def person(self) -> Person:
        return Person(self.user, self.interaction.user.display_name if self.guild else None)

    @property
    def table_here(self) -> Table | None:
        return self.bot.host.in_channel(self.channel)

    def tables_nearby(self) -> list[Table]:
        """The person's own in this server, the newest first, and then those in this channel's public threads."""
        host, threads = self.bot.host, getattr(self.interaction.channel, "threads", ())
        inside = (host.in_channel(thread.id) for thread in threads if not thread.is_private())
        own = [each for each in host.live.values() if each.state.guild == self.guild and each.state.includes(self.user)]
        return [*reversed(own), *filter(None, inside)]

    def managed_guild(self) -> int:
        """Admins can open any command to anyone, so the permission is checked here as well."""
        if not (self.guild and self.interaction.permissions.manage_guild):
            raise RefusedError(Why.MANAGER_ONLY)
        return self.guild

    async def admit(self) -> TableState | None:
        """The table tapped, if any. It is reached only from its own server, or by DM by someone who played at it."""
        if self.bot.click_quota:
            self.bot.click_quota.spend(self.user)
        state = (await self.bot.host.table(self.tap.table)).state if self.tap.table else None
        if state and not (self.guild == state.guild if self.guild else self.user in state.sat):
            raise RefusedError(Why.NO_TABLE)
        return state

    async def choose_language(self, table: TableState | None = None) -> str:
        """The person's own choice, else the table's that they tapped or are at, else a new table's."""
        if not table:
            # A split lobby's channel is still its teams'.
            here = self.table_here or next((each for each in self.tables_nearby() if each.state.parent), None)
            table = here.state if here else None
        own = (await self.bot.store.preferences.get(self.user)).language
        self.language = own or (table.setup.language if table else await self.table_language())
        return self.language

    async def table_language(self) -> str:
        """The server's, else the person's. Only a community server can choose its locale; the rest all report en-US."""
        interaction, store = self.interaction, self.bot.store
        community = interaction.guild is not None and "COMMUNITY" in interaction.guild.features
        choices = (
            self.guild and (await store.servers.get(self.guild)).language,
            community and for_locale(interaction.guild_locale),
            (await store.preferences.get(self.user)).language,
            for_locale(interaction.locale),
        )
        return next((str(code) for code in choices if code in LANGUAGES), ENGLISH)

    async def acknowledge(self, ack: Ack) -> None:
        # A form can outlive the message that opened it, and then there is nothing to update.
        if (ack is Ack.UPDATE and self.interaction.message) or (ack is Ack.SCREEN and self.on_private_message):
            await self._respond(self.interaction.response.defer)
        elif ack is not Ack.LATER:
            await self.think(private=True)

    async def think(self, private: bool) -> None:
        await self._respond(lambda: self.interaction.response.defer(ephemeral=private, thinking=True))
        self.placeholder, self._public_placeholder = True, not private

    async def ask(self, form: Form) -> None:
        await self._respond(lambda: self.interaction.response.send_modal(payloads.modal(form)))

    async def show(self, screen: Screen) -> None:
        """Fill the private message that `Ack.SCREEN` made ready."""
        edit = self.interaction.edit_original_response
        await _with_retries(lambda: self._deliver(screen, lambda m: edit(**m.as_edit), edited_by(self.interaction)))
        self.placeholder = False

    async def whisper(self, screen: Screen) -> None:
        """Say something privately, leaving the clicked message alone."""
        if self.placeholder and not self._public_placeholder:
            return await self.show(screen)
        if self.placeholder:
            with ignoring(Code.UNKNOWN_MESSAGE):
                await _with_retries(self.interaction.delete_original_response)
            self.placeholder = False
        return await self._respond(lambda: self._deliver(screen, self._send_privately))

    async def post(self, screen: Screen) -> None:
        """Say something to the whole channel, after `Ack.UPDATE`. It is not retried, since it could be doubled."""
        await self._deliver(screen, lambda message: self.interaction.followup.send(**message.as_new, wait=True))

    async def _send_privately(self, message: payloads.Message) -> discord.Message:
        if self.acknowledged:
            return await self.interaction.followup.send(**message.as_new, ephemeral=True, wait=True)
        response = await self.interaction.response.send_message(**message.as_new, ephemeral=True)
        return cast(discord.Message, response.resource)

    async def _deliver(self, screen: Screen, request: Request, editing: int | None = None) -> None:
        await sender_of(self.interaction).deliver(screen, request, self.interaction.channel_id, editing=editing)

    async def _respond(self, request: Callable[[], Awaitable[object]]) -> None:
        # Discord says this to the retry of a first response that did arrive.
        with ignoring(Code.ALREADY_ACKNOWLEDGED):
            await _with_retries(request)
        self.acknowledged = True


async def _with_retries(request: Callable[[], Awaitable[object]]) -> object:
    """Retry transient errors at short intervals. discord.py does not retry a broken connection."""
    for wait in RETRY_WAITS:
        try:
            return await request()
        except FAILURES as error:
            if not errors.transient(error):
                raise
        await asyncio.sleep(wait)
    return await request()


Handler = Callable[[Click], Awaitable[None]]


async def answer(click: Click, handler: Handler, ack: Ack) -> None:
    """Every interaction is handled through this, so that every one is answered."""
    with click.bot.answering():
        try:
            # If this fails, Discord shows that the click failed, so the handler must not run.
            await click.acknowledge(ack)
            table = None
            try:
                table = await click.admit()
            finally:
                await click.choose_language(table)
            with speaking(click.language):
                await handler(click)
        except Exception as error:
            if click.bot.is_closed():
                return
            with speaking(click.language):
                refusal = refusals.refusal(_sentence(error, click.bot), *_ways_out(error, click))
                if click.acknowledged or not isinstance(error, FAILURES):
                    with suppress(*FAILURES):
                        await click.whisper(refusal)
        finally:
            # Thousands of interactions are kept for their tokens. Keeping their messages slows garbage collection.
            click.interaction.message = None


def _ways_out(error: Exception, click: Click) -> list[Button]:
    if isinstance(error, refusals.ObstacleError):
        return []
    why, about = (error.why, error.table) if isinstance(error, RefusedError) else (None, None)
    here = click.bot.host.live.get(click.tap.table) if click.tap.table else click.table_here
    games = click.bot.presenters.values() if click.guild else ()
    return refusals.ways_out(why, about or (here.state if here else None), click.user, click.channel, games)


def _sentence(error: Exception, bot: Freemove) -> str:
    if isinstance(error, RefusedError):
        return refusals.refused(error, bot.presenters)
    if isinstance(error, IllegalMoveError):
        return refusals.foul_sentence(error.foul, bot.presenters.values())
    if isinstance(error, MalformedError | refusals.ObstacleError):
        return str(error)
    if isinstance(error, StoreError):
        log.warning("A change was refused because it could not be saved: %s", error)
        return _(refusals.NOT_SAVED)
    if isinstance(error, FAILURES):
        log.warning("An answer was not delivered (%s)", errors.describe(error))
    else:
        log.error("An interaction failed", exc_info=error)
    return _(refusals.BROKEN)
