"""Where Discord's events come in: clicks go to their handlers, and the rest to the host or the publisher."""

from collections.abc import Callable
from contextlib import suppress

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Freemove
from bot.discord.delivery.publisher import Publisher
from bot.discord.interactions.click import Ack, Click, Handler, answer
from bot.domain.refusals import RefusedError
from bot.domain.tables import TableState
from bot.host import seating
from bot.show import refusals
from bot.show.language import _
from bot.show.tap import Tap
from bot.store.database import StoreError

listener = commands.Cog.listener


class Router(commands.Cog):
    def __init__(self, bot: Freemove) -> None:
        self.bot = bot
        self.host = bot.host
        self.publisher = Publisher(bot)
        self.routes: dict[str, tuple[Handler, Ack]] = {}
        self.shards_down = set(range(bot.settings.shard_count))
        self.host.time.set_connected(False)
        bot.tree.error(_command_failed)

    async def cog_unload(self) -> None:
        await self.publisher.close()

    @listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Routing by id alone is what lets every button and form outlive a restart."""
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            tap = Tap.parse(str(dict(interaction.data or {}).get("custom_id")))
            handler, ack = self.routes.get(tap.verb if tap else "", (_unknown, Ack.UPDATE))
            click = Click(interaction, tap)
            if ack is Ack.LATER and (table := self.host.live.get(click.tap.table)):
                self.publisher.sync(table).opening_form(click.user)
            await answer(click, handler, ack)
            if not click.acknowledged and (table := self.host.live.get(click.tap.table)):
                self.publisher.sync(table).recheck()

    @listener()
    async def on_ready(self) -> None:
        self.shards_down.clear()
        self.host.time.set_connected(True)
        self.publisher.connected()
        await self._abandon(lambda state: self.bot.get_guild(state.guild) is None)

    @listener()
    async def on_shard_ready(self, shard: int) -> None:
        """A new session has missed whatever happened since the last. At start-up, all is sent anyway."""
        for table in self.host.live.values():
            if self.bot.is_ready() and (table.state.guild >> 22) % self.bot.settings.shard_count == shard:
                self.publisher.sync(table).recheck()

    @listener("on_shard_connect")
    @listener("on_shard_resumed")
    async def shard_up(self, shard: int) -> None:
        self.shards_down.discard(shard)
        self.host.time.set_connected(not self.shards_down)

    @listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        self.shards_down.add(shard)
        self.host.time.set_connected(False)

    @listener()
    async def on_message(self, message: discord.Message) -> None:
        if message.author != self.bot.user and (table := self.host.in_channel(message.channel.id)):
            self.publisher.sync(table).chat()

    @listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        if table := self.host.in_channel(event.channel_id):
            self.publisher.sync(table).deleted({event.message_id})

    @listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        if table := self.host.in_channel(event.channel_id):
            self.publisher.sync(table).deleted(event.message_ids)

    @listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._abandon(lambda state: state.channel == channel.id)

    @listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._abandon(lambda state: state.channel == event.thread_id)

    @listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._abandon(lambda state: state.guild == guild.id)

    @listener("on_guild_channel_update")
    @listener("on_guild_role_update")
    @listener("on_member_update")
    @listener("on_thread_join")
    async def permissions_changed(self, *changed: discord.abc.GuildChannel | discord.Role | discord.Member) -> None:
        self.publisher.permissions_changed(changed[-1].guild.id)

    @listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        self.publisher.permissions_changed(event.guild_id)

    async def _abandon(self, gone: Callable[[TableState], bool]) -> None:
        for table in [table for table in self.host.live.values() if gone(table.state)]:
            # A table that cannot be closed now will be when its next post fails.
            with suppress(RefusedError, StoreError):
                await self.host.apply(table.id, seating.abandon)


async def _unknown(click: Click) -> None:
    await click.whisper(refusals.refusal(_(refusals.UNKNOWN_BUTTON)))


async def _command_failed(interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
    """Discord can offer a command that we lack: after an upgrade, or while the cogs are unloaded to stop."""

    async def explain(click: Click) -> None:
        if not isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            raise error
        await click.show(refusals.refusal(_(refusals.UNKNOWN_COMMAND)))

    await answer(Click(interaction), explain, Ack.SCREEN)
