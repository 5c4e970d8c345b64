"""The token prompt and the log, mostly on the real process."""

import asyncio
import logging
import os
import re
import sqlite3
import stat
import sys
from contextlib import asynccontextmanager, closing
from types import SimpleNamespace

import pytest

from bot.runtime.logs import DiscreetFormatter
from bot.store.database import StoreError
from tests.commands.support import TOKEN, freemove, launch_environment, play_bleeder_alone
from tests.loopback.faults import Fault
from tests.loopback.runner import BotProcess

CARD = re.compile(r"[♠♥♦♣]|\b(10|[2-9JQKA])[SHDC]\b|JOKER|Card\(|of (spades|hearts|diamonds|clubs)")


@asynccontextmanager
async def at_a_terminal(server):
    """`freemove run`, with a function that reads its screen up to some words and one that types."""
    pty = pytest.importorskip("pty")
    ours, theirs = pty.openpty()
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "tests.loopback.launch", "run"),
        env=launch_environment(server),
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
        start_new_session=True,
    )
    screen = asyncio.StreamReader()
    with os.fdopen(ours, "rb", buffering=0) as terminal:
        loop = asyncio.get_running_loop()
        transport, _ = await loop.connect_read_pipe(lambda: asyncio.StreamReaderProtocol(screen), terminal)

        async def read_to(words):
            return (await asyncio.wait_for(screen.readuntil(words.encode()), 30)).decode()

        try:
            yield read_to, lambda keys: os.write(ours, keys.encode())
        finally:
            if process.returncode is None:
                process.kill()
            await process.wait()
            transport.close()
            os.close(theirs)


async def test_a_token_pasted_at_the_prompt_is_hidden_saved_and_used_until_it_is_reset(server, home):
    env = home / ".env"
    env.write_text("# Café\nFREEMOVE_DATABASE=mine.db", "utf-8")
    async with at_a_terminal(server) as (read_to, type_in):
        await read_to("press Enter: ")
        type_in(f"Bot {server.world.token} \n")
        shown = await read_to("Invite link")
        server.gateway.token = "reset"
        server.gateway.drop()
        shown += await read_to("freemove: Discord rejected the token.")

    assert server.world.token not in shown
    assert "Traceback" not in shown
    assert env.read_text("utf-8") == f"# Café\nFREEMOVE_DATABASE=mine.db\nDISCORD_TOKEN={server.world.token}\n"
    assert stat.S_IMODE(env.stat().st_mode) == 0o600
    assert stat.S_IMODE((home / "mine.db").stat().st_mode) == 0o600


async def test_a_token_that_discord_rejects_is_asked_for_again(server, home):
    (home / ".env").write_text(f"DISCORD_TOKEN={TOKEN}", "utf-8")
    async with at_a_terminal(server) as (read_to, type_in):
        assert "Discord rejected the token." in await read_to("press Enter: ")
        type_in(f"{server.world.token}\n")
        await read_to("Invite link")
    assert (home / ".env").read_text("utf-8").split() == [f"DISCORD_TOKEN={server.world.token}"]


@pytest.mark.parametrize("like_windows_nul", [False, True])
async def test_with_no_token_and_no_terminal_it_says_what_to_do(server, home, capsys, monkeypatch, like_windows_nul):
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(isatty=lambda: like_windows_nul))
    monkeypatch.setattr("getpass.getpass", pytest.fail)
    assert "Reset Token" in (await freemove(capsys, "run")).complaint
    assert not list(home.iterdir())


async def test_a_folder_given_as_the_database_is_refused_before_anything_is_made(server, database, capsys, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", server.world.token)
    database.mkdir()
    assert "it is a folder. Run `freemove doctor`" in (await freemove(capsys, "run")).complaint
    assert list(database.parent.iterdir()) == [database]
    assert not server.counts.by_route


async def test_a_whole_game_logs_its_course_and_no_secret_even_at_debug_level(server, database, capsys):
    guild = server.world.add_guild()
    channel, person = server.world.add_channel(guild), server.world.add_person("Mikaela", guild)
    tokens, dispatch = [server.world.token], server.gateway.dispatch

    def note_token(event, data, *intent):
        tokens.extend([data["token"]] if "token" in data else [])
        dispatch(event, data, *intent)

    server.gateway.dispatch = note_token
    async with BotProcess(server, database.parent, env={"FREEMOVE_LOG_LEVEL": "debug"}) as bot:
        server.faults.next(Fault.RATE_LIMIT)
        await play_bleeder_alone(server, person, channel)
        assert "Connected and responding" in (await freemove(capsys, "health")).out
        await bot.terminate()

    with closing(sqlite3.connect(database)) as connection:
        [(table, seed)] = connection.execute("SELECT id, seed FROM tables")
    assert re.findall(rf"Table {table} .*: (lobby|playing|over)", bot.log) == ["lobby", "playing", "over"]
    assert "DEBUG" in bot.log
    assert len(tokens) > 13
    assert [secret for secret in (*tokens, seed, person.name) if secret in bot.log] == []
    assert not CARD.search(bot.log)


def test_a_traceback_shows_where_but_not_what():
    hand = "7" + "H"
    try:
        try:
            raise StoreError("database is locked")
        except StoreError as error:
            raise KeyError(hand) from error
    except KeyError:
        record = logging.LogRecord("bot", logging.ERROR, "", 0, "Failed with %s", (TOKEN,), sys.exc_info())
    assert hand in logging.Formatter().format(record)

    logged = DiscreetFormatter().format(record)
    assert logged.startswith("Failed with [token]\n")
    assert "StoreError: database is locked" in logged
    assert logged.endswith("raise KeyError(hand) from error\nKeyError")
    assert hand not in logged
