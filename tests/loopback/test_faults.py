"""Rate limits, injected faults and a dropped gateway."""

import asyncio
import sys

import aiohttp
import discord
import pytest

from tests.loopback.faults import Fault, Faults
from tests.loopback.limits import Rate
from tests.loopback.server import Loopback
from tests.loopback.support import board, refused


@pytest.fixture
async def http(server):
    """A client that neither waits nor retries."""
    headers = {"Authorization": f"Bot {server.world.token}"}
    async with aiohttp.ClientSession(f"{server.world.url}/api/v10/", headers=headers) as session:
        yield session


async def post(http, channel):
    async with http.post(f"channels/{channel.id}/messages", json={"content": "a"}) as response:
        await response.read()
        return response


async def test_a_wrong_token_cannot_log_in(bot):
    async with discord.Client(intents=discord.Intents.none()) as stranger:
        with pytest.raises(discord.LoginFailure):
            await stranger.login("wrong")


async def test_each_channel_has_a_bucket_under_one_global_limit(server, http, guild, channel):
    server.limits.channel, server.limits.overall = Rate(2, 60), Rate(4, 60)
    other = server.world.add_channel(guild)
    answers = [await post(http, where) for where in (channel, channel, channel, other, other)]
    assert [each.status for each in answers] == [200, 200, 429, 200, 429]
    assert [each.headers.get("X-RateLimit-Remaining") for each in answers] == ["1", "0", "0", "1", None]
    assert (await answers[-1].json())["global"]
    assert server.counts.throttled == {"user": 1, "global": 1}
    assert server.counts.against_global == server.counts.by_route["POST /channels/{channel_id}/messages"] == 5


async def test_discord_py_paces_itself_by_the_headers(server, channel, bot_channel):
    server.limits.channel = Rate(2, 0.1)
    for _ in range(5):
        await bot_channel.send("a")
    assert len(channel.history()) == 5
    assert not server.counts.throttled


async def test_discord_py_waits_out_a_429(server, channel, bot_channel):
    server.faults.next(Fault.RATE_LIMIT, times=2)
    await bot_channel.send("a")
    assert len(channel.history()) == 1
    assert server.counts.throttled == {"shared": 2}


@pytest.mark.parametrize(
    ("fault", "status", "posted"),
    [
        (Fault.ERROR_500, 500, 0),
        (Fault.ERROR_500_AFTER, 500, 1),
        (Fault.ERROR_503, 503, 0),
        (Fault.ERROR_503_AFTER, 503, 1),
    ],
)
async def test_a_server_error_comes_before_or_after_the_effect(server, http, channel, fault, status, posted):
    server.faults.next(fault)
    assert (await post(http, channel)).status == status
    assert len(channel.history()) == posted


@pytest.mark.parametrize(("fault", "posted"), [(Fault.RESET, 0), (Fault.RESET_AFTER, 1)])
async def test_a_reset_comes_before_or_after_the_effect(server, http, channel, fault, posted):
    server.faults.next(fault)
    # On Windows, asyncio shuts a socket down before it closes it, so the client may see an ordinary close.
    with pytest.raises(aiohttp.ClientConnectionError if sys.platform == "win32" else aiohttp.ClientOSError):
        await post(http, channel)
    assert len(channel.history()) == posted


async def test_an_outage_keeps_to_its_channel_route_and_time(server, bot, guild, channel, bot_channel):
    other = bot.get_partial_messageable(server.world.add_channel(guild).id)
    server.faults.outage(60, channel=channel, route="^POST")
    with refused(503):
        await bot_channel.send("a")
    await other.send("a")
    await bot.fetch_channel(channel.id)
    server.faults.clear()
    server.faults.outage(0.01)
    await asyncio.sleep(0.03)
    assert (await bot_channel.send("a")).content == "a"


def test_a_seed_fixes_the_faults():
    def draws(seed):
        faults = Faults(seed)
        faults.sprinkle(0.5)
        return [faults.draw("GET /users/@me", None) for _ in range(200)]

    assert draws(1) == draws(1) != draws(2)
    assert set(draws(1)) == {None, *Fault}


async def test_a_resume_replays_events_but_not_clicks(server, bot, channel, bot_channel, jo):
    await bot_channel.send(view=board())
    server.gateway.drop()
    lost = await server.people.click(jo, channel.history()[0], "go")
    said = server.messages.say(jo, channel, "hello")
    await bot.wait_for("message", check=lambda message: message.id == said.id, timeout=5)
    assert not lost.delivered
    assert (server.gateway.identifies, server.gateway.resumes) == (1, 1)


async def test_a_lost_session_must_identify_again(server, bot):
    bot.before_identify_hook = lambda *_, **__: asyncio.sleep(0)
    server.gateway.drop(resumable=False)
    await bot.wait_for("ready", timeout=5)
    assert (server.gateway.identifies, server.gateway.resumes) == (2, 0)


async def test_an_upload_cut_short_posts_nothing(server, channel):
    reader, writer = await asyncio.open_connection("127.0.0.1", server.world.port)
    start = (
        f"POST /api/v10/channels/{channel.id}/messages HTTP/1.1\r\nHost: 127.0.0.1\r\n"
        f"Authorization: Bot {server.world.token}\r\nContent-Length: 9999\r\nExpect: 100-continue\r\n"
        "Content-Type: multipart/form-data; boundary=x\r\n\r\n"
        '--x\r\nContent-Disposition: form-data; name="payload_json"\r\n\r\n{"content": "a"}\r\n--x\r\n'
    )
    writer.write(start.encode())
    assert b"100 Continue" in await reader.readline()
    writer.write_eof()
    await reader.read()
    writer.close()
    assert not channel.history()


@pytest.mark.logs_errors
async def test_an_observers_failure_ends_the_run():
    def observer(change):
        raise LookupError("A card leaked")

    with pytest.raises(LookupError, match="leaked"):
        async with Loopback() as server:
            server.messages.observers.append(observer)
            channel = server.world.add_channel(server.world.add_guild())
            headers = {"Authorization": f"Bot {server.world.token}"}
            async with aiohttp.ClientSession(f"{server.world.url}/api/v10/", headers=headers) as http:
                await post(http, channel)


async def test_each_token_has_a_bucket_outside_the_global_limit(server, bot, http, channel, bot_channel, jo):
    await bot_channel.send(view=board())
    bot.add_listener(acknowledge, "on_interaction")
    first, second = [await server.people.click(jo, channel.history()[0], "go") for _ in range(2)]
    server.limits.token, server.limits.overall = Rate(2, 60), Rate(0, 60)
    statuses = []
    for click in (first, first, first, second):
        async with http.patch(f"webhooks/1/{click.token}/messages/@original", json={}) as response:
            statuses.append(response.status)
    assert statuses == [200, 200, 429, 200]


async def acknowledge(interaction):
    await interaction.response.defer()
