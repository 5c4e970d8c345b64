"""The bot in this process, logged in to the loopback server."""

import discord as library
import pytest

from bot.client import create_bot
from bot.settings import Settings
from tests.loopback.launch import point_this_process_at


@pytest.fixture
def channel(discord):
    return discord.world.add_channel(discord.world.add_guild())


@pytest.fixture
async def client(discord, channel, tmp_path, monkeypatch):
    """It has no cogs and no database, and has not joined the gateway."""
    point_this_process_at(discord.world.port, monkeypatch)
    async with create_bot(Settings(database=tmp_path / "unused.db", pace=0)) as client:
        monkeypatch.setattr(client, "setup_hook", lambda: library.Client.setup_hook(client))
        await client.login(discord.world.token)
        yield client
