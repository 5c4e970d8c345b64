"""The real process through Discord's outages."""

import asyncio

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


async def test_a_token_that_is_reset_under_a_running_bot_ends_it(discord, bot, table):
    discord.gateway.token = "another"
    discord.gateway.drop()
    await eventually(lambda: not bot.running)
    assert "rejected the token" in bot.log
