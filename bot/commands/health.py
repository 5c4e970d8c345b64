"""`freemove health`: whether the running bot is well. It does not load discord.py, so that it starts quickly."""

import argparse
import asyncio
import time
from pathlib import Path

from bot.commands import CommandError, failing_as
from bot.runtime.heartbeat import STALE_SECONDS, Heartbeat, heartbeats
from bot.settings import load_settings
from bot.store.inspection import inspecting


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Exits with 0 if it is, and otherwise with 1. Run it with the same settings as the bot."


def run(args: argparse.Namespace) -> None:
    heartbeat = asyncio.run(_last_heartbeat(load_settings().database))
    if not heartbeat.at:
        raise CommandError("The bot is not running.")
    # A heartbeat from the future, after the clock is put back, proves nothing either.
    if (silence := abs(time.time() - heartbeat.at)) > STALE_SECONDS:
        raise CommandError(f"The bot is stuck, was killed or cannot save: no sign of life for {silence:.0f} seconds.")
    if not heartbeat.connected:
        raise CommandError("The bot is running, but is not connected to Discord.")
    if not heartbeat.drawing:
        raise CommandError(
            "The bot is running, but its drawing process hung. Boards have no pictures until a new one starts."
        )
    print(f"Connected and responding. Live tables: {heartbeat.tables}.")


async def _last_heartbeat(path: Path) -> Heartbeat:
    with failing_as(f"{path} cannot be read"):
        async with inspecting(path) as database:
            return await heartbeats(database).get()
