"""The bot: the store, the host and the cogs, wired together."""

import asyncio
import hashlib
import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pkgutil import resolve_name

import discord
from discord.ext import commands

from bot.discord.access import invite_link
from bot.discord.translator import CatalogueTranslator
from bot.discord.transport.card_emojis import CardEmojis
from bot.discord.transport.command_diff import out_of_step
from bot.discord.transport.errors import RECOVERABLE, raise_old_edit_quota, transient
from bot.discord.transport.sender import Sender
from bot.games import GAMES
from bot.host.host import Host
from bot.host.quotas import ClickQuota
from bot.language_model import LanguageModel
from bot.runtime.keyed_tasks import KeyedTasks
from bot.runtime.rate_limiter import RateLimiter
from bot.settings import Settings
from bot.show.language import load_catalogues
from bot.show.presenter import AnyPresenter
from bot.store.store import Store

log = logging.getLogger(__name__)
SETTLE_SECONDS = 2.5
"""At shutdown, how long changes under way get to be saved and their clicks answered."""
CLOSE_SECONDS = 3.5
"""Then how long the publisher gets to drain and the gateway to close. Docker allows ten seconds in all."""
SYNC_SECONDS = 3
"""How long games wait at start-up for the commands. discord.py sleeps out a rate limit, however long."""
SYNC_RETRY_SECONDS = 60

COGS = (
    "bot.discord.interactions.router:Router",
    "cogs.lobby:Lobby",
    "cogs.teams:Teams",
    "cogs.nights:Nights",
    "cogs.hand:Hand",
    "cogs.table:TableCog",
    "cogs.joker:Joker",
    "cogs.moderation:Moderation",
    "cogs.house_rules:HouseRules",
    "cogs.variants:Variants",
    "cogs.settings:SettingsCog",
    "cogs.privacy:Privacy",
    "cogs.replay:Replay",
    "cogs.results:ResultsCog",
    "cogs.daily:DailyCog",
    "cogs.guide:Guide",
    "cogs.tutorial:Tutorial",
)
"""By name, since they import this module. The router is first. Each game's own is an extension."""


class Freemove(commands.AutoShardedBot):
    def __init__(self, settings: Settings) -> None:
        # Otherwise discord.py warns that the libraries for voice are missing.
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        self.limiter = RateLimiter() if settings.throttled else RateLimiter(per_second=None)
        trace = self.limiter.trace()
        trace.on_request_end.append(raise_old_edit_quota)
        super().__init__(
            command_prefix=(),
            help_command=None,
            intents=discord.Intents(guilds=True, guild_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=discord.app_commands.AppInstallationType(guild=True),
            max_messages=None,
            http_trace=trace,
            shard_count=settings.shard_count,
        )
        self.settings = settings
        self.store = Store(settings.database)
        self.host = Host(self.store, lambda: discord.utils.utcnow().timestamp(), settings.pace, settings.clocks)
        self.click_quota = ClickQuota() if settings.throttled else None
        self.language_model = (
            LanguageModel(settings.model_url, settings.model_name, settings.model_key) if settings.model_url else None
        )
        self.presenters: dict[str, AnyPresenter] = {}
        self._answers: set[asyncio.Task[object]] = set()
        self._tasks = KeyedTasks()
        self._translator = CatalogueTranslator()
        self.card_emojis = CardEmojis(self, self._tasks)
        self.sender = Sender(self, self.card_emojis)

    async def setup_hook(self) -> None:
        await asyncio.to_thread(load_catalogues)
        await self.tree.set_translator(self._translator)
        await self.load_cogs()
        await self.store.database.open()
        self._tasks.soon("sync", self._sync_or_retry)
        await self._tasks.wait(SYNC_SECONDS)
        await self.host.start()
        if self.settings.card_emojis:
            self.card_emojis.sync_soon()

    async def load_cogs(self) -> None:
        for cog in COGS:
            await self.add_cog(resolve_name(cog)(self))
        for game in GAMES.values():
            await self.load_extension(game.cog)

    async def on_ready(self) -> None:
        log.info("Connected as %s. Servers: %d", self.user, len(self.guilds))
        log.info("Invite link: %s", invite_link(self.application_id or 0))

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands to look for."""

    @contextmanager
    def answering(self) -> Iterator[None]:
        """Mark the current task as answering an interaction, so that `close` waits for it."""
        task = asyncio.current_task()
        assert task is not None
        self._answers.add(task)
        try:
            yield
        except RuntimeError:
            # That is how aiohttp refuses a request once the bot has closed.
            if not self.is_closed():
                raise
        finally:
            self._answers.discard(task)

    async def close(self) -> None:
        await self._tasks.close(0)
        try:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._settle(), SETTLE_SECONDS)
            # discord.py cannot close a sharded client that never began to start.
            if isinstance(self.loop, asyncio.AbstractEventLoop):
                with suppress(TimeoutError):
                    await asyncio.wait_for(super().close(), CLOSE_SECONDS)
        finally:
            for task in self._answers:
                task.cancel()
            await self.store.database.close()

    async def _settle(self) -> None:
        await self.host.close()
        if self._answers:
            await asyncio.wait(self._answers)

    async def _sync_or_retry(self) -> None:
        """A failed sync does not stop the bot from starting, since games under way need no commands."""
        try:
            await self._sync_commands()
        except RECOVERABLE as error:
            log.warning("The commands could not be synced (%s)", error)
            if transient(error):
                self._tasks.later("sync", SYNC_RETRY_SECONDS, self._sync_or_retry)

    async def _sync_commands(self) -> None:
        """Discord limits how often commands are created, so they are sent only when they have changed."""
        ours = [await each.get_translated_payload(self.tree, self._translator) for each in self.tree.get_commands()]
        digest = hashlib.sha256(json.dumps(ours, sort_keys=True).encode()).hexdigest()
        application = self.application_id or 0
        changed = digest != await self.store.synced_commands.get(application)
        theirs = [] if changed else await self.tree.fetch_commands()
        # Another program with this token may have replaced them.
        if out_of_step(ours, [each.to_dict() for each in theirs]):
            theirs = await self.tree.sync()
            await self.store.synced_commands.put(application, digest)
            log.info("Synced %d commands", len(ours))
        self.sender.link_commands(theirs)


def create_bot(settings: Settings) -> Freemove:
    """An unstarted bot. It needs no token, and touches neither the network nor the disk until it starts."""
    return Freemove(settings)
