"""Can the bot keep its games in this file, and read those that are there?"""

import asyncio
import os
import shutil
from collections.abc import AsyncIterator, Mapping
from pathlib import Path

from bot.checkup import Finding
from bot.domain.game_spec import GameSpec
from bot.host.table import Table
from bot.store.backups import backup_folder, refuse_if_lost
from bot.store.database import StoreError, check_version, migrations
from bot.store.inspection import Inspection, database_files, inspecting, lock_file
from bot.store.store import Store
from bot.store.tables import Tables

MB = 10**6
ROOM = 100 * MB
ELSEWHERE = "or set FREEMOVE_DATABASE to a file somewhere else."
RESTORE = (
    "stop the bot and run `freemove restore` with a backup, or move the file and its backups away to begin afresh."
)


def check_place(path: Path) -> list[Finding]:
    try:
        folder = next((parent for parent in path.resolve().parents if parent.exists()), path)
        return [_writable(path, folder), _space(folder)]
    except OSError as error:
        return [Finding(f"{path} is out of reach: {error.strerror}.", f"Let this user into its folder, {ELSEWHERE}")]


async def check_contents(path: Path, specs: Mapping[str, GameSpec]) -> list[Finding]:
    try:
        await refuse_if_lost(path)
        if not await asyncio.to_thread(os.path.isfile, path):
            return [Finding("There is no database to check yet.")]
        async with inspecting(path) as database:
            return [finding async for finding in _contents(database, specs)]
    except StoreError as error:
        return [Finding(f"{path} cannot be read: {error}.", f"Check that this user may read it. If so, {RESTORE}")]


def _writable(path: Path, folder: Path) -> Finding:
    if path.is_dir():
        return Finding(f"{path} is a folder.", f"Set FREEMOVE_DATABASE to a file, such as {path / 'freemove.db'}.")
    lock, backups = lock_file(path), backup_folder(path)
    if lock.is_dir():
        return Finding(f"{lock} is a folder.", "Delete it.")
    if file := next(filter(Path.is_file, (folder, backups)), None):
        return Finding(f"{file} is not a folder.", f"Move it away, {ELSEWHERE}")
    if _shut_out(lock):
        return Finding(
            f"{lock} is not writable, as happens after a run with sudo.", "Stop the bot and delete that file."
        )
    for needed in (folder, *database_files(path), backups):
        if _shut_out(needed):
            return Finding(f"{needed} is not writable.", f"Let the user that runs the bot write to it, {ELSEWHERE}")
    return Finding(f"{path.resolve()} is writable.")


def _shut_out(path: Path) -> bool:
    return path.exists() and not os.access(path, os.R_OK | os.W_OK)


def _space(folder: Path) -> Finding:
    free = shutil.disk_usage(folder).free
    if free < ROOM:
        return Finding(f"The disk has only {free // MB} MB free.", f"Make room for {ROOM // MB} MB, {ELSEWHERE}")
    return Finding(f"The disk has {free // MB:,} MB free.")


async def _contents(database: Inspection, specs: Mapping[str, GameSpec]) -> AsyncIterator[Finding]:
    await database.hold_still()
    if not await database.intact():
        yield Finding("The database is damaged.", RESTORE.capitalize())
        return
    yield Finding("The database passes SQLite's integrity check.")
    version, latest = await database.version(), len(migrations())
    check_version(version)
    if version < latest:
        yield Finding(f"The database is at version {version}; the bot backs it up and brings it to {latest}.")
    else:
        yield Finding(f"The database is at version {version}, the latest.")
        store = Store(database.path, database)
        yield await _live_games(store.tables, specs)
        for kind, key in await store.damaged_documents():
            yield _damaged(kind, key)
        for guild in await store.totals.damaged():
            yield Finding(
                f"The totals of server {guild} are damaged.", "The bot adds them up afresh at its next start."
            )


def _damaged(kind: str, key: int) -> Finding:
    if kind == "telling":
        return Finding(f"The delivery cursor of table {key} is damaged.", "The bot rebuilds it when it next needs it.")
    return Finding(
        f"The {kind} document {key} is damaged.",
        "The bot uses the defaults until it is next saved. Or restore a backup.",
    )


async def _live_games(tables: Tables, specs: Mapping[str, GameSpec]) -> Finding:
    live = await tables.active()
    unreadable = [str(table_id) for table_id in live if not await _replays(tables, table_id, specs)]
    if unreadable:
        return Finding(
            f"These live tables cannot be read: {', '.join(unreadable)}.",
            "Go back to the Freemove that started them, or restore a backup. Other tables play on meanwhile.",
        )
    return Finding(f"Every live table can be read ({len(live)} in all).")


async def _replays(tables: Tables, table_id: int, specs: Mapping[str, GameSpec]) -> bool:
    try:
        stored = await tables.load(table_id)
        return bool(stored and Table.replayed(specs[stored.state.game], stored))
    except (ValueError, LookupError):
        return False
