import io
import shutil
import sqlite3
import sys
from contextlib import closing

import pytest

from bot.commands.lock import sole_use
from bot.store.database import Database
from tests.commands.support import freemove
from tests.commands.test_backup import notes


@pytest.fixture
async def crashed(database, capsys):
    """A backup with one note, and a database that was killed with a second in its write-ahead log."""
    store, log = Database(database), database.with_name("freemove.db-wal")
    await store.open()
    await store.write(("INSERT INTO documents VALUES ('note', 0, 'kept')", ()))
    await freemove(capsys, "backup", "saved.db")
    await store.write(("INSERT INTO documents VALUES ('note', 1, 'later')", ()))
    left_behind = {path: path.read_bytes() for path in (database, log)}
    await store.close()
    for path, content in left_behind.items():
        path.write_bytes(content)
    return database


async def test_a_stale_log_does_not_undo_it_and_what_it_replaces_is_kept(crashed, home, capsys):
    outcome = await freemove(capsys, "restore", "saved.db")

    [aside] = home.glob("replaced-*")
    assert str(aside) in outcome.out
    assert notes(crashed) == notes("saved.db") == ["kept"]
    assert notes(aside / "freemove.db") == ["kept", "later"]


async def test_it_works_on_a_new_machine(crashed, home, capsys, monkeypatch):
    monkeypatch.delenv("FREEMOVE_DATABASE")
    assert (await freemove(capsys, "restore", "saved.db")).code == 0
    assert notes(home / "data" / "freemove.db") == ["kept"]


async def test_a_backup_can_come_by_standard_input_as_into_a_container(crashed, home, capsys, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO((home / "saved.db").read_bytes())))
    assert (await freemove(capsys, "restore", "-")).code == 0
    assert notes(crashed) == ["kept"]
    assert not list(home.glob(".unfinished-*"))


def run_sql(path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute(sql)


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda file: file.unlink(), "no such file"),
        (lambda file: file.write_bytes(b""), "not a Freemove database"),
        (lambda file: file.write_bytes(b"Dear diary" * 100), "not a database"),
        (lambda file: file.write_bytes(file.read_bytes()[:9000]), "malformed"),
        (lambda file: run_sql(file, "PRAGMA user_version = 999"), "newer Freemove"),
    ],
)
async def test_a_bad_backup_replaces_nothing(crashed, home, capsys, harm, cause):
    harm(shutil.copy("saved.db", home / "bad.db") and home / "bad.db")
    assert cause in (await freemove(capsys, "restore", "bad.db")).complaint
    assert notes(crashed) == ["kept", "later"]


async def test_it_is_refused_while_the_bot_runs_or_from_the_database_itself(crashed, capsys):
    with sole_use(crashed):
        assert "Stop it first" in (await freemove(capsys, "restore", "saved.db")).complaint
    assert "database itself" in (await freemove(capsys, "restore", crashed)).complaint
