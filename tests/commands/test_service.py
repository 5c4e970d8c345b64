import configparser
import plistlib
import shlex
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from tests.commands.support import TOKEN, freemove


@pytest.fixture
def folder(home, monkeypatch):
    folder = home / "Zoë's 100% cards & co"
    folder.mkdir()
    (folder / ".env").write_text(f"DISCORD_TOKEN={TOKEN}", "utf-8")
    monkeypatch.chdir(folder)
    return folder


async def written(capsys, folder, manager):
    outcome = await freemove(capsys, "service", "--manager", manager)
    [file] = folder.glob("freemove*")
    assert TOKEN.encode() not in file.read_bytes()
    [command] = [line.strip() for line in outcome.out.splitlines() if line.startswith("    ")]
    return file, command


async def test_a_systemd_unit(folder, capsys):
    file, command = await written(capsys, folder, "systemd")
    unit = configparser.ConfigParser()
    unit.read(file, "utf-8")
    assert unit["Service"]["WorkingDirectory"] == str(folder)
    assert shlex.split(unit["Service"]["ExecStart"]) == [sys.executable, "-m", "bot", "run"]
    assert shlex.split(command)[-1] == str(file)


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd is not installed")
async def test_systemd_accepts_the_unit(folder, capsys):
    file, _ = await written(capsys, folder, "systemd")
    check = subprocess.run(["systemd-analyze", "verify", file], capture_output=True, text=True)  # noqa: ASYNC221
    assert (check.returncode, "freemove.service" in check.stderr) == (0, False)


async def test_a_launchd_daemon(folder, capsys):
    file, command = await written(capsys, folder, "launchd")
    job = plistlib.loads(file.read_bytes())
    assert (job["WorkingDirectory"], job["ProgramArguments"]) == (str(folder), [sys.executable, "-m", "bot", "run"])
    assert str(file) in shlex.split(command)


async def test_a_windows_task(folder, capsys):
    file, command = await written(capsys, folder, "windows")
    task = ElementTree.parse(file)
    assert task.findtext(".//{*}WorkingDirectory") == str(folder)
    assert f'"{sys.executable}" -m bot run' in task.findtext(".//{*}Arguments")
    assert command.endswith(f'"{file}"')


async def test_a_token_only_in_the_environment_would_not_reach_the_service(home, capsys, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    assert "from .env alone" in (await freemove(capsys, "service")).complaint
    assert not list(home.iterdir())
