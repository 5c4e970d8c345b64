"""`freemove doctor`: find what would stop the bot from working, and say how to fix it."""

import argparse
import asyncio

from bot.checkup import Finding
from bot.checkup.application import check_application
from bot.checkup.database import check_contents, check_place
from bot.client import create_bot
from bot.commands import CommandError
from bot.language_model import LanguageModel, ModelError
from bot.settings import Settings, load_settings


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "It changes nothing, and is safe while the bot runs. It contacts Discord only if there is a token."


def run(args: argparse.Namespace) -> None:
    settings = load_settings()
    if faults := asyncio.run(_examine(settings)):
        count = "1 fault" if len(faults) == 1 else f"{len(faults)} faults"
        raise CommandError(f"Found {count}. {' '.join(fault.text for fault in faults)}")
    print("Nothing is wrong.")


async def _examine(settings: Settings) -> list[Finding]:
    # Never started: its cogs tell us what games and commands there are.
    async with create_bot(settings) as bot:
        await bot.load_cogs()
        commands = [command.to_dict(bot.tree) for command in bot.tree.get_commands()]
        return [
            *_show(Finding("The settings are valid."), *check_place(settings.database)),
            *_show(*await check_contents(settings.database, bot.host.specs)),
            *_show(*await check_application(settings.token, commands)),
            *(_show(await _check_model(bot.language_model)) if bot.language_model else ()),
        ]


def _show(*findings: Finding) -> list[Finding]:
    """Print them now, since the next check may be slow, and return the faults."""
    for finding in findings:
        print(f"FAULT  {finding.text}\n       {finding.fix}" if finding.fix else f"ok     {finding.text}", flush=True)
    return [finding for finding in findings if finding.fix]


async def _check_model(model: LanguageModel) -> Finding:
    try:
        await model.check()
    except ModelError as error:
        return Finding(str(error), "Check the FREEMOVE_MODEL_ settings and that it is running. Games do not need it.")
    return Finding("The language model answers.")
