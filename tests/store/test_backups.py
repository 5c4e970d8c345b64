from datetime import UTC, datetime, timedelta

import pytest

from bot.store.backups import back_up_if_due, backup_folder, keep_daily_backups
from bot.store.database import Database, StoreError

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
    mine = [backup_folder(database.path) / name for name in ("freemove-20200101-000000.db", "freemove-daily-old.db")]
    for path in mine:
        path.touch()
    assert await days_kept(database, 1, [0, 24]) == [2]
    assert all(path.exists() for path in mine)


async def test_none_is_made_when_none_is_to_be_kept(database):
    await keep_daily_backups(database.path, 0)
    assert not backup_folder(database.path).exists()


async def test_a_commit_reaches_the_disk_on_macos_too(database):
    assert await database.read("PRAGMA fullfsync") == [(1,)]
