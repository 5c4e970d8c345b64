import json
import re

import pytest

from bot.domain.refusals import RefusedError, Why
from bot.domain.tempo import DAY
from bot.history.replay import record_of
from bot.show.refusals import REFUSALS
from tests.history.support import begin_daily, exported, forget, play_daily, stored
from tests.play.club import buttons, menus, open_club, said, text


async def test_a_day_of_the_daily_patient(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo = club.people[:2]
        mine, theirs = await begin_daily(club, mika), await begin_daily(club, jo)
        assert mine.id != theirs.id and mine.game.report() == theirs.game.report() and len(mine.seed) == 32
        await play_daily(club, mika, taps=4)
        await club.restart()
        assert (await begin_daily(club, mika)).id == mine.id
        await play_daily(club, mika)
        mine = await begin_daily(club, mika)
        assert mine.game.over and "Next patient" in text(club.private(mika))

        # Until the day is over, nothing of the deal is given out.
        assert club.board is None and club.dm(mika) is None
        assert said(await club.tap(mika, club.private(mika), "Replay")) == REFUSALS[Why.DAY_NOT_OVER]
        await jo.slash(club.channel, "replay")
        assert not menus(club.private(jo)) and await exported(club) == {}
        with pytest.raises(RefusedError, match="DAY_NOT_OVER"):
            record_of(mine)

        await begin_daily(club, mika)
        await club.tap(mika, club.private(mika), "Share my result")
        post = club.board
        assert mika.mention in text(post) and not re.search("[♥♦♣♠]", text(post)) and not post.attachments
        assert str(mine.id) not in json.dumps(buttons(post)) and "Share my result" not in buttons(club.private(mika))
        assert "Daily patient" in said(await club.tap(club.people[2], post, "Play today's patient"))

        await club.env.advance_time(DAY)
        await jo.slash(club.channel, "replay")
        await club.choose(jo, club.private(jo), "Daily patient")
        assert "The deal" in text(club.private(jo))
        assert {row["kind"] for row in (await exported(club))["results"]} == {"daily"}

        assert (await begin_daily(club, mika)).seed != mine.seed
        await play_daily(club, mika)
        assert "2 days in a row" in text(club.private(mika))
        assert "Daily patient" in said(await mika.slash(club.channel, "stats"))


async def test_forget_me_buys_no_second_try_and_its_mark_goes_with_the_day(tmp_path):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        table = await begin_daily(club, mika)
        await forget(club, mika)
        assert "had your try" in said(await mika.slash(club.channel, "daily"))
        assert str(mika.id) not in stored(tmp_path) and "daily_tries" in stored(tmp_path)

        await club.env.advance_time(DAY + 1)
        assert "daily_" not in stored(tmp_path)
        assert (await begin_daily(club, mika)).seed != table.seed


async def test_the_turn_is_shown_once_in_the_picture_or_else_in_words(tmp_path):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await begin_daily(club, mika)
        assert club.private(mika).attachments and "turn 1 of 13" not in text(club.private(mika))
        await club.tap(mika, club.private(mika), "Details")
        assert not club.private(mika).attachments and "turn 1 of 13" in text(club.private(mika))


async def test_each_server_has_its_own_deal(tmp_path):
    async with open_club(tmp_path) as club:
        seeds = [await club.bot.store.dailies.seed(guild, 1) for guild in (1, 2, 1)]
        assert seeds[0] == seeds[2] != seeds[1]


async def test_a_result_is_shared_only_where_games_are_allowed_and_a_missed_day_ends_a_streak(tmp_path):
    async with open_club(tmp_path) as club:
        mika, games = club.people[0], club.guild.create_text_channel("games")
        await club.member("Boss", manage_guild=True).slash(club.channel, "settings", game_channel=games)
        for _ in range(2):
            await club.env.advance_time(2 * DAY)
            await begin_daily(club, mika)
            await play_daily(club, mika)
        assert "in a row" not in text(club.private(mika))
        assert games.mention in said(await club.tap(mika, club.private(mika), "Share my result"))
        assert club.board is None


async def test_it_shows_no_clock_and_cannot_be_picked_up_once_its_deal_is_public(tmp_path):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        old = await begin_daily(club, mika)
        assert "⏳" not in text(club.private(mika))

        await club.env.advance_time(DAY)
        await play_daily(club, mika, taps=2)

        assert (await club.bot.host.table(old.id)).lines == old.lines
