import pytest

from tests.host.room import Room


@pytest.fixture
async def room(tmp_path, monkeypatch):
    room = Room(tmp_path / "freemove.db", monkeypatch)
    await room.boot()
    yield room
    await room.shut()
