"""Staying connected through Discord's outages.

discord.py's own loop waits up to 17 minutes between attempts, and gives up when one is closed before HELLO.
"""

import asyncio
import logging
import math
import random
from itertools import count
from typing import Any

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket, ReconnectWebSocket
from discord.shard import EventItem, EventType, Shard

from bot.discord.transport import errors

log = logging.getLogger(__name__)
LONGEST_WAIT = 8
CONNECT_SECONDS = 15
"""Identifying takes five of these. With the longest wait, the bot is back within 30 seconds of Discord."""
RESUME_ATTEMPTS = 4
"""After these, the address given for resuming is no longer trusted."""
NORMAL_CLOSE = 1000


class PersistentClient(discord.AutoShardedClient):
    """Only a refusal that waiting cannot cure ends `start`: a bad token or certificate, or a fatal close code."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._launched: list[_PersistentShard] = []
        self._connecting = asyncio.Lock()

    async def start(self, token: str, *, reconnect: bool = True) -> None:
        for failures in count(1):
            try:
                await self.login(token)
                break
            except errors.FAILURES as error:
                untrusted = isinstance(error, aiohttp.ClientConnectorCertificateError)
                if untrusted or not (reconnect and errors.transient(error)):
                    raise
                # Each login opens a session, and closing that closes its connector.
                await self.http.close()
                self.http.connector = discord.utils.MISSING
                await _back_off(failures, error)
            if self.is_closed():
                return
        await self.connect(reconnect=reconnect)

    async def launch_shard(self, gateway: yarl.URL, shard_id: int, *, initial: bool = False) -> None:
        self._launched.append(_PersistentShard(self, gateway, shard_id, initial, self._connecting))
        self._launched[-1].launch()

    async def close(self) -> None:
        # discord.py knows only the shards that have connected.
        for shard in self._launched:
            shard._cancel_task()
        await super().close()


class _PersistentShard(Shard):
    """discord.py has no public way to choose a shard's class, so this enters itself in the client's private table."""

    def __init__(
        self, client: discord.AutoShardedClient, gateway: yarl.URL, shard: int, initial: bool, connecting: asyncio.Lock
    ) -> None:
        super().__init__(discord.utils.MISSING, client, vars(client)["_AutoShardedClient__queue"].put_nowait)
        self._shards = vars(client)["_AutoShardedClient__shards"]
        self._gateway, self._shard, self._initial, self._connecting = gateway, shard, initial, connecting

    async def reconnect(self) -> None:
        self._cancel_task()
        self.launch()

    async def worker(self) -> None:
        try:
            await self._stay_connected()
        except Exception as error:
            self._queue_put(EventItem(EventType.terminate, self, error))

    async def _stay_connected(self) -> None:
        now, failures, resume = asyncio.get_running_loop().time, 0, False
        while True:
            connected_at = math.inf
            try:
                await self._connect(resume and failures < RESUME_ATTEMPTS)
                connected_at = now()
                while True:
                    await self.ws.poll_event()
            except (ReconnectWebSocket, discord.ConnectionClosed, *errors.FAILURES) as error:
                if isinstance(error, discord.ConnectionClosed) and error.code != NORMAL_CLOSE:
                    raise
                if connected_at < math.inf:
                    await self.ws.close()
                self._dispatch("disconnect")
                self._dispatch("shard_disconnect", self._shard)
                if not (self._reconnect or isinstance(error, ReconnectWebSocket)):
                    raise
                resume = getattr(error, "resume", True)
                # A connection that ends at once counts as a failure, so that this cannot spin.
                failures = 0 if now() - connected_at > LONGEST_WAIT else failures + 1
                if failures > 1:
                    await _back_off(failures - 1, error)

    async def _connect(self, resume: bool) -> None:
        old = self.ws
        how: dict[str, Any] = {"gateway": self._gateway, "initial": self._initial and not old}
        if resume and old and old.session_id:
            how = {"gateway": old.gateway, "resume": True, "session": old.session_id, "sequence": old.sequence}
        # Shards must identify one at a time.
        async with self._connecting, asyncio.timeout(CONNECT_SECONDS):
            self.ws = await DiscordWebSocket.from_client(self._client, shard_id=self._shard, **how)
        self._shards[self._shard] = self


async def _back_off(failures: int, error: Exception) -> None:
    """Exponential, with jitter. A long outage is logged less and less often."""
    if failures.bit_count() == 1:
        reason = "it closed the connection" if isinstance(error, ReconnectWebSocket) else errors.describe(error)
        log.warning("Discord cannot be reached (%s). Trying again until it can", reason)
    await asyncio.sleep(min(2 ** min(failures, 10) / 2, LONGEST_WAIT) * random.uniform(0.5, 1))
