"""The real process through Discord's outages."""

import asyncio

import aiohttp
import discord as library
import pytest

from bot.discord.transport import gateway
from tests.discord.loopback_player import LoopbackPlayer, eventually
from tests.loopback.faults import Fault
from tests.loopback.gateway import Failure


@pytest.mark.parametrize("resumable", [True, False])
async def test_a_game_carries_on_after_the_gateway_has_turned_many_connections_away(discord, bot, table, resumable):
    await table.start()
    discord.gateway.go_down(resumable=resumable)
    await eventually(lambda: discord.gateway.turned_away >= 6)
    discord.gateway.come_back()
    await eventually(discord.gateway.connected.is_set)
    await table.play()
    await table.revealed(1)
    assert "Discord cannot be reached" in bot.log


async def test_a_dropped_connection_is_resumed(discord, table):
    await table.open()
    discord.gateway.drop()
    await eventually(discord.gateway.connected.is_set)
    assert (discord.gateway.identifies, discord.gateway.resumes) == (1, 1)


async def test_a_bot_started_during_an_outage_waits_for_it_to_end(discord, bot):
    table = LoopbackPlayer(discord)
    for fault in (Fault.ERROR_503, Fault.RESET, Fault.RESET):
        discord.faults.next(fault, route="/users/@me")
    discord.faults.next(Fault.ERROR_503, route="/oauth2")
    discord.gateway.go_down()
    starting = asyncio.create_task(bot.start())
    await eventually(lambda: discord.gateway.turned_away >= 2)
    discord.gateway.come_back()
    await starting
    await table.open()


async def test_no_wait_between_attempts_is_long_enough_to_miss_thirty_seconds(monkeypatch):
    waits = []

    async def sleep(seconds):
        waits.append(seconds)

    with monkeypatch.context() as patch:
        patch.setattr(asyncio, "sleep", sleep)
        for failures in (*range(1, 40), 100_000):
            await gateway._back_off(failures, OSError())
    identifying = 5
    assert gateway.CONNECT_SECONDS + max(waits) + identifying < 30


async def test_a_connection_that_never_says_hello_is_given_up(discord, client, monkeypatch):
    monkeypatch.setattr(gateway, "CONNECT_SECONDS", 0.2)
    discord.gateway.go_down(Failure.SILENCE)
    connection = asyncio.create_task(client.connect())
    await eventually(lambda: discord.gateway.turned_away)
    discord.gateway.come_back()
    await eventually(discord.gateway.connected.is_set)
    await client.close()
    await connection


async def test_the_library_s_own_view_of_the_shards_works_through_a_reconnection(discord, client):
    connection = asyncio.create_task(client.connect())
    await eventually(discord.gateway.connected.is_set)
    discord.gateway.drop()
    await eventually(lambda: discord.gateway.resumes)
    assert [shard for shard, _latency in client.latencies] == list(client.shards) == [0]
    assert not (client.is_ws_ratelimited() or client.get_shard(0).is_closed())

    await client.change_presence(activity=library.Game("Anomie"))
    await eventually(lambda: discord.gateway.presence)
    assert discord.gateway.presence["activities"][0]["name"] == "Anomie"

    await client.get_shard(0).disconnect()
    await eventually(lambda: not discord.gateway.connected.is_set())
    await client.get_shard(0).connect()
    await eventually(lambda: discord.gateway.identifies == 2)
    await client.close()
    await connection


async def test_every_shard_connects_and_all_but_the_first_wait_to_identify(discord, client):
    first = {}

    async def before_identify(shard, *, initial=False):
        first.setdefault(shard, initial)

    client.shard_count, client.before_identify_hook = 3, before_identify
    connection = asyncio.create_task(client.connect())
    await eventually(lambda: len(client.shards) == 3)
    assert first == {0: True, 1: False, 2: False}
    await client.close()
    await connection


async def test_a_caller_who_asks_for_no_reconnection_gets_the_error(discord, client):
    discord.gateway.go_down(Failure.ERROR_503)
    with pytest.raises(aiohttp.WSServerHandshakeError):
        await client.connect(reconnect=False)
    assert discord.gateway.turned_away == 1


async def test_a_token_that_is_reset_under_a_running_bot_ends_it(discord, bot, table):
    discord.gateway.token = "another"
    discord.gateway.drop()
    await eventually(lambda: not bot.running)
    assert "rejected the token" in bot.log
