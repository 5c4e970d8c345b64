"""`freemove doctor`: find what would stop the bot from working, and say how to fix it."""

import argparse
import asyncio
from collections.abc import AsyncIterator

from bot.checkup import Finding
from bot.checkup.application import check_application
from bot.checkup.database import check_contents, check_place
from bot.checkup.language_model import check_model
from bot.client import create_bot
from bot.commands import CommandError
from bot.language_model import LanguageModel
from bot.settings import Settings, load_settings


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "It changes nothing, and is safe while the bot runs. It contacts Discord only if there is a token."


def run(args: argparse.Namespace) -> None:
    settings = load_settings()
    if faults := asyncio.run(_report(settings)):
        count = "1 fault" if len(faults) == 1 else f"{len(faults)} faults"
        raise CommandError(f"Found {count}. {' '.join(fault.text for fault in faults)}")
    print("Nothing is wrong.")


async def _report(settings: Settings) -> list[Finding]:
    """Print each finding as it comes, and return the faults."""
    faults = []
    async for finding in _findings(settings):
        if finding.fix:
            faults.append(finding)
        print(f"FAULT  {finding.text}\n       {finding.fix}" if finding.fix else f"ok     {finding.text}", flush=True)
    return faults


async def _findings(settings: Settings) -> AsyncIterator[Finding]:
    yield Finding("The settings are valid.")
    for finding in check_place(settings.database):
        yield finding
    # Never started: its cogs tell us what games and commands there are.
    bot = create_bot(settings)
    try:
        await bot.load_cogs()
        async for finding in check_contents(settings.database, bot.host.specs):
            yield finding
        commands = [command.to_dict(bot.tree) for command in bot.tree.get_commands()]
        for finding in await check_application(settings.token, commands):
            yield finding
        if settings.model_url:
            yield await check_model(LanguageModel(settings.model_url, settings.model_name, settings.model_key))
    finally:
        await bot.close()
