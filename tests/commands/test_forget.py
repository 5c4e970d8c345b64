import asyncio

from bot import cli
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
