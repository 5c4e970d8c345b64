"""The running bot's sign of life. It goes through the event loop and the database, so it stops if either does."""

import asyncio
import logging
import time
from contextlib import suppress
from typing import TYPE_CHECKING

from msgspec import Struct

from bot.store.database import Database, StoreError
from bot.store.documents import Documents

if TYPE_CHECKING:
    from bot.client import Freemove

log = logging.getLogger(__name__)
BEAT_SECONDS = 15
STALE_SECONDS = 3 * BEAT_SECONDS


class Pulse(Struct, frozen=True):
    at: float = 0
    connected: bool = False
    """On every shard."""
    tables: int = 0


def pulses(database: Database) -> Documents[Pulse]:
    """There is only ever one, and none after a clean stop."""
    return Documents(database, "pulse", Pulse)


async def keep_pulse(bot: "Freemove") -> None:
    """Until cancelled, record a pulse on every beat, and at once when a connection comes or goes."""
    shards_down = set(range(bot.settings.shard_count))
    changed = asyncio.Event()

    async def shard_up(shard: int) -> None:
        shards_down.discard(shard)
        changed.set()

    async def shard_down(shard: int) -> None:
        shards_down.add(shard)
        changed.set()

    bot.add_listener(shard_up, "on_shard_connect")
    bot.add_listener(shard_up, "on_shard_resumed")
    bot.add_listener(shard_down, "on_shard_disconnect")
    record = pulses(bot.store.database)
    try:
        while True:
            changed.clear()
            pulse = Pulse(time.time(), not shards_down, len(bot.host.live))
            log.debug("Live tables: %d. Shards down: %d. Latency: %.3f s", pulse.tables, len(shards_down), bot.latency)
            try:
                await record.put(0, pulse)
            except StoreError as error:
                log.warning("The database cannot be written: %s", error)
            with suppress(TimeoutError):
                async with asyncio.timeout(BEAT_SECONDS):
                    await changed.wait()
    finally:
        with suppress(StoreError):
            await record.delete(0)
