"""`freemove forget`: Forget me, for someone who can no longer reach the bot and asks its operator."""

import argparse
import asyncio
import time
from pathlib import Path

from bot.commands import CommandError, failing_as
from bot.commands.lock import sole_use
from bot.domain.tempo import DAY
from bot.games import GAMES
from bot.history.forgetting import forget
from bot.host.host import Host
from bot.settings import load_settings
from bot.store.backups import open_safely
from bot.store.store import Store


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("user_id", type=int, metavar="USER_ID", help="the person's Discord user id")


def run(args: argparse.Namespace) -> None:
    database = load_settings().database
    if not 0 < args.user_id < 2**63:
        raise CommandError(f"{args.user_id} is not a Discord user id.")
    with failing_as(f"{database} cannot be used"):
        if not database.is_file():
            raise CommandError(f"There is no database at {database}. Run this where the bot runs, with its settings.")
    with sole_use(database):
        tables = asyncio.run(_forget(database, args.user_id))
    print(f"Forgot user {args.user_id}. Tables changed: {tables}.")


async def _forget(database: Path, user: int) -> int:
    store = Store(database)
    # No game moves on meanwhile: the clocks are stopped, and computers would wait a day.
    host = Host(store, time.time, pace=DAY, timed=False)
    host.time.set_connected(False)
    for game in GAMES.values():
        host.offer(game.spec)
    await open_safely(store.database)
    try:
        await host.start()
        tables = await forget(host, user)
        # In a running bot, delivery drops the ids of their DMs; here nothing else would.
        for table in tables:
            await store.cursors.put(table.id, (await store.cursors.get(table.id)).of(table.state.mentioned))
        return len(tables)
    finally:
        await host.close()
        await store.database.close()
