import asyncio
import os
import shutil
from datetime import UTC, datetime, timedelta

from bot import cli
from bot.settings import Settings
from bot.store.backups import back_up_if_due
from tests.commands.support import freemove
from tests.history.support import stored
from tests.play.club import open_club


async def test_an_operator_can_forget_someone_while_the_bot_is_stopped(tmp_path, monkeypatch, capsys):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await club.start("bleeder", people=1)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FREEMOVE_DATABASE", str(tmp_path / "freemove.db"))

    assert await asyncio.to_thread(cli.main, ["forget", str(mika.id)]) == 0

    assert "Tables changed: 1." in capsys.readouterr().out
    assert "Mika" not in stored(tmp_path)
    assert str(mika.id) not in stored(tmp_path)


async def test_an_erased_name_leaves_every_copy_that_the_bot_made_within_the_days_promised(database, home, capsys):
    def holders():
        return {file for file in home.rglob("*") if file.is_file() and b"Mika" in file.read_bytes()}

    async with open_club(home) as club:
        mika = club.people[0]
        await club.start("bleeder", people=1)
    now, days = datetime.now(UTC), Settings().backups
    await back_up_if_due(database, days, now)
    [daily] = home.glob("backups/*")
    assert (await freemove(capsys, "restore", daily)).code == 0
    shutil.copy(daily, str(daily).replace("-daily-", "-upgrade-"))
    for killed in (home / ".unfinished-restore", home / "backups" / ".unfinished-backup"):
        killed.mkdir()
        shutil.copy(daily, killed / "copy.db")
        os.utime(killed, (0, 0))
    assert (await freemove(capsys, "forget", mika.id)).code == 0
    assert len(holders()) == 5

    for day in range(1, days):
        await back_up_if_due(database, days, now + timedelta(days=day))
    assert len(holders()) == 3
    await back_up_if_due(database, days, now + timedelta(days=days))
    assert holders() == set()
    assert len(list(home.glob("backups/*"))) == days


async def test_a_database_that_is_missing_or_out_of_reach_gets_one_line(home, monkeypatch, capsys):
    assert "There is no database" in (await freemove(capsys, "forget", 5)).complaint
    monkeypatch.setenv("FREEMOVE_DATABASE", f"{'a' * 300}/freemove.db")
    assert "freemove.db" in (await freemove(capsys, "forget", 5)).complaint
