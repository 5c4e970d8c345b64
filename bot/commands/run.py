"""`freemove run`: the real bot."""

import argparse
import asyncio
import gc
import logging
import signal
import time
from contextlib import aclosing, suppress
from functools import partial

import aiohttp
import discord

from bot import __version__
from bot.checkup.application import unreachable
from bot.client import Freemove, create_bot
from bot.commands import CommandError
from bot.commands.lock import sole_use
from bot.commands.token_prompt import ask_for_token
from bot.discord.transport.gateway import STEADY_SECONDS, Connection, Shards, back_off
from bot.games import presenters
from bot.runtime.heartbeat import BEAT_SECONDS, Heartbeat, heartbeats
from bot.runtime.logs import log_stray_error, start_logging
from bot.runtime.render_pool import render_pool
from bot.settings import ENV_FILE, GET_A_TOKEN, REPLACE_THE_TOKEN, Settings, load_settings, no_token
from bot.store.backups import keep_daily_backups, open_safely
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
        ask_for_token("Freemove needs a bot token.", otherwise=f"{no_token()} {GET_A_TOKEN}")
        settings = load_settings()
    start_logging(settings.log_level)
    try:
        with sole_use(settings.database), render_pool.in_own_process(presenters):
            # asyncio answers Ctrl-C by cancelling its task, on Windows too.
            signal.signal(signal.SIGINT, signal.default_int_handler)
            signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
            asyncio.run(serve(settings))
    except KeyboardInterrupt:
        log.info("Stopped: every game is saved")
    except discord.LoginFailure:
        ask_for_token("Discord rejected the token.", otherwise=REJECTED)
        run(args)
    except discord.ConnectionClosed as error:
        unexplained = f"Discord closed the connection with code {error.code}. Start the bot again."
        raise CommandError(TURNED_AWAY.get(error.code, unexplained)) from None
    except (aiohttp.ClientError, discord.HTTPException) as error:
        finding = unreachable(error)
        raise CommandError(f"{finding.text} {finding.fix}") from None


async def serve(settings: Settings) -> None:
    """Until cancelled, run one bot after another, each for as long as its connection lasts."""
    asyncio.get_running_loop().set_exception_handler(log_stray_error)
    # Collections stop the loop. Keep the young ones short and the full ones rare, and spare them all that is imported.
    gc.freeze()
    gc.set_threshold(2_000, 4, 40)
    log.info("Freemove %s, with its games in %s", __version__, settings.database.resolve())
    failures = 0
    while True:
        began = time.monotonic()
        reason = await _run_one_bot(settings, back_off(failures))
        # Full collections are rare, and a long outage would pile up old bots with all of their tables.
        gc.collect()
        failures = 1 if time.monotonic() - began > STEADY_SECONDS else failures + 1
        # A long outage is logged less and less often.
        if failures.bit_count() == 1:
            log.warning("Discord cannot be reached (%s). Trying again until it can", reason)


async def _run_one_bot(settings: Settings, delay: float) -> str:
    bot = create_bot(settings)
    with_refund = partial(bot.host.time.set_connected, False)
    async with aclosing(Connection(bot, bot.store.database, on_silence=with_refund)) as connection:
        # First, so that a database that cannot be used is reported without contacting Discord.
        await open_safely(bot.store.database)
        heartbeat = asyncio.create_task(keep_heartbeat(bot))
        backups = asyncio.create_task(keep_daily_backups(settings.database, settings.backups))
        try:
            await asyncio.sleep(delay)
            return await connection.run(settings.token)
        finally:
            heartbeat.cancel()
            backups.cancel()
            await asyncio.wait([heartbeat, backups])


async def keep_heartbeat(bot: Freemove) -> None:
    """Until cancelled, record a heartbeat on every beat, and at once when a connection comes or goes."""
    shards = Shards(bot)
    record = heartbeats(bot.store.database)
    try:
        while True:
            shards.changed.clear()
            heartbeat = Heartbeat(time.time(), not shards.down, len(bot.host.live), await render_pool.check())
            log.debug(
                "Live tables: %d. Shards down: %d. Latency: %.3f s", heartbeat.tables, len(shards.down), bot.latency
            )
            try:
                await record.put(0, heartbeat)
            except StoreError as error:
                log.warning("The database cannot be written: %s", error)
            if heartbeat.connected:
                bot.dispatch("beat")
            with suppress(TimeoutError):
                async with asyncio.timeout(BEAT_SECONDS):
                    await shards.changed.wait()
    finally:
        with suppress(StoreError):
            await record.delete(0)
