import json
import re
from datetime import datetime
from types import SimpleNamespace
from zoneinfo import ZoneInfo

import discord
import pytest

from bot import review
from bot.domain.refusals import Why
from bot.domain.settings import Preferences
from bot.domain.tempo import DAY, HOUR, MINUTE
from bot.history.daily import Daily
from bot.show.refusals import REFUSALS
from tests.history.support import begin_daily, exported, forget, play_daily, rush_daily, stored
from tests.play.club import buttons, menus, open_club, said, taps_in, text

LOS_ANGELES, KIRITIMATI = "America/Los_Angeles", "Pacific/Kiritimati"


def seconds_until(when, zone="UTC"):
    moment = datetime.fromisoformat(f"2026-{when}").replace(tzinfo=ZoneInfo(zone))
    return (moment - discord.utils.utcnow()).total_seconds()


async def until(club, when, zone="UTC"):
    await club.env.advance_time(seconds_until(when, zone))


async def move_to(club, zone):
    await club.member("Boss", manage_guild=True).slash(club.channel, "settings", time_zone=zone)


async def replays(club, person):
    await person.slash(club.channel, "replay")
    return sum(len(menu.options) for menu in menus(club.private(person)))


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
        assert "2 days in a row" in await rush_daily(club, mika)
        await mika.slash(club.channel, "stats")
        assert "Daily patient" in said(await club.press(mika, club.private(mika), "stats"))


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


async def test_the_hand_shows_the_picture_and_the_rest_is_behind_details(tmp_path):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await begin_daily(club, mika)
        hand = text(club.private(mika))
        assert len(club.private(mika).attachments) == hand.count("turn 1 of 13") == 1
        await club.tap(mika, club.private(mika), "Details")
        assert len(text(club.private(mika))) > len(hand) and {"Hide details", "Rules"} <= {*buttons(club.private(mika))}


async def test_each_server_has_its_own_deal(tmp_path):
    async with open_club(tmp_path) as club:
        seeds = [(await Daily(club.bot.host).deal(guild)).seed for guild in (1, 2, 1)]
        assert seeds[0] == seeds[2] != seeds[1]


async def test_a_result_is_shared_only_where_games_are_allowed_and_a_missed_day_ends_a_streak(tmp_path):
    async with open_club(tmp_path) as club:
        mika, games = club.people[0], club.guild.create_text_channel("games")
        await club.member("Boss", manage_guild=True).slash(club.channel, "settings", game_channel=games)
        for _ in range(2):
            await club.env.advance_time(2 * DAY)
            await rush_daily(club, mika)
        assert "in a row" not in text(club.private(mika))
        assert games.mention in said(await club.tap(mika, club.private(mika), "Share my result"))
        assert club.board is None


@pytest.mark.parametrize("bot_is_off", [False, True])
async def test_it_shows_no_clock_and_cannot_be_picked_up_once_its_deal_is_public(tmp_path, bot_is_off):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        old = await begin_daily(club, mika)
        assert "⏳" not in text(club.private(mika))

        await (club.restart(downtime=3 * DAY) if bot_is_off else club.env.advance_time(DAY))
        await play_daily(club, mika, taps=2)

        assert (await club.bot.host.table(old.id)).lines == old.lines
        assert (await begin_daily(club, mika)).state.daily > old.state.daily


async def test_a_game_begun_at_2359_is_resumed_and_keeps_its_deal_secret_until_it_ends(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo = club.people[:2]
        await rush_daily(club, jo)
        await until(club, "01-01 23:59")
        late = await begin_daily(club, mika)
        await club.restart(downtime=2 * MINUTE)

        assert (await begin_daily(club, mika)).id == late.id
        assert await replays(club, jo) == 0 and await exported(club) == {}
        await club.env.advance_time(14 * MINUTE)
        await play_daily(club, mika)

        assert "1 Jan 2026" in text(club.private(mika)) and "Jo ·" in text(club.private(mika))
        assert await replays(club, jo) == 2
        assert "2 Jan 2026" in said(await club.press(mika, club.private(mika), "daily"))
        assert "2 days in a row" in await rush_daily(club, mika)


async def test_a_game_left_at_midnight_keeps_the_deal_secret_only_for_a_while(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo = club.people[:2]
        await rush_daily(club, jo)
        await until(club, "01-01 23:59")
        await begin_daily(club, mika)
        await until(club, "01-02 00:15")
        assert await replays(club, jo) == 1
        assert "2 Jan 2026" in said(await mika.slash(club.channel, "daily"))


async def test_days_turn_over_at_the_servers_midnight_through_daylight_saving(tmp_path):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await move_to(club, LOS_ANGELES)
        await until(club, "03-07 09:00", LOS_ANGELES)
        await rush_daily(club, mika)
        # The clocks go forward on the 8th, and in UTC it is the 9th by now.
        await until(club, "03-08 23:58", LOS_ANGELES)
        ending = await rush_daily(club, mika)
        assert "8 Mar 2026" in ending and "2 days in a row" in ending
        await club.env.advance_time(3 * MINUTE)
        assert "9 Mar 2026" in said(await mika.slash(club.channel, "daily"))


@pytest.mark.parametrize(
    ("played", "zone", "next_midnight"), [("01-05 02:00", LOS_ANGELES, "01-06"), ("01-05 20:00", KIRITIMATI, "01-07")]
)
async def test_changing_the_zone_gives_no_second_try_and_costs_no_day(tmp_path, played, zone, next_midnight):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await until(club, played)
        await rush_daily(club, mika)
        for each in (zone, "UTC", zone):
            await move_to(club, each)
            assert "had your try" in said(await mika.slash(club.channel, "daily"))
        await club.env.advance_time(seconds_until(next_midnight, zone) - MINUTE)
        assert "had your try" in said(await mika.slash(club.channel, "daily")) and await replays(club, mika) == 0
        await club.env.advance_time(2 * MINUTE)
        assert "2 days in a row" in await rush_daily(club, mika)


async def test_moving_west_does_not_bring_back_a_day_that_is_over(tmp_path):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await rush_daily(club, mika)
        await until(club, "01-02 01:00")
        await move_to(club, LOS_ANGELES)
        assert "2 Jan 2026" in said(await mika.slash(club.channel, "daily"))


@pytest.mark.parametrize(("hours_down", "streak"), [(1, False), (5, True)])
async def test_a_day_on_which_the_bot_was_down_for_hours_breaks_no_streak(tmp_path, hours_down, streak):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await rush_daily(club, mika)
        await until(club, "01-02 17:00")
        await club.restart(downtime=hours_down * HOUR)
        await until(club, "01-03 09:00")
        assert ("2 days in a row" in await rush_daily(club, mika)) == streak


@pytest.mark.parametrize("restart", [False, True])
async def test_a_lost_connection_is_an_outage_too(tmp_path, restart):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await rush_daily(club, mika)
        await until(club, "01-02 17:00")
        await club.restart()
        club.bot.dispatch("shard_disconnect", 0)
        await club.env.advance_time(3 * HOUR)
        if restart:
            await club.restart()
        else:
            club.bot.dispatch("shard_resumed", 0)
            club.bot.dispatch("beat")
            await club.env.settle()
        await until(club, "01-03 09:00")
        assert "2 days in a row" in await rush_daily(club, mika)


async def test_the_day_is_shared_without_a_card_and_without_those_who_keep_off_lists(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, sam, al = club.people
        await club.bot.store.preferences.put(sam.id, Preferences(leaderboard=False))
        for person in (jo, sam, al):
            await rush_daily(club, person)
        await forget(club, al)
        assert "of 2 saved the patient" in said(await mika.slash(club.channel, "daily"))

        ending = await rush_daily(club, mika)
        standings = ending.partition("In this server")[2]
        assert re.findall(r"(\w+)\W* · \d+ wounds? closed", standings) == ["Jo", "You", "alone"]
        assert not re.search("[♥♦♣♠]", standings)
        table = await begin_daily(club, mika)
        assert f"{table.state.review.par} closed" in ending and "🟨" in ending and "had your try" in ending


async def test_only_a_winnable_deal_is_drawn(tmp_path, monkeypatch):
    tried = []
    monkeypatch.setattr(review, "winnable", lambda game: tried.append(game.seed) or len(tried) == 3)
    async with open_club(tmp_path) as club:
        assert (await begin_daily(club, club.people[0])).seed == tried[2]


async def test_rules_and_a_newcomers_tutorial_open_beside_the_game(tmp_path):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await begin_daily(club, mika)
        game = club.private(mika)
        for aside, verb in (("rules", "rules"), ("tutorial", "learn")):
            await club.press(mika, game, "daily.aside", aside)
            assert club.private(mika).id != game.id
            assert any(tap.verb.startswith(verb) for tap in taps_in(club.private(mika)))

        await begin_daily(club, mika)
        assert [tap.arg for tap in taps_in(club.private(mika), "daily.aside")] == ["rules.bleeder"]


async def test_a_heart_stays_chosen_after_its_signal_and_a_first_one_tap_is_told(tmp_path, monkeypatch):
    monkeypatch.setattr("bot.history.daily.secrets", SimpleNamespace(token_hex=lambda _: "a hand with hearts"))
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await begin_daily(club, mika)
        await club.press(mika, club.private(mika), "daily.do", "say.heart")
        assert taps_in(club.private(mika), "daily.do", "lay.")

        while not taps_in(club.private(mika), "daily.do", "now."):
            await play_daily(club, mika, taps=1)
        await club.press(mika, club.private(mika), "daily.do", "now.")
        assert "One tap" in text(club.private(mika))
