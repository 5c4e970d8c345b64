import asyncio
import random
import sqlite3
import stat
import sys
from contextlib import closing
from pathlib import Path

import pytest

from bot.store.database import Database, StoreError
from bot.store.inspection import Inspection
from tests.commands.support import freemove
from tests.play.club import open_club


@pytest.fixture
async def filled(database):
    store = Database(database)
    await store.open()
    await store.write(("INSERT INTO documents (kind, id, body) VALUES ('note', 0, 'kept')", ()))
    await store.close()
    return database


def notes(path):
    with closing(sqlite3.connect(path)) as connection:
        return [body for (body,) in connection.execute("SELECT body FROM documents WHERE kind = 'note' ORDER BY id")]


def everything(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


async def test_a_backup_from_mid_game_is_restored_and_played_on(database, capsys):
    chance = random.Random(0)
    async with open_club(database.parent) as club:
        await club.start("bleeder", 1)
        person = club.people[0]
        for _ in range(8):
            await club.move(person, chance)
        saved = club.table
        assert (await freemove(capsys, "backup", "saved.db")).code == 0
        while club.table.lines == saved.lines:
            await club.move(person, chance)

        await club.bot.close()
        assert (await freemove(capsys, "restore", "saved.db")).code == 0
        await club.restart()

        assert (club.table.seed, club.table.lines) == (saved.seed, saved.lines)
        await person.slash(club.channel, "table show")
        finished = await club.play_out()
        assert finished.lines[: len(saved.lines)] == saved.lines


async def test_a_backup_holds_whole_transactions_and_blocks_none(filled, capsys):
    store, written = Database(filled), 0
    await store.open()
    backup = asyncio.create_task(freemove(capsys, "backup", "copy.db"))
    while not backup.done():
        rows = [written + 1, written + 2, written + 3]
        await store.write(*(("INSERT INTO documents (kind, id, body) VALUES ('note', ?, '')", (n,)) for n in rows))
        written += 3
    await store.close()

    assert backup.result().code == 0
    assert len(notes("copy.db")) % 3 == 1


@pytest.mark.parametrize(("asked", "folder"), [((), "backups"), (("Zoë's #1 100%",), "Zoë's #1 100%")])
async def test_in_a_folder_it_is_one_private_file_named_by_the_time(filled, capsys, asked, folder):
    for name in asked:
        (filled.parent / name).mkdir()
    outcome = await freemove(capsys, "backup", *asked)

    [copy] = (filled.parent / folder).iterdir()
    assert copy.samefile(Path(outcome.out.strip()))
    assert copy.match("freemove-????????-??????.db")
    assert notes(copy) == ["kept"]
    assert sys.platform == "win32" or stat.S_IMODE(copy.stat().st_mode) == 0o600


@pytest.mark.parametrize(
    ("asked", "complaint"),
    [
        ("old.db", "already exists"),
        ("freemove.db", "the database itself"),
        ("freemove.db-wal", "the database itself"),
        ("missing/copy.db", "no folder missing"),
        ("missing/", "no folder missing"),
    ],
)
async def test_a_bad_destination_changes_nothing(filled, home, capsys, asked, complaint):
    (home / "old.db").write_bytes(b"precious")
    before = everything(home)
    assert complaint in (await freemove(capsys, "backup", asked)).complaint
    assert everything(home) == before


async def test_a_missing_or_broken_database_leaves_no_backup(database, home, capsys):
    assert "no database" in (await freemove(capsys, "backup")).complaint
    database.write_bytes(b"Not a database" * 100)
    assert "not a database" in (await freemove(capsys, "backup", "copy.db")).complaint
    assert list(home.iterdir()) == [database]


async def test_a_copy_that_fails_half_way_is_removed(filled, home, capsys, monkeypatch):
    async def fill_the_disk(_, file):
        file.write_bytes(b"SQLite format 3")
        raise StoreError("database or disk is full")

    monkeypatch.setattr(Inspection, "copy_to", fill_the_disk)
    assert "disk is full" in (await freemove(capsys, "backup", "copy.db")).complaint
    assert list(home.iterdir()) == [filled]


async def test_a_file_that_appears_meanwhile_is_not_overwritten(filled, home, capsys, monkeypatch):
    copy_to = Inspection.copy_to

    async def race(database, file):
        (home / "copy.db").write_bytes(b"precious")
        await copy_to(database, file)

    monkeypatch.setattr(Inspection, "copy_to", race)
    assert "exists" in (await freemove(capsys, "backup", "copy.db")).complaint
    assert (home / "copy.db").read_bytes() == b"precious"
