"""Staying connected through Discord's outages.

discord.py's own loop waits up to 17 minutes between attempts, and gives up when one is closed before HELLO.
"""

import asyncio
import logging
import math
import random
import statistics
from itertools import count
from typing import Any

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket, ReconnectWebSocket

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
        self._connections: list[asyncio.Task[None]] = []
        self._sockets: dict[int, DiscordWebSocket] = {}
        self._connecting = asyncio.Lock()

    @property
    def latency(self) -> float:
        return statistics.fmean(socket.latency for socket in self._sockets.values()) if self._sockets else math.nan

    async def start(self, token: str, *, reconnect: bool = True) -> None:
        for failures in count(1):
            try:
                await self.login(token)
                break
            except errors.FAILURES as error:
                if not errors.transient(error) or isinstance(error, aiohttp.ClientConnectorCertificateError):
                    raise
                # Each login opens a session, and closing that closes its connector.
                await self.http.close()
                self.http.connector = discord.utils.MISSING
                await _back_off(failures, error)
            if self.is_closed():
                return
        await self.connect()

    async def connect(self, *, reconnect: bool = True) -> None:
        await self.launch_shards()
        if self._connections:
            done, _ = await asyncio.wait(self._connections, return_when=asyncio.FIRST_COMPLETED)
            if not (first := done.pop()).cancelled():
                first.result()

    async def launch_shard(self, gateway: yarl.URL, shard_id: int, *, initial: bool = False) -> None:
        self._connections.append(asyncio.create_task(self._stay_connected(gateway, shard_id, initial)))

    async def close(self) -> None:
        for connection in self._connections:
            connection.cancel()
        await asyncio.gather(*(socket.close(NORMAL_CLOSE) for socket in self._sockets.values()))
        await super().close()

    async def _stay_connected(self, gateway: yarl.URL, shard: int, initial: bool) -> None:
        now, failures, resume = asyncio.get_running_loop().time, 0, False
        while True:
            old, connected_at = self._sockets.get(shard), math.inf
            how: dict[str, Any] = {"gateway": gateway, "initial": initial and old is None}
            if old and old.session_id and resume and failures < RESUME_ATTEMPTS:
                how = {"gateway": old.gateway, "resume": True, "session": old.session_id, "sequence": old.sequence}
            try:
                # Shards must identify one at a time.
                async with self._connecting, asyncio.timeout(CONNECT_SECONDS):
                    socket = self._sockets[shard] = await DiscordWebSocket.from_client(self, shard_id=shard, **how)
                connected_at = now()
                while True:
                    await socket.poll_event()
            except (ReconnectWebSocket, discord.ConnectionClosed, *errors.FAILURES) as error:
                if isinstance(error, discord.ConnectionClosed) and error.code != NORMAL_CLOSE:
                    raise
                if connected_at < math.inf:
                    await socket.close()
                self.dispatch("disconnect")
                self.dispatch("shard_disconnect", shard)
                resume = getattr(error, "resume", True)
                # A connection that ends at once counts as a failure, so that this cannot spin.
                failures = 0 if now() - connected_at > LONGEST_WAIT else failures + 1
                if failures > 1:
                    await _back_off(failures - 1, error)


async def _back_off(failures: int, error: Exception) -> None:
    """Exponential, with jitter. A long outage is logged less and less often."""
    if failures.bit_count() == 1:
        reason = "it closed the connection" if isinstance(error, ReconnectWebSocket) else errors.describe(error)
        log.warning("Discord cannot be reached (%s). Trying again until it can", reason)
    await asyncio.sleep(min(2 ** min(failures, 10) / 2, LONGEST_WAIT) * random.uniform(0.5, 1))
