"""The real process through Discord's outages."""

import asyncio

import pytest

from bot.discord.transport import gateway
from bot.domain.tempo import DAY
from bot.store.inspection import inspecting
from bot.store.tables import Tables
from tests.discord.loopback_player import LoopbackPlayer, eventually
from tests.loopback.faults import Fault
from tests.loopback.gateway import DAILY_IDENTIFIES, Failure


async def started(discord, bot, **constants):
    table = LoopbackPlayer(discord)
    bot.gateway_constants |= constants
    await bot.start()
    return table


@pytest.mark.parametrize("resumable", [True, False])
async def test_a_game_carries_on_after_the_gateway_has_turned_many_connections_away(discord, bot, resumable):
    table = await started(discord, bot, CONNECT_SECONDS=0.5, LONGEST_WAIT=0.1)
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
    for fault in (Fault.ERROR_503, Fault.RESET, Fault.RESET):
        discord.faults.next(fault, route="/users/@me")
    discord.faults.next(Fault.ERROR_503, route="/oauth2")
    discord.gateway.go_down()
    starting = asyncio.create_task(started(discord, bot, CONNECT_SECONDS=0.5))
    await eventually(lambda: discord.gateway.turned_away >= 2)
    discord.gateway.come_back()
    await (await starting).open()


def test_no_wait_between_attempts_is_long_enough_to_miss_thirty_seconds():
    identifying = 5
    assert gateway.CONNECT_SECONDS + max(map(gateway.back_off, (*range(40), 100_000))) + identifying < 30


async def test_a_connection_that_never_says_hello_is_given_up(discord, bot):
    discord.gateway.go_down(Failure.SILENCE)
    starting = asyncio.create_task(started(discord, bot, CONNECT_SECONDS=0.5))
    await eventually(lambda: discord.gateway.turned_away)
    discord.gateway.come_back()
    await (await starting).open()


async def test_connections_that_are_closed_at_once_are_not_tried_in_a_tight_loop(discord, bot):
    await started(discord, bot, CONNECT_SECONDS=60)
    discord.gateway.go_down(Failure.CLOSED_BEFORE_HELLO)
    await eventually(lambda: "Discord cannot be reached" in bot.log)
    # How many more are tried while the bot closes depends on the machine's speed.
    assert "the gateway takes no connection" in bot.log


async def deadline(bot):
    async with inspecting(bot.database) as database:
        tables = Tables(database)
        [table] = await tables.active()
        return min(clock.due for clock in (await tables.load(table)).state.clocks.values())


async def test_a_silent_gateway_is_left_and_the_game_carries_on_with_that_time_given_back(discord, bot):
    table = await started(discord, bot, PROBE_SECONDS=0.3)
    await table.start()
    await eventually(lambda: discord.gateway.member_requests >= 2)
    due = await deadline(bot)
    discord.gateway.go_silent()
    await eventually(lambda: discord.gateway.identifies == 2)
    assert "went silent" in bot.log
    assert await deadline(bot) >= due + 3 * 0.3
    await table.play()
    await table.revealed(1)


async def test_a_gateway_that_never_answers_for_members_is_not_taken_for_silent(discord, bot):
    discord.gateway.answers_member_requests = False
    await started(discord, bot, PROBE_SECONDS=0.05)
    await eventually(lambda: discord.gateway.member_requests >= 5)
    assert discord.gateway.identifies == 1


async def test_the_last_identifies_of_the_day_are_not_spent(discord, bot):
    discord.gateway.identifies_left, discord.gateway.reset_after = 1, 7200
    starting = asyncio.create_task(bot.start())
    await eventually(lambda: bot.running and "waiting 7200 seconds" in bot.log)
    starting.cancel()
    await asyncio.wait([starting])
    assert discord.gateway.identifies_left == 1


@pytest.mark.parametrize("restart", [True, False])
async def test_identifies_are_counted_and_slowed_even_when_discord_gives_no_count(discord, bot, restart):
    discord.faults.outage(60, route="/gateway/bot")
    await started(discord, bot, QUICK_IDENTIFIES=2)
    await bot.restart()
    again = asyncio.create_task(bot.restart() if restart else bot.process.wait())
    discord.gateway.drop(resumable=False)
    await eventually(lambda: "2 sessions in a day: waiting 1" in bot.log)
    again.cancel()
    await asyncio.wait([again])
    assert discord.gateway.identifies == 2


def test_the_slow_pace_keeps_a_day_under_discord_s_limit():
    assert gateway.QUICK_IDENTIFIES + DAY / gateway.SLOW_SECONDS < DAILY_IDENTIFIES - gateway.SPARE_IDENTIFIES


async def test_a_token_that_is_reset_under_a_running_bot_ends_it(discord, bot, table):
    discord.gateway.token = "another"
    discord.gateway.drop()
    await eventually(lambda: not bot.running)
    assert "rejected the token" in bot.log
