"""`freemove health`: whether the running bot is well. It does not load discord.py, so that it starts quickly."""

import argparse
import asyncio
import time
from pathlib import Path

from bot.commands import CommandError
from bot.pulse import STALE_SECONDS, Pulse, pulses
from bot.settings import load_settings
from bot.store.database import StoreError
from bot.store.inspection import inspecting


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Exits with 0 if it is, and otherwise with 1. Run it with the same settings as the bot."


def run(args: argparse.Namespace) -> None:
    pulse = asyncio.run(_last_pulse(load_settings().database))
    if not pulse.at:
        raise CommandError("The bot is not running.")
    # A pulse from the future, after the clock is put back, proves nothing either.
    if (silence := abs(time.time() - pulse.at)) > STALE_SECONDS:
        raise CommandError(f"The bot is stuck, was killed or cannot save: no sign of life for {silence:.0f} seconds.")
    if not pulse.connected:
        raise CommandError("The bot is running, but is not connected to Discord.")
    print(f"Connected and responding. Live tables: {pulse.tables}.")


async def _last_pulse(path: Path) -> Pulse:
    try:
        async with inspecting(path) as database:
            return await pulses(database).get()
    except StoreError as error:
        raise CommandError(f"{path} cannot be read: {error}.") from None
