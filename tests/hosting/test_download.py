"""Hosting from the ZIP of the last commit, with no git, no install and only the libraries in requirements.txt."""

import io
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from importlib.metadata import distribution
from pathlib import Path

import PIL
import pytest
from packaging.requirements import Requirement

from bot import __version__
from bot.show.language import LANGUAGES
from tests.commands.support import play_bleeder_alone
from tests.discord.loopback_player import LoopbackPlayer
from tests.loopback.runner import ROOT, BotProcess
from tests.loopback.server import Loopback

RELEASED = "d976ce2"
# The token is set last, so that a bot which this failed to redirect has none to take to the real Discord.
REDIRECT = """
import os, runpy, sys
if "LOOPBACK_PORT" in os.environ and "-c" not in sys.orig_argv:
    runpy.run_path({launch!r})["point_at"](int(os.environ["LOOPBACK_PORT"]))
    os.environ["DISCORD_TOKEN"] = os.environ["LOOPBACK_TOKEN"]
"""
ENVIRONMENT = {
    name: value for name, value in os.environ.items() if not name.startswith(("FREEMOVE_", "DISCORD_", "PYTHON"))
}
needs_sh = pytest.mark.skipif(sys.platform == "win32", reason="Windows has the other launcher")


def download(commit):
    try:
        archive = subprocess.run(
            ["git", "archive", "--format=zip", "-0", commit], cwd=ROOT, capture_output=True, check=True
        )
    except (OSError, subprocess.CalledProcessError):
        pytest.skip(f"This is not a clone that has {commit}")
    return zipfile.ZipFile(io.BytesIO(archive.stdout))


def pins(file):
    return list(map(Requirement, (ROOT / file).read_text("utf-8").splitlines()))


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "Zoë's bot"
    download("HEAD").extractall(folder)
    return folder


@pytest.fixture
def python(folder):
    """What installing requirements.txt would give, made of links to the libraries that the tests have."""
    venv.create(home := folder / ".venv", symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", {"base": home, "platbase": home})
    libraries = Path(paths["purelib"])
    for pin in pins("requirements.txt"):
        if not pin.marker or pin.marker.evaluate():
            library = distribution(pin.name)
            for name in {file.parts[0] for file in library.files} - {"..", "__pycache__"}:
                (libraries / name).symlink_to(library.locate_file(name))
    (libraries / "redirect.py").write_text(REDIRECT.format(launch=str(ROOT / "tests/loopback/launch.py")), "utf-8")
    (libraries / "redirect.pth").write_text("import redirect", "utf-8")
    return shutil.which("python", path=paths["scripts"])


@pytest.fixture
async def discord():
    async with Loopback() as discord:
        discord.limits.lift()
        yield discord


@pytest.fixture
async def panel(discord, folder, python, tmp_path):
    """It runs main.py from another folder."""
    bot = BotProcess(discord, tmp_path)
    bot.command = (python, folder / "main.py")
    bot.environment = ENVIRONMENT | {
        "LOOPBACK_PORT": str(discord.world.port),
        "LOOPBACK_TOKEN": discord.world.token,
        "FREEMOVE_PACE": "0",
        "FREEMOVE_CARD_EMOJIS": "false",
    }
    yield bot
    await bot.kill()
    assert " ERROR " not in bot.log
    assert " WARNING " not in bot.log


def complaint(*command):
    ended = subprocess.run(command, env=ENVIRONMENT, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8")
    assert ended.returncode == 1
    [line] = ended.stderr.splitlines()
    return line


async def test_a_panel_hosts_a_whole_game(discord, panel, folder):
    table = LoopbackPlayer(discord)
    await panel.start()
    await play_bleeder_alone(discord, table.person, table.channel)

    assert table.board.attachments
    assert panel.drawing_processes()
    assert f"Freemove {__version__}, with its games in {folder.resolve() / 'data'}" in panel.log
    [command] = [command for command in discord.world.commands if command["name"] == "bleeder"]
    assert "de" in command["description_localizations"]


async def test_an_upgrade_unzipped_over_the_release_keeps_its_data_and_ignores_what_was_dropped(discord, panel, folder):
    for commit in (RELEASED, "HEAD"):
        download(commit).extractall(folder)
    assert (folder / "bot/compat.py").exists()
    for stale in ("bot/store/migrations/002_renamed.sql", "bot/store/migrations/.DS_Store", "bot/store.py"):
        (folder / stale).write_text("not to be run", "utf-8")
    assert "it" not in LANGUAGES
    shutil.copy(folder / "bot/show/locales/es.po", folder / "bot/show/locales/it.po")
    (folder / "data").mkdir()
    shutil.copy(ROOT / "tests/fixtures/format-1/freemove.sqlite", folder / "data/mine.db")
    (folder / ".env").write_text("FREEMOVE_DATABASE=data/mine.db", "utf-8")

    table = LoopbackPlayer(discord)
    await panel.start()
    await table.open("anomie")
    assert list(folder.glob("data/backups/mine-upgrade-*.db"))


def test_no_module_has_the_name_of_a_released_package():
    """After an unzipped upgrade the old folder would still be there, and Python would import that."""
    packages = [Path(name).parent for name in download(RELEASED).namelist() if name.endswith("/__init__.py")]
    assert [package for package in packages if (ROOT / f"{package}.py").exists()] == []


def test_there_is_one_list_of_pins():
    files = ("requirements.txt", "requirements/demo.txt", "requirements/dev.txt")
    run, demo, dev = ({(pin.name, pin.specifier) for pin in pins(file)} for file in files)
    assert run < demo < dev


@pytest.mark.parametrize("command", ["run", "doctor"])
def test_a_library_that_will_not_load_or_is_missing_gets_one_line(folder, command):
    main = (sys.executable, folder / "main.py", command)
    assert "pip install -r requirements.txt" in complaint(main[0], "-S", *main[1:])
    (folder / "PIL.py").write_text("raise ImportError('libopenjp2.so.7: cannot open shared object file')", "utf-8")
    assert "PIL cannot be loaded: libopenjp2.so.7" in complaint(*main)


@pytest.mark.parametrize("command", ["run", "doctor"])
def test_so_does_the_font_library_that_pillow_would_start_without(folder, command):
    shutil.copytree(Path(PIL.__file__).parent, folder / "PIL", ignore=shutil.ignore_patterns("_imagingft.*"))
    for libraries in Path(PIL.__file__).parents[1].glob("pillow.libs"):
        (folder / libraries.name).symlink_to(libraries)
    (folder / "PIL/_imagingft.py").write_text("raise ImportError('libfreetype.so.6: cannot open')", "utf-8")
    assert "cannot be loaded: libfreetype.so.6" in complaint(sys.executable, folder / "main.py", command)


def test_an_old_python_gets_one_line():
    pretend = f"import runpy, sys; sys.version_info = (3, 9); runpy.run_path({str(ROOT / 'bot/__init__.py')!r})"
    assert "needs 3.11 or later" in complaint(sys.executable, "-c", pretend)


def test_advice_names_a_command_that_the_host_has(folder):
    (folder / ".env").write_text("FREEMOVE_DATABASE=bot", "utf-8")
    assert "Run `python main.py doctor`" in complaint(sys.executable, folder / "main.py", "restore", "any.db")


@needs_sh
def test_the_launcher_installs_nothing_twice_and_passes_on_its_words(folder, python):
    shutil.copy(folder / "requirements.txt", folder / ".venv")
    ended = subprocess.run(["sh", folder / "freemove.command", "--version"], env=ENVIRONMENT, capture_output=True)
    assert (ended.returncode, ended.stdout.decode()) == (0, f"freemove {__version__}\n")


@needs_sh
def test_the_launcher_replaces_an_environment_whose_python_has_gone(folder, python, tmp_path):
    shutil.copy(folder / "requirements.txt", folder / ".venv")
    Path(python).unlink()
    (system := tmp_path / "python3").write_text('#!/bin/sh\necho "$@"\n[ "$1" = -c ]', "utf-8")
    system.chmod(0o700)
    environment = ENVIRONMENT | {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
    ended = subprocess.run(["sh", folder / "freemove.command", "doctor"], env=environment, capture_output=True)
    assert ended.stdout.decode().splitlines()[-1] == "-m venv .venv"
    assert not (folder / ".venv").exists()
