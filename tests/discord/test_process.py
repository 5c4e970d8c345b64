import asyncio
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from bot.runtime.render_pool import HUNG, NO_PROCESS
from bot.show.refusals import NOT_SAVED
from tests.chaos.global_faults import disk_full
from tests.discord.loopback_player import POST, eventually
from tests.loopback.faults import Fault
from tests.loopback.forked import ForkedBot
from tests.loopback.runner import StartFailed

SYNC = "PUT /applications/{application_id}/commands"
needs_signals = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM to catch")


@needs_signals
async def test_sigterm_lets_a_post_under_way_finish(discord, bot, table):
    await table.start_posting()
    discord.faults.retry_after = 0.4
    discord.faults.next(Fault.RATE_LIMIT, channel=table.channel, route=POST)
    await table.play()
    await eventually(discord.counts.faults.total)
    assert await bot.terminate() == 0
    assert len(table.plays) == 8


@needs_signals
async def test_sigterm_does_not_wait_for_a_post_that_cannot_finish(discord, bot, table):
    await table.start_posting()
    discord.faults.retry_after = 600
    discord.faults.next(Fault.RATE_LIMIT, channel=table.channel, route=POST)
    await table.play()
    await eventually(discord.counts.faults.total)
    assert await bot.terminate(seconds=10) == 0
    await bot.start()
    await table.revealed(2)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can limit another process's files")
async def test_a_full_disk_refuses_the_move_clearly_and_loses_nothing(bot, table):
    await table.start()
    await table.pick()
    with disk_full(bot):
        await table.tap(table.dm, "Lock in")
        await table.until(lambda: any(NOT_SAVED in each.text for each in table.person.dm.history(table.person)))
    assert not table.plays
    await table.tap(table.dm, "Lock in")
    await table.revealed(1)
    await bot.restart()
    await table.play()
    await table.revealed(2)


def has_ended(process):
    """An orphan stays a zombie in a container with no init."""
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


async def test_a_game_goes_on_when_the_drawing_process_is_killed(bot, table):
    await table.start()
    bot.drawing_processes()[0].kill()
    await table.play()
    await table.revealed(1)
    assert bot.log.count(NO_PROCESS) == 1


@needs_signals
async def test_a_stopped_drawing_process_costs_only_pictures_until_it_is_replaced(bot, table):
    await table.start()
    [stopped] = bot.drawing_processes()
    stopped.suspend()
    await table.play()
    await table.revealed(1)
    assert not table.board.attachments
    assert bot.log.count(HUNG) == 1
    await eventually(lambda: has_ended(stopped))
    for turn in range(2, 13):
        await asyncio.sleep(turn / 5)
        await table.play()
        await table.revealed(turn)
        if table.board.attachments:
            break
    assert table.board.attachments


@needs_signals
async def test_sigterm_does_not_wait_for_a_stopped_drawing_process(bot, table):
    await table.start()
    [stopped] = bot.drawing_processes()
    stopped.suspend()
    await table.play()
    assert await bot.terminate(seconds=10) == 0
    await eventually(lambda: has_ended(stopped))


async def test_the_drawing_process_does_not_outlive_a_killed_bot(bot, table):
    await table.start()
    [child] = bot.drawing_processes()
    await bot.kill()
    await eventually(lambda: has_ended(child))


async def test_a_second_process_on_the_same_database_is_refused(discord, table, tmp_path):
    with pytest.raises(StartFailed, match=r"(?s)exit 1.*Another Freemove is already using"):
        await ForkedBot(discord, tmp_path).start()
    await table.open()


async def test_a_database_from_a_newer_version_is_refused_untouched(discord, bot):
    with closing(sqlite3.connect(bot.database)) as newer:
        newer.execute("PRAGMA user_version = 999")
    before = bot.database.read_bytes()
    with pytest.raises(StartFailed, match=r"(?s)exit 1.*from a newer Freemove"):
        await bot.start()
    assert bot.database.read_bytes() == before
    assert not discord.counts.by_route


async def test_a_rejected_token_is_explained_and_not_repeated(discord, tmp_path):
    bot = ForkedBot(discord, tmp_path, env={"DISCORD_TOKEN": "stale.token.here"})
    with pytest.raises(StartFailed, match=r"(?s)exit 1.*rejected the token"):
        await bot.start()
    assert "stale.token.here" not in bot.log
    assert "Traceback" not in bot.log


async def test_restarting_with_a_rejected_token_does_not_ask_discord_again_for_a_while(discord, bot, tmp_path):
    wrong = ForkedBot(discord, tmp_path, env={"DISCORD_TOKEN": "stale.token.here"})
    for seconds, asked in ((300, 1), (300, 1), (0, 2)):
        wrong.gateway_constants["REJECTED_SECONDS"] = seconds
        with pytest.raises(StartFailed, match="exit 1"):
            await wrong.start()
        assert discord.counts.by_route.total() == asked
    assert wrong.log.count("rejected the token") == 3
    await bot.start()


@pytest.mark.parametrize("lose", [Path.unlink, lambda file: file.write_bytes(b"")])
async def test_a_lost_database_stops_the_start_until_its_backups_are_moved(discord, bot, tmp_path, lose):
    await bot.start()
    await eventually(lambda: list(tmp_path.glob("backups/*.db")))
    await bot.terminate()
    [backup] = tmp_path.glob("backups/*.db")
    content = backup.read_bytes()
    lose(bot.database)

    for _ in range(2):
        with pytest.raises(StartFailed, match=rf"(?s)exit 1.*freemove restore .*{backup.name}.*begin afresh"):
            await bot.start()
    assert [file.read_bytes() for file in backup.parent.iterdir()] == [content]
    backup.parent.rename(tmp_path / "old backups")
    await bot.start()


async def test_commands_are_synced_only_when_they_differ_and_the_invite_link_is_logged(discord, bot, table):
    await eventually(lambda: f"oauth2/authorize?client_id={discord.world.bot.id}" in bot.log)
    await bot.restart()
    assert discord.counts.by_route[SYNC] == 1
    discord.world.commands.pop()
    await bot.restart()
    assert discord.counts.by_route[SYNC] == 2
    with closing(sqlite3.connect(bot.database)) as older, older:
        older.execute("""UPDATE documents SET body = '"of an older version"' WHERE kind = 'synced_commands'""")
    await bot.restart()
    assert discord.counts.by_route[SYNC] == 3
    discord.world.commands[0]["description"] = "As another program left it"
    await bot.restart()
    assert discord.counts.by_route[SYNC] == 4


async def test_a_failure_to_sync_commands_does_not_stop_games(discord, bot, table):
    await table.start()
    discord.faults.outage(60, route="/commands")
    await bot.restart()
    await table.play()
    await table.revealed(1)
