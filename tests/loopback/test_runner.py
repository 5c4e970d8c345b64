"""The process runner, with the baseline bot."""

import signal
import sys

import pytest

from tests.loopback import launch
from tests.loopback.runner import BotProcess, StartFailed
from tests.loopback.support import board


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no signals to tell apart")
async def test_a_bot_is_killed_restarted_and_terminated(server, channel, jo, tmp_path):
    message = server.messages.create(channel, {"flags": 32768, "components": board().to_components()})
    async with BotProcess(server, tmp_path, "baseline") as bot:
        first = bot.process
        assert (await server.people.click(jo, message, "go")).acknowledged
        await bot.restart()
        assert first.returncode == -signal.SIGKILL
        assert (await server.people.click(jo, message, "go")).acknowledged
        assert await bot.terminate() == -signal.SIGTERM
        assert not (await server.people.click(jo, message, "go")).acknowledged
    assert bot.log.count("logging in") == 2
    assert "ERROR" not in bot.log


async def test_a_failed_start_shows_the_log(server, tmp_path):
    with pytest.raises(StartFailed, match="Improper token"):
        await BotProcess(server, tmp_path, "baseline", env={"DISCORD_TOKEN": "wrong"}).start()


@pytest.mark.parametrize("port", ["", "not a port"])
def test_the_launcher_takes_nothing_but_a_port(monkeypatch, port):
    monkeypatch.setenv("LOOPBACK_PORT", port)
    with pytest.raises(SystemExit, match="LOOPBACK_PORT"):
        launch.main()
