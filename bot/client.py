"""The bot: the store, the host and the cogs, wired together."""

import asyncio
import hashlib
import json
import logging

import discord
from discord.ext import commands

from bot.host.host import Host
from bot.settings import Settings
from bot.show.face import AnyFace
from bot.store.store import Store

log = logging.getLogger(__name__)

EXTENSIONS = (
    "cogs.switchboard",
    "cogs.bleeder",
    "cogs.anomie",
    "cogs.lobby",
    "cogs.hand",
    "cogs.table",
    "cogs.joker",
    "cogs.moderation",
    "cogs.guide",
    "cogs.settings",
)
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
)


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS)


class Freemove(commands.AutoShardedBot):
    def __init__(self, settings: Settings) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            intents=discord.Intents(guilds=True, guild_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=discord.app_commands.AppInstallationType(guild=True),
            max_messages=None,
            shard_count=settings.shard_count,
        )
        self.settings = settings
        self.store = Store(settings.database)
        self.host = Host(self.store, lambda: discord.utils.utcnow().timestamp(), settings.pace, settings.clocks)
        self.faces: dict[str, AnyFace] = {}

    async def setup_hook(self) -> None:
        await self.store.database.open()
        await self.load_cogs()
        await self._sync_commands()
        await self.host.start()

    async def load_cogs(self) -> None:
        for extension in EXTENSIONS:
            await self.load_extension(extension)

    async def on_ready(self) -> None:
        log.info("Connected as %s, in %d servers", self.user, len(self.guilds))
        log.info("Invite link: %s", invite_link(self.application_id or 0))

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands to look for."""

    async def close(self) -> None:
        await self.host.close()
        try:
            # discord.py cannot close a sharded client that never began to start.
            if isinstance(self.loop, asyncio.AbstractEventLoop):
                await super().close()
        finally:
            await self.store.database.close()

    async def _sync_commands(self) -> None:
        """Discord limits how often commands are created, so they are sent only when they have changed."""
        ours = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        digest = hashlib.sha256(json.dumps(ours, sort_keys=True).encode()).hexdigest()
        application = self.application_id or 0
        if digest == await self.store.synced_commands.get(application):
            theirs = await self.tree.fetch_commands()
            if {command.name for command in theirs} == {command["name"] for command in ours}:
                return
        await self.tree.sync()
        await self.store.synced_commands.put(application, digest)
        log.info("Synced %d commands", len(ours))


def create_bot(settings: Settings) -> Freemove:
    """An unstarted bot. It needs no token, and touches neither the network nor the disk until it starts."""
    return Freemove(settings)
