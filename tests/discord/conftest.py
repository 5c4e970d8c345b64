import asyncio

import pytest

from bot.client import create_bot
from bot.discord.transport import errors
from bot.settings import Settings
from tests.discord.loopback_player import LoopbackPlayer
from tests.loopback.forked import ForkedBot
from tests.loopback.launch import point_this_process_at
from tests.loopback.schema import SCHEMA_PATH
from tests.loopback.server import Loopback


@pytest.fixture(autouse=True)
def slow_retries(monkeypatch):
    """simcord really waits for a short timer, and skips to a long one."""
    monkeypatch.setattr(errors, "SHORTEST_WAIT", errors.LONGEST_WAIT)


@pytest.fixture
async def discord():
    async with Loopback(validate=bool(SCHEMA_PATH)) as discord:
        discord.limits.lift()
        yield discord
    assert not discord.violations


@pytest.fixture
async def bot(discord, tmp_path):
    """The real process. A test starts it."""
    bot = ForkedBot(discord, tmp_path, deal="loopback")
    yield bot
    await bot.kill()
    assert " ERROR " not in bot.log


@pytest.fixture
async def table(discord, bot):
    """Someone who is about to play, with the bot running."""
    table = LoopbackPlayer(discord)
    await bot.start()
    return table


@pytest.fixture
async def local_bot(discord, tmp_path, monkeypatch):
    """The whole bot in this process, for a test that has to rig a deal or a catalogue."""
    point_this_process_at(discord.world.port, monkeypatch)
    async with create_bot(Settings(database=tmp_path / "freemove.db", pace=0, card_emojis=False)) as bot:
        running = asyncio.create_task(bot.start(discord.world.token))
        await asyncio.wait_for(discord.gateway.connected.wait(), 30)
        yield bot
    await running
