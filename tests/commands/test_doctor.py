import asyncio
import os
import shutil
import sqlite3
import ssl
from contextlib import closing
from pathlib import Path

import pytest
import trustme
from discord.http import Route

from bot.client import create_bot
from bot.discord.access import invite_link
from bot.settings import Settings
from tests.commands.support import TOKEN, freemove
from tests.loopback import payloads
from tests.loopback.faults import Fault
from tests.loopback.routes import Routes
from tests.play.club import open_club


@pytest.fixture(autouse=True)
def portal(monkeypatch):
    """What the developer portal holds. It also teaches the loopback to list the bot's servers."""
    fields = {"privacy_policy_url": "https://example.org/privacy"}
    application, table = payloads.application, Routes.table

    def with_servers(routes):
        def servers(_):
            return [{"id": str(guild.id), "name": guild.name} for guild in routes.world.guilds.values()]

        return table(routes) | {"GET /users/@me/guilds": servers}

    monkeypatch.setattr(payloads, "application", lambda bot: application(bot) | fields)
    monkeypatch.setattr(Routes, "table", with_servers)
    return fields


@pytest.fixture
async def installed(server, database, monkeypatch):
    """A bot that has been invited and has run once."""
    server.world.add_guild()
    monkeypatch.setenv("DISCORD_TOKEN", server.world.token)
    async with create_bot(Settings(database=database)) as bot:
        await bot.login(server.world.token)
    return server


def faults(outcome):
    """Each fault with its fix."""
    lines = outcome.out.splitlines()
    found = [f"{line} {lines[n + 1]}" for n, line in enumerate(lines) if line.startswith("FAULT")]
    assert f"Found {len(found)} fault" in outcome.complaint
    return found


def execute(database, sql):
    with closing(sqlite3.connect(database, isolation_level=None)) as connection:
        connection.executescript(sql)


async def test_a_sound_set_up_passes_and_is_left_as_it_was(installed, home, capsys):
    before = {path: path.read_bytes() for path in home.iterdir()}
    installed.counts.by_route.clear()
    outcome = await freemove(capsys, "doctor")

    assert (outcome.code, outcome.err) == (0, "")
    assert invite_link(installed.world.bot.id) in outcome.out
    assert installed.world.token not in outcome.out
    assert {path: path.read_bytes() for path in home.iterdir()} == before
    assert {route.split()[0] for route in installed.counts.by_route} == {"GET"}
    assert installed.gateway.identifies == 0


async def test_before_any_set_up_only_the_token_is_missing(server, home, capsys):
    [fault] = faults(await freemove(capsys, "doctor"))
    assert "Reset Token" in fault
    assert not list(home.iterdir())
    assert not server.counts.by_route


async def test_a_bad_setting_is_named(server, home, capsys):
    (home / ".env").write_text("FREEMOVE_PASE=2", "utf-8")
    assert "did you mean FREEMOVE_PACE" in (await freemove(capsys, "doctor")).complaint


async def test_a_rejected_token_is_not_repeated(server, capsys, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    outcome = await freemove(capsys, "doctor")
    assert "rejected the token" in faults(outcome)[0]
    assert "s3cr3t" not in outcome.out + outcome.err


async def test_an_outage_is_not_blamed_on_the_token(server, capsys, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", server.world.token)
    server.faults.next(Fault.ERROR_503)
    [fault] = faults(await freemove(capsys, "doctor"))
    assert "cannot be reached (HTTP 503)" in fault


async def test_each_fault_of_the_application_comes_with_its_fix(installed, portal, capsys):
    portal.update(privacy_policy_url=None, interactions_endpoint_url="https://example.org", bot_require_code_grant=True)
    installed.world.guilds.clear()
    commands = {command["name"]: command for command in installed.world.commands}
    commands["bleeder"]["options"].pop()
    commands["hand"]["name"] = "ping"

    stale, endpoint, grant, privacy, servers = faults(await freemove(capsys, "doctor"))
    assert "/bleeder, /hand, /ping." in stale
    assert "Empty Interactions Endpoint URL" in endpoint
    assert "Turn off Requires OAuth2 Code Grant" in grant
    assert "Privacy Policy URL" in privacy
    assert invite_link(installed.world.bot.id) in servers


def garble_an_index(database):
    execute(
        database,
        "CREATE TABLE t (a, b); CREATE INDEX i ON t (a); INSERT INTO t VALUES (1, 2); PRAGMA writable_schema = ON;"
        "UPDATE sqlite_master SET sql = 'CREATE INDEX i ON t (b)' WHERE name = 'i'",
    )


@pytest.mark.parametrize(
    ("harm", "fault"),
    [
        (lambda database: execute(database, "PRAGMA user_version = 999"), "newer Freemove (version 999"),
        (lambda database: database.write_bytes(b"Not a database" * 100), "not a database"),
        (lambda database: database.mkdir(), "is a folder"),
        (garble_an_index, "is damaged"),
    ],
)
async def test_a_bad_database_is_found(server, database, capsys, harm, fault):
    harm(database)
    found, _no_token = faults(await freemove(capsys, "doctor"))
    assert fault in found


async def test_the_root_folder_is_no_database(server, home, capsys, monkeypatch):
    monkeypatch.setenv("FREEMOVE_DATABASE", home.anchor)
    outcome = await freemove(capsys, "doctor")
    assert "is a folder" in faults(outcome)[0]


async def test_a_read_only_database_on_a_full_disk(server, database, capsys, monkeypatch):
    execute(database, "PRAGMA journal_mode = WAL")
    database.chmod(0o400)
    access, usage = os.access, shutil.disk_usage(database.parent)
    # Permissions do not bind root, as which tests often run.
    monkeypatch.setattr(os, "access", lambda path, mode: path != database.resolve() and access(path, mode))
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage._replace(free=3_000_000))
    read_only, full, _no_token = faults(await freemove(capsys, "doctor"))
    assert "freemove.db is not writable" in read_only
    assert "only 3 MB free" in full
    assert list(database.parent.iterdir()) == [database]


async def test_beside_a_running_bot_it_names_an_unreadable_table_but_not_its_cards(database, capsys):
    async with open_club(database.parent) as club:
        await club.start("bleeder", 1)
        assert "Every live table can be read (1 in all)" in (await freemove(capsys, "doctor")).out

        execute(database, f"INSERT INTO log (table_id, line, move) VALUES ({club.table.id}, 999, '9 play QH')")
        outcome = await freemove(capsys, "doctor")
        assert f"cannot be read: {club.table.id}." in faults(outcome)[0]
        assert "QH" not in outcome.out


@pytest.mark.parametrize("command", ["doctor", "run"])
async def test_a_token_in_a_misnamed_file_is_not_used_and_the_right_name_is_given(server, home, capsys, command):
    (home / ".env.txt").write_text(f"DISCORD_TOKEN={server.world.token}", "utf-8")
    complaint = (await freemove(capsys, command)).complaint

    assert f"{home / '.env'}, to which a .env.txt or .env.example must be renamed or copied." in complaint
    assert not server.counts.by_route


@pytest.mark.parametrize(("name", "make"), [("backups", Path.touch), ("freemove.db.lock", Path.mkdir)])
async def test_something_in_the_way_of_the_backups_or_the_lock_is_named(server, database, capsys, name, make):
    make(database.with_name(name))
    assert f"{database.with_name(name)} is " in faults(await freemove(capsys, "doctor"))[0]


async def test_a_lock_left_by_sudo_is_named(server, database, capsys, monkeypatch):
    lock, access, open_file = database.with_name("freemove.db.lock"), os.access, os.open
    lock.touch()

    def refusing(path, *args, **kwargs):
        if str(path) == str(lock):
            raise PermissionError(13, "Permission denied", str(path))
        return open_file(path, *args, **kwargs)

    monkeypatch.setattr(os, "access", lambda path, mode: path != lock and access(path, mode))
    monkeypatch.setattr(os, "open", refusing)
    assert f"{lock} is not writable" in faults(await freemove(capsys, "doctor"))[0]
    monkeypatch.setenv("DISCORD_TOKEN", server.world.token)
    assert f"Permission denied: {str(lock)!r}. Run `freemove doctor`" in (await freemove(capsys, "run")).complaint


async def test_an_untrusted_certificate_is_not_blamed_on_the_connection(server, home, capsys, monkeypatch):
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    trustme.CA().issue_cert("127.0.0.1").configure_cert(context)
    async with await asyncio.start_server(lambda _, writer: writer.close(), "127.0.0.1", 0, ssl=context) as untrusted:
        monkeypatch.setattr(Route, "BASE", f"https://127.0.0.1:{untrusted.sockets[0].getsockname()[1]}/api/v10")
        monkeypatch.setenv("DISCORD_TOKEN", server.world.token)
        [fault] = faults(await freemove(capsys, "doctor"))
    assert "does not trust Discord's certificate" in fault
    assert "Check the connection" not in fault


@pytest.mark.parametrize(
    ("harm", "fault"),
    [
        ("UPDATE documents SET body = substr(body, 1, 9) WHERE kind = 'telling'", "cursor of table {} is damaged"),
        ("INSERT INTO log (table_id, line, move) VALUES ({}, 999, CAST(x'3920706c6179205148ff' AS TEXT))", "read: {}."),
    ],
)
async def test_it_names_the_one_table_whose_data_is_damaged(server, database, capsys, harm, fault):
    async with open_club(database.parent) as club:
        await club.start("bleeder", 1)
        table = club.table.id
    execute(database, harm.format(table))

    outcome = await freemove(capsys, "doctor")
    assert fault.format(table) in faults(outcome)[0]
    assert "QH" not in outcome.out


async def test_it_names_the_server_whose_totals_are_damaged(server, database, capsys):
    async with open_club(database.parent) as club:
        await club.start("bleeder", 1)
        guild = (await club.play_out()).state.guild
    execute(database, "UPDATE tallies SET variant = CAST(x'ff' AS TEXT)")
    assert f"totals of server {guild} are damaged" in faults(await freemove(capsys, "doctor"))[0]


async def test_a_language_model_that_does_not_answer_is_named_without_its_key(server, home, capsys):
    model = f"FREEMOVE_MODEL_URL={server.world.url}/v1\nFREEMOVE_MODEL_NAME=Tiny\nFREEMOVE_MODEL_KEY=s3cr3t"
    (home / ".env").write_text(model, "utf-8")
    outcome = await freemove(capsys, "doctor")
    assert "FREEMOVE_MODEL_" in faults(outcome)[-1]
    assert "s3cr3t" not in outcome.out + outcome.err


async def test_a_lost_database_is_a_fault_when_it_has_backups(installed, database, capsys):
    backup = (await freemove(capsys, "backup")).out.strip()
    database.unlink()
    [fault] = faults(await freemove(capsys, "doctor"))
    assert f'freemove restore "{backup}"' in fault
