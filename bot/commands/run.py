"""`freemove run`: the real bot."""

import argparse
import asyncio
import getpass
import logging
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import aiohttp
import discord
import dotenv
import filelock
from msgspec.structs import replace

from bot.client import create_bot
from bot.commands import CommandError
from bot.settings import ENV_FILE, TOKEN, Settings, load_settings
from bot.store.database import StoreError

log = logging.getLogger(__name__)

GET_A_TOKEN = (
    "At https://discord.com/developers/applications choose your application (or New Application), "
    "then Bot, then Reset Token."
)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = f"Settings come from {ENV_FILE} in the working directory, or from the environment."


def run(args: argparse.Namespace) -> None:
    settings = load_settings()
    if not settings.token:
        settings = replace(settings, token=_ask_for_token())
    _start_logging(settings.log_level)
    try:
        with _sole_use(settings):
            asyncio.run(_serve(settings))
    except discord.LoginFailure:
        raise CommandError(f"Discord rejected the token. {GET_A_TOKEN} Put it in {ENV_FILE} as {TOKEN}.") from None
    except StoreError as error:
        raise CommandError(f"{settings.database} cannot be used: {error}.") from None
    except (aiohttp.ClientError, discord.HTTPException, ConnectionError, TimeoutError) as error:
        raise CommandError(f"Discord cannot be reached ({error}). Check the connection and try again.") from None


def _ask_for_token() -> str:
    token = ""
    if sys.stdin and sys.stdin.isatty():
        print(f"Freemove needs a bot token. {GET_A_TOKEN}")
        with suppress(EOFError):
            token = getpass.getpass(
                f"Paste it here to save it in {ENV_FILE} (it will not show), or press Enter: "
            ).strip()
    if not token:
        raise CommandError(
            f"There is no token. {GET_A_TOKEN} Put it in {ENV_FILE} as {TOKEN}=... "
            "To play without one, use `freemove demo`."
        )
    ENV_FILE.touch(mode=0o600)
    dotenv.set_key(ENV_FILE, TOKEN, token, quote_mode="never")
    return token


def _start_logging(level: str) -> None:
    logging.basicConfig(level=level.upper(), format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    # At debug level these would log whole messages, SQL values and tokens.
    for library in ("discord", "aiosqlite", "PIL", "filelock"):
        logging.getLogger(library).setLevel(max(logging.INFO, logging.root.level))
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    # It warns that message content is unavailable, which Freemove never reads.
    logging.getLogger("discord.ext.commands.bot").setLevel(logging.ERROR)


@contextmanager
def _sole_use(settings: Settings) -> Iterator[None]:
    """The system releases this lock however the process ends."""
    lock = filelock.FileLock(f"{settings.database.resolve()}.lock", blocking=False)
    try:
        lock.acquire()
    except filelock.Timeout:
        raise CommandError(f"Another Freemove is already using {settings.database}. Stop it first.") from None
    except OSError as error:
        raise CommandError(f"{settings.database} cannot be used: {error.strerror}.") from None
    try:
        yield
    finally:
        lock.release()


async def _serve(settings: Settings) -> None:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    # Unlike the loop's own handlers, this works on Windows.
    for signal_number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(signal_number, lambda *_: loop.call_soon_threadsafe(stop.set))
    bot = create_bot(settings)
    # Opened first, so that a database that cannot be used is reported without contacting Discord.
    await bot.store.database.open()
    serving, stopping = asyncio.create_task(bot.start(settings.token)), asyncio.create_task(stop.wait())
    try:
        await asyncio.wait((serving, stopping), return_when=asyncio.FIRST_COMPLETED)
        if serving.done():
            serving.result()
        log.info("Stopping: every game is saved")
    finally:
        await bot.close()
        serving.cancel()
        stopping.cancel()
