"""`freemove run`: the real bot."""

import argparse
import asyncio
import gc
import logging
import signal
import time
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

import aiohttp
import discord

from bot.checkup.application import unreachable
from bot.client import Freemove, create_bot
from bot.commands import CommandError
from bot.commands.lock import sole_use, unusable
from bot.commands.token_prompt import ask_for_token
from bot.games import presenters
from bot.runtime.heartbeat import BEAT_SECONDS, Heartbeat, heartbeats
from bot.runtime.logs import log_stray_error, start_logging
from bot.runtime.render_pool import render_pool
from bot.settings import ENV_FILE, REPLACE_THE_TOKEN, Settings, load_settings, save_token
from bot.store.backups import keep_daily_backups
from bot.store.database import StoreError

log = logging.getLogger(__name__)

REJECTED = f"Discord rejected the token. {REPLACE_THE_TOKEN}"
# By the gateway's close code. The first comes when the token is reset under a running bot.
TURNED_AWAY = {
    4004: REJECTED,
    4011: "The bot is in too many servers for its shards. Set FREEMOVE_SHARD_COUNT to one for each 1,000 servers.",
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = f"Settings come from {ENV_FILE} in the working directory, or from the environment."


def run(args: argparse.Namespace) -> None:
    settings = load_settings()
    if not settings.token:
        save_token(ask_for_token())
        settings = load_settings()
    start_logging(settings.log_level)
    try:
        with sole_use(settings.database), render_pool.in_own_process(presenters):
            _create_privately(settings.database)
            asyncio.run(_serve(settings))
    except discord.LoginFailure:
        raise CommandError(REJECTED) from None
    except discord.ConnectionClosed as error:
        unexplained = f"Discord closed the connection with code {error.code}. Start the bot again."
        raise CommandError(TURNED_AWAY.get(error.code, unexplained)) from None
    except StoreError as error:
        raise unusable(settings.database, error) from None
    except (aiohttp.ClientError, discord.HTTPException, ConnectionError, TimeoutError) as error:
        finding = unreachable(error)
        raise CommandError(f"{finding.text} {finding.fix}") from None


def _create_privately(database: Path) -> None:
    """It will hold every hand. SQLite gives its other files the same mode, and explains any failure."""
    with suppress(OSError):
        database.touch(mode=0o600, exist_ok=False)


async def _serve(settings: Settings) -> None:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    loop.set_exception_handler(log_stray_error)
    # Unlike the loop's own handlers, this works on Windows.
    for signal_number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(signal_number, lambda *_: loop.call_soon_threadsafe(stop.set))
    bot = create_bot(settings)
    # Collections stop the loop. Keep the young ones short and the full ones rare, and spare them all that is imported.
    gc.freeze()
    gc.set_threshold(2_000, 4, 40)
    # Opened first, so that a database that cannot be used is reported without contacting Discord.
    await bot.store.database.open()
    log.info("Freemove %s, with its games in %s", version("freemove"), settings.database.resolve())
    heartbeat = asyncio.create_task(keep_heartbeat(bot))
    backups = asyncio.create_task(keep_daily_backups(settings.database, settings.backups))
    serving, stopping = asyncio.create_task(bot.start(settings.token)), asyncio.create_task(stop.wait())
    try:
        await asyncio.wait((serving, stopping), return_when=asyncio.FIRST_COMPLETED)
        if serving.done():
            serving.result()
        log.info("Stopping: every game is saved")
    finally:
        heartbeat.cancel()
        backups.cancel()
        await asyncio.wait([heartbeat, backups])
        await bot.close()
        serving.cancel()
        stopping.cancel()


async def keep_heartbeat(bot: Freemove) -> None:
    """Until cancelled, record a heartbeat on every beat, and at once when a connection comes or goes."""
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
    record = heartbeats(bot.store.database)
    try:
        while True:
            changed.clear()
            heartbeat = Heartbeat(time.time(), not shards_down, len(bot.host.live), await render_pool.check())
            log.debug(
                "Live tables: %d. Shards down: %d. Latency: %.3f s", heartbeat.tables, len(shards_down), bot.latency
            )
            try:
                await record.put(0, heartbeat)
            except StoreError as error:
                log.warning("The database cannot be written: %s", error)
            with suppress(TimeoutError):
                async with asyncio.timeout(BEAT_SECONDS):
                    await changed.wait()
    finally:
        with suppress(StoreError):
            await record.delete(0)
