"""A server with one guild, and a bare discord.py bot connected to it in this process."""

import asyncio

import discord
import pytest
from discord.ext import commands

from tests.loopback.launch import point_this_process_at
from tests.loopback.schema import SCHEMA_PATH
from tests.loopback.server import Loopback


@pytest.fixture
async def server():
    async with Loopback(validate=bool(SCHEMA_PATH)) as server:
        server.limits.lift()
        yield server


@pytest.fixture
def guild(server):
    return server.world.add_guild()


@pytest.fixture
def channel(server, guild):
    return server.world.add_channel(guild)


@pytest.fixture
def jo(server, guild):
    return server.world.add_person("Jo", guild)


@pytest.fixture
async def bot(server, channel, monkeypatch):
    point_this_process_at(server.world.port, monkeypatch)
    intents = discord.Intents(guilds=True, guild_messages=True)
    bot = commands.AutoShardedBot(commands.when_mentioned, intents=intents, shard_count=1, guild_ready_timeout=0.01)
    async with bot:
        await bot.login(server.world.token)
        connection = asyncio.create_task(bot.connect())
        await asyncio.wait_for(bot.wait_until_ready(), 5)
        yield bot
    await connection


@pytest.fixture
def bot_channel(bot, channel):
    """The channel, as the bot sees it."""
    return bot.get_partial_messageable(channel.id)
