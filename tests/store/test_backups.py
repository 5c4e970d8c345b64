import asyncio
import os
import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from bot.store import backups
from bot.store.backups import back_up_if_due, backup_folder, keep_daily_backups, open_safely
from bot.store.database import Database, StoreError, migrations
from bot.store.inspection import Inspection, inspecting
from tests.discord.loopback_player import eventually

FIXTURES = Path(__file__).parents[1] / "fixtures"
START = datetime(2027, 1, 1, 4, tzinfo=UTC)


@pytest.fixture
async def database(tmp_path):
    database = Database(tmp_path / "freemove.db")
    await database.open()
    yield database
    await database.close()


async def days_kept(database, keep, hours):
    for hour in hours:
        await back_up_if_due(database.path, keep, START + timedelta(hours=hour))
    return sorted(int(path.name[21:23]) for path in backup_folder(database.path).glob("freemove-daily-2027*"))


async def test_one_is_made_a_day_and_the_newest_are_kept(database):
    assert await days_kept(database, 3, range(0, 5 * 24, 6)) == [3, 4, 5]


async def test_after_a_long_stop_none_outlives_the_promise(database):
    assert await days_kept(database, 3, [0, 24, 24 * 9]) == [10]


async def test_while_they_fail_the_expired_go_but_for_the_newest(database):
    assert await days_kept(database, 3, [0, 24, 48]) == [1, 2, 3]
    await database.close()
    database.path.write_bytes(b"damaged" * 1000)
    with pytest.raises(StoreError):
        await days_kept(database, 3, [24 * 9])
    assert await days_kept(database, 3, []) == [3]


async def test_a_clock_that_was_put_back_does_not_stop_them(database):
    assert await days_kept(database, 3, [24 * 9, 0]) == [1, 10]


async def test_one_dated_far_ahead_goes_once_the_clock_is_right(database):
    assert await days_kept(database, 3, [24 * 20, 0, 24, 48]) == [1, 2, 3]


async def test_other_files_are_never_deleted(database):
    backup_folder(database.path).mkdir()
    names = ("freemove-20200101-000000.db", "freemove-daily-old.db", "freemove-daily-99999999-999999.db")
    mine = [backup_folder(database.path) / name for name in names]
    for path in mine:
        path.touch()
    assert await days_kept(database, 1, [0, 24]) == [2]
    assert all(path.exists() for path in mine)


async def test_with_none_to_be_kept_none_is_made_or_deleted(database):
    assert await days_kept(database, 0, [0]) == []
    assert await days_kept(database, 3, [0]) == await days_kept(database, 0, [24 * 9]) == [1]


async def test_they_are_made_at_once_when_the_clock_is_put_forward(database, monkeypatch):
    clock = [START]
    monkeypatch.setattr(backups, "datetime", type("Clock", (datetime,), {"now": lambda _: clock[0]}))
    assert backups.CHECK_SECONDS <= 60
    monkeypatch.setattr(backups, "CHECK_SECONDS", 0.01)
    keeping = asyncio.create_task(keep_daily_backups(database.path, 3))
    await eventually(lambda: list(backup_folder(database.path).glob("*-20270101-*")))
    clock[0] += timedelta(days=1)
    await eventually(lambda: list(backup_folder(database.path).glob("*-20270102-*")))
    keeping.cancel()
    await asyncio.wait([keeping])


async def test_the_backups_of_another_database_are_never_pushed_out(database):
    assert await days_kept(database, 3, [0, 24, 48]) == [1, 2, 3]
    await database.close()
    database.path.unlink()
    await database.open()
    assert await days_kept(database, 3, range(49, 9 * 24, 24)) == [1, 2, 3, 7, 8, 9]


@pytest.mark.parametrize("lose", [Path.unlink, lambda file: file.write_bytes(b"")])
async def test_a_database_lost_under_a_running_bot_is_not_backed_up_and_keeps_its_last_good_copy(database, lose):
    assert await days_kept(database, 3, [0, 24, 48]) == [1, 2, 3]
    await database.close()
    lose(database.path)
    [newest] = backup_folder(database.path).glob("*-20270103-*")
    newest.write_bytes(newest.read_bytes()[:9000])
    with pytest.raises(StoreError):
        await days_kept(database, 3, [24 * 9])
    assert await days_kept(database, 3, []) == [2]


async def test_a_lost_database_is_refused_with_its_newest_readable_backup_or_else_the_newest(database):
    await days_kept(database, 3, [0, 24])
    await database.close()
    database.path.unlink()
    older, newer = sorted(backup_folder(database.path).iterdir())
    for harmed, named in ((newer, older), (older, newer)):
        harmed.write_bytes(b"damaged" * 1000)
        with pytest.raises(StoreError, match=named.name):
            await open_safely(database)
    assert not database.path.exists()


async def test_on_a_full_disk_even_the_newest_goes_in_time_since_the_database_is_sound(database, monkeypatch):
    async def fill_the_disk(*_):
        raise StoreError("database or disk is full")

    assert await days_kept(database, 3, [0]) == [1]
    monkeypatch.setattr(Inspection, "copy_to", fill_the_disk)
    for hour, left in ((71, [1]), (72, [])):
        with pytest.raises(StoreError):
            await days_kept(database, 3, [hour])
        assert await days_kept(database, 3, []) == left


async def test_what_a_killed_backup_left_is_removed_but_one_under_way_is_not(database):
    killed, under_way = (backup_folder(database.path) / f".unfinished-{name}" for name in "ab")
    for folder in (killed, under_way):
        folder.mkdir(parents=True)
    os.utime(killed, (0, 0))
    await days_kept(database, 0, [0])
    assert list(backup_folder(database.path).iterdir()) == [under_way]


@pytest.fixture
def released(tmp_path):
    return Database(Path(shutil.copy(FIXTURES / "format-1" / "freemove.sqlite", tmp_path / "freemove.db")))


async def test_a_migration_is_preceded_by_a_backup_and_an_ordinary_start_is_not(released):
    for _ in range(2):
        await open_safely(released)
        await released.close()
    [backup] = backup_folder(released.path).iterdir()
    assert backup.match("freemove-upgrade-*.db")
    async with inspecting(backup) as before, inspecting(released.path) as after:
        assert (await before.version(), await after.version()) == (1, len(migrations()))
        assert await before.read("SELECT * FROM log") == await after.read("SELECT * FROM log") != []


async def test_with_backups_off_the_one_before_a_migration_lasts_a_day(released):
    await open_safely(released)
    await released.close()
    for hours, left in ((23, 1), (24, 0)):
        await back_up_if_due(released.path, 0, datetime.now(UTC) + timedelta(hours=hours))
        assert len(list(backup_folder(released.path).iterdir())) == left


async def test_no_migration_runs_without_its_backup(released):
    backup_folder(released.path).touch()
    before = released.path.read_bytes()
    with pytest.raises(StoreError):
        await open_safely(released)
    assert released.path.read_bytes() == before


async def test_a_migration_that_keeps_failing_leaves_one_backup(released, monkeypatch):
    monkeypatch.setattr("bot.store.database.migrations", lambda: ["", "nonsense"])
    for _ in range(3):
        with pytest.raises(StoreError, match="nonsense"):
            await open_safely(released)
    assert len(list(backup_folder(released.path).iterdir())) == 1


async def test_a_commit_reaches_the_disk_on_macos_too(database):
    assert await database.read("PRAGMA fullfsync") == [(1,)]
