from datetime import timedelta

import discord

from bot.domain.limits import DAYS_KEPT_AFTER_REMOVAL
from bot.domain.tempo import DAY
from tests.history.support import begin_daily, play_a_game, settled, stored
from tests.play.club import open_club


async def test_a_servers_data_goes_a_stated_time_after_the_bot_is_removed(tmp_path):
    async with open_club(tmp_path) as club:
        table = await play_a_game(club)
        await club.member("Boss", manage_guild=True).slash(club.channel, "settings", hold_words=True)
        other = club.env.create_guild()
        await club.env.settle()

        club.env.backend.emit("GUILD_DELETE", {"id": str(club.guild.id)})
        await club.env.advance_time(DAYS_KEPT_AFTER_REMOVAL * DAY - 60)
        assert str(table.id) in stored(tmp_path)
        await club.env.advance_time(120)

        assert str(table.id) not in stored(tmp_path)
        assert str(club.guild.id) not in stored(tmp_path)
        assert str(other.id) in stored(tmp_path)


async def test_a_server_that_brings_the_bot_back_in_time_keeps_its_data(tmp_path):
    async with open_club(tmp_path) as club:
        table = await play_a_game(club)
        club.env.backend.emit("GUILD_DELETE", {"id": str(club.guild.id)})
        await club.env.advance_time(DAY)
        assert await club.bot.store.guilds.oldest_removal()

        await club.restart()
        await club.env.advance_time(DAYS_KEPT_AFTER_REMOVAL * DAY)

        assert str(table.id) in stored(tmp_path)


async def test_the_sweep_follows_a_corrected_clock_at_the_next_beat(tmp_path, monkeypatch):
    async with open_club(tmp_path) as club:
        await begin_daily(club, club.people[0])
        stale = discord.utils.utcnow
        monkeypatch.setattr(discord.utils, "utcnow", lambda: stale() + timedelta(days=1))
        assert "daily_deals" in stored(tmp_path)

        async def beat():
            club.bot.dispatch("beat")

        await settled(beat())
        monkeypatch.undo()
        assert "daily_deals" not in stored(tmp_path)
