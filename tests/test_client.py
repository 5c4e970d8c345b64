"""What other people's programs rely on."""

import threading

import simcord

from bot.client import create_bot
from bot.settings import Settings
from tests.play.club import Club, buttons, text


async def test_an_unstarted_bot_touches_nothing_and_closes(tmp_path):
    bot = create_bot(Settings(database=tmp_path / "data" / "freemove.db", pace=0))
    assert bot.shard_count == 1
    await bot.close()
    await bot.close()
    assert list(tmp_path.iterdir()) == []


async def test_a_bot_can_be_replaced_before_it_is_closed_and_closed_after_the_simulator(tmp_path):
    settings = Settings(database=tmp_path / "freemove.db", pace=0, card_emojis=False)
    threads = set(threading.enumerate())
    old, new = create_bot(settings), create_bot(settings)
    async with simcord.run(old) as env:
        club = Club(env, settings, ["Mika"])
        await club.start("bleeder", people=1)
        await env.restart_bot(new)
        await old.close()
        await club.tap(club.people[0], club.board, "My hand")
        assert "turn 1 of 13" in text(club.private(club.people[0]))
        await club.play_out()
        assert "Rematch" in buttons(club.board)
    await new.close()
    for thread in set(threading.enumerate()) - threads:
        if "connection" in thread.name:
            thread.join(5)
            assert not thread.is_alive()


async def test_help_opens_a_table_in_one_tap(tmp_path):
    settings = Settings(database=tmp_path / "freemove.db", pace=0, card_emojis=False)
    async with simcord.run(create_bot(settings)) as env:
        club = Club(env, settings, ["Mika"])
        [mika] = club.people
        await mika.slash(club.channel, "help")
        mentioned = text(club.private(mika))
        assert all(f"/{command.name}" in mentioned for command in env.bot.tree.get_commands() if command.name != "help")
        await club.tap(mika, club.private(mika), "Play Anomie")
        assert {"Join", "Start"} <= set(buttons(club.board))
        await env.bot.close()
