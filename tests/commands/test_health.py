import asyncio
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from bot.cli import main
from bot.client import create_bot
from bot.commands import health
from bot.commands.run import keep_heartbeat
from bot.settings import Settings
from tests.commands.support import freemove
from tests.loopback.runner import ROOT


@pytest.fixture
async def pulse(server, database, monkeypatch):
    """The task that keeps the pulse of a connected bot, beating quickly."""
    monkeypatch.setattr("bot.commands.run.BEAT_SECONDS", 0.02)
    monkeypatch.setattr("bot.store.database.BUSY_SECONDS", 0.05)
    monkeypatch.setattr(health, "STALE_SECONDS", 0.3)
    bot = create_bot(Settings(database=database))
    await bot.store.database.open()
    pulse, serving = asyncio.create_task(keep_heartbeat(bot)), asyncio.create_task(bot.start(server.world.token))
    yield pulse
    pulse.cancel()
    await asyncio.wait([pulse])
    await bot.close()
    serving.cancel()


@pytest.fixture
def comes_to_say(capsys):
    async def comes_to_say(words):
        async with asyncio.timeout(10):
            while words not in "".join((outcome := await freemove(capsys, "health"))[1:]):  # noqa: ASYNC110
                await asyncio.sleep(0.02)
        return outcome.code

    return comes_to_say


async def test_it_follows_the_connection_and_the_end(server, pulse, comes_to_say, monkeypatch):
    assert await comes_to_say("Connected and responding") == 0

    resumes = []
    resume = server.gateway._resume
    monkeypatch.setattr(server.gateway, "_resume", lambda *request: resumes.append(request))
    server.gateway.drop()
    assert await comes_to_say("not connected") == 1

    async with asyncio.timeout(10):
        while not resumes:  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    resume(*resumes[0])
    assert await comes_to_say("Connected and responding") == 0

    pulse.cancel()
    assert await comes_to_say("not running") == 1


async def test_it_fails_while_the_database_takes_no_writes(pulse, database, comes_to_say):
    await comes_to_say("Connected")
    with closing(sqlite3.connect(database)) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        assert await comes_to_say("no sign of life") == 1
    assert await comes_to_say("Connected") == 0


async def test_it_fails_while_the_event_loop_is_blocked(pulse, comes_to_say, capsys):
    await comes_to_say("Connected")

    def check_later():
        time.sleep(0.5)
        return main(["health"])

    with ThreadPoolExecutor() as pool:
        assert pool.submit(check_later).result() == 1
    assert "no sign of life" in capsys.readouterr().err


async def test_it_fails_and_makes_nothing_where_no_bot_has_run(home, capsys):
    assert "no such file" in (await freemove(capsys, "health")).complaint
    assert not list(home.iterdir())


def test_it_does_not_wait_for_the_heavy_libraries():
    script = "import sys, bot.cli, bot.commands.health; print(*{'discord', 'aiohttp', 'PIL'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT).strip() == b""
