"""One bot's connection to Discord: making it within Discord's limits, and knowing when to give it up.

discord.py resumes a dropped connection by itself. But it waits up to 17 minutes between attempts, gives up when one is
closed before HELLO, and takes a minute to notice silence. It has no public way to start over, so `freemove run` then
closes the bot and makes a new one, which carries on from the database as after any restart.
"""

import asyncio
import hashlib
import logging
import random
import time
from collections.abc import Callable
from contextlib import suppress

import aiohttp
import discord
from discord.ext import commands
from msgspec import Struct
from msgspec.structs import replace

from bot.discord.transport import errors
from bot.domain.tempo import DAY
from bot.store.database import Database, StoreError
from bot.store.documents import Documents

log = logging.getLogger(__name__)
LONGEST_WAIT = 8
CONNECT_SECONDS = 15
"""Identifying takes five of these. With the longest wait, the bot is back within 30 seconds of Discord."""
STEADY_SECONDS = 60
MOST_DROPS = 5
"""For each shard, in that time. discord.py does not pause between connections that are closed at once."""
PROBE_SECONDS = 5
QUICK_IDENTIFIES, SLOW_SECONDS, SPARE_IDENTIFIES = 400, 180, 10
"""Discord resets the token after 1,000 identifies in a day. At the slow pace a day has 480."""
REJECTED_SECONDS = 300
"""How long a token that Discord rejected is refused here, however often a panel restarts the bot."""


class Logins(Struct, frozen=True):
    """What must be remembered across restarts."""

    identifies: tuple[float, ...] = ()
    rejected: str = ""
    """The hash of the last token that Discord rejected."""
    rejected_at: float = 0


class Shards:
    """Which of a bot's shards are down. `changed` is set whenever one comes or goes."""

    def __init__(self, bot: commands.AutoShardedBot) -> None:
        self.down = set(range(bot.shard_count))
        self.changed = asyncio.Event()
        self.recent_drops: list[float] = []
        bot.add_listener(self._came, "on_shard_connect")
        bot.add_listener(self._came, "on_shard_resumed")
        bot.add_listener(self._went, "on_shard_disconnect")

    async def _came(self, shard: int) -> None:
        self.down.discard(shard)
        self.changed.set()

    async def _went(self, shard: int) -> None:
        now = time.monotonic()
        self.recent_drops = [*(drop for drop in self.recent_drops if now - drop < STEADY_SECONDS), now]
        self.down.add(shard)
        self.changed.set()


class Connection:
    def __init__(self, bot: commands.AutoShardedBot, database: Database, on_silence: Callable[[float], None]) -> None:
        """`on_silence` is told how many seconds ago the gateway was last heard."""
        self._bot, self._shards, self._on_silence = bot, Shards(bot), on_silence
        self._logins = Documents(database, "logins", Logins)
        self._identified: set[int | None] = set()
        self._tasks: list[asyncio.Task[str]] = []
        self._pause_between_shards = bot.before_identify_hook
        bot.before_identify_hook = self._before_identify  # type: ignore[method-assign]

    async def run(self, token: str) -> str:
        """Returns why the connection was lost. Raises what waiting cannot cure, such as a bad token or certificate."""
        try:
            await self._log_in(token)
        except errors.FAILURES as error:
            if isinstance(error, aiohttp.ClientConnectorCertificateError) or not errors.transient(error):
                raise
            return errors.describe(error)
        await self._wait_to_identify()
        jobs = (self._connect(), self._watch_drops(), *map(self._watch_silence, range(self._bot.shard_count)))
        self._tasks = [asyncio.create_task(job) for job in jobs]
        await asyncio.wait(self._tasks, return_when=asyncio.FIRST_COMPLETED)
        return next(task.result() for task in self._tasks if task.done())

    async def aclose(self) -> None:
        if not self._bot.is_closed():
            await self._bot.close()
        # That gives up after a few seconds, and a connection left open would answer clicks beside the next bot's.
        if self._tasks and not self._bot.is_closed():
            await discord.AutoShardedClient.close(self._bot)
        for task in self._tasks:
            task.cancel()

    async def _log_in(self, token: str) -> None:
        logins, digest = await self._logins.get(), hashlib.sha256(token.encode()).hexdigest()
        if logins.rejected == digest and abs(time.time() - logins.rejected_at) < REJECTED_SECONDS:
            raise discord.LoginFailure
        try:
            await self._bot.login(token)
        except discord.LoginFailure:
            await self._logins.put(0, replace(logins, rejected=digest, rejected_at=time.time()))
            raise

    async def _connect(self) -> str:
        try:
            await self._bot.connect()
        except (discord.ConnectionClosed, discord.PrivilegedIntentsRequired):
            raise
        except Exception as error:
            return errors.describe(error)
        return "it closed the connection"

    async def _watch_drops(self) -> str:
        shards = self._shards
        with suppress(TimeoutError):
            while len(shards.recent_drops) <= MOST_DROPS * self._bot.shard_count:
                async with asyncio.timeout(CONNECT_SECONDS if shards.down else None):
                    await shards.changed.wait()
                shards.changed.clear()
        return "the gateway takes no connection"

    async def _watch_silence(self, shard: int) -> str:
        """Heartbeats are 41 seconds apart, so this asks for the bot's own member, which needs no intent.

        One missed answer may be this computer's fault, and a gateway that has never answered proves nothing.
        """
        heard, missed = 0.0, 0
        while missed < 2:
            await asyncio.sleep(0 if missed else PROBE_SECONDS)
            guild = next((each for each in self._bot.guilds if each.shard_id == shard and not each.unavailable), None)
            if shard in self._shards.down or not (guild and self._bot.user):
                heard, missed = 0.0, 0
                continue
            try:
                async with asyncio.timeout(PROBE_SECONDS):
                    await guild.query_members(user_ids=[self._bot.user.id], cache=False)
                heard, missed = time.monotonic(), 0
            except errors.FAILURES as error:
                missed = missed + 1 if heard and isinstance(error, TimeoutError) else 0
        self._on_silence(time.monotonic() - heard)
        return "the gateway went silent"

    async def _before_identify(self, shard_id: int | None, *, initial: bool = False) -> None:
        if shard_id in self._identified:
            await self._wait_to_identify()
        await self._pause_between_shards(shard_id, initial=initial)
        self._identified.add(shard_id)
        # A full disk must not keep the bot offline.
        with suppress(StoreError):
            logins = await self._logins.get()
            await self._logins.put(0, replace(logins, identifies=(*_within_a_day(logins.identifies), time.time())))

    async def _wait_to_identify(self) -> None:
        """Discord's count includes other programs with this token. Ours holds when Discord's cannot be had."""
        ours, shards = _within_a_day((await self._logins.get()).identifies), self._bot.shard_count
        used, wait = len(ours), 0.0
        with suppress(discord.GatewayNotFound, *errors.FAILURES):
            limits = await self._bot.fetch_session_start_limits()
            used = max(used, limits.total - limits.remaining)
            if limits.remaining < SPARE_IDENTIFIES + shards:
                wait = limits.reset_after / 1000
        if used >= QUICK_IDENTIFIES and ours:
            wait = max(wait, SLOW_SECONDS * shards - abs(time.time() - ours[-1]))
        if wait > 0:
            log.warning("%d sessions in a day: waiting %.0f seconds, or Discord would reset the token", used, wait)
            await asyncio.sleep(wait)


def _within_a_day(times: tuple[float, ...]) -> list[float]:
    return [each for each in times if abs(time.time() - each) < DAY]


def back_off(failures: int) -> float:
    """Seconds to wait after this many connections in a row were lost: exponential, with jitter."""
    return min((2 ** min(failures, 10) - 1) / 2, LONGEST_WAIT) * random.uniform(0.5, 1)
