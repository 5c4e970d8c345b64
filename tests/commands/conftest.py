import os

import discord
import pytest
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.settings import PREFIX, TOKEN
from tests.loopback.launch import point_at
from tests.loopback.server import Loopback


@pytest.fixture
def home(tmp_path, monkeypatch):
    """An empty working directory, out of reach of a developer's own settings and token."""
    for name in [name for name in os.environ if name == TOKEN or name.startswith(PREFIX)]:
        monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def database(home, monkeypatch):
    """Where both a club and a bot process keep their games."""
    monkeypatch.setenv("FREEMOVE_DATABASE", str(home / "freemove.db"))
    return home / "freemove.db"


@pytest.fixture
async def server(home, monkeypatch):
    """A loopback Discord, which also gets all that discord.py sends from this process."""
    for owner, name in ((Route, "BASE"), (discord.Asset, "BASE"), (DiscordWebSocket, "DEFAULT_GATEWAY")):
        monkeypatch.setattr(owner, name, getattr(owner, name))
    async with Loopback() as server:
        server.limits.lift()
        point_at(server.world.port)
        yield server
