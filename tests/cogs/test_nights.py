"""Gathering for later, once or every week. simcord's clock starts on Thursday 1 January 2026."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import discord
import pytest

from bot.domain.refusals import RefusedError
from bot.domain.settings import ServerSettings
from bot.domain.tables import Status, Weekly
from bot.domain.tempo import DAY, HOUR
from bot.host import nights
from tests.play.club import open_club, said, taps_in, text

WEEK = 7 * DAY
PACIFIC = "America/Los_Angeles"


def pings(club):
    return [message for message in club.channel.history() if message.content]


def pinged(club):
    return [person for person in club.people if person.mention in pings(club)[-1].content]


async def weekly_in_an_hour(club):
    mika = club.people[0]
    await club.lobby("bleeder", 3)
    await mika.slash(club.channel, "table gather", hours=1)
    await club.press(mika, club.private(mika), "weekly")
    return club.table.state.starts


async def until(club, unix_time):
    """The middle of a long wait passes with the bot off, since a simulated week of timers takes seconds."""

    def left():
        return unix_time - discord.utils.utcnow().timestamp() + 1

    if left() > DAY:
        await club.env.advance_time(4 * HOUR)
        await club.restart(downtime=left() - 600)
    await club.env.advance_time(left())


@pytest.mark.parametrize("how", ["end", "0", "7200"])
async def test_those_who_joined_hear_when_a_gathering_is_called_off_or_moved(tmp_path, how):
    async with open_club(tmp_path) as club:
        mika, jo = club.people[:2]
        await club.lobby("bleeder", 2)
        await mika.slash(club.channel, "table gather", hours=1)
        if how == "end":
            await mika.slash(club.channel, "table end")
            await club.press(mika, club.private(mika), "end")
        elif how == "0":
            await club.press(mika, club.private(mika), "gather", "0")
        else:
            await club.choose(mika, club.private(mika), "2 hours")

        [ping] = pings(club)
        assert jo.mention in ping.content
        assert ("new time" if how == "7200" else "called off") in ping.content


async def test_a_weekly_night_opens_its_own_lobby_and_pings_only_those_who_asked(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, sam, al = club.people
        first = await weekly_in_an_hour(club)
        for person in (jo, al):
            await club.press(person, club.board, "night", "on")
        await until(club, first)
        await club.press(mika, club.board, "start")
        await club.play_out()
        await club.forget(al)

        await until(club, first + WEEK - 5)
        assert club.table is None
        await until(club, first + WEEK)
        assert pinged(club) == [mika, jo]
        await club.press(jo, pings(club)[-1], "night", "off")
        await club.press(sam, club.board, "join")
        assert (club.table.state.host, club.table.state.series.games) == (sam.id, 1)
        await club.press(sam, club.board, "start")
        await sam.slash(club.channel, "table end")
        await club.press(sam, club.private(sam), "end")

        await until(club, first + 2 * WEEK)
        assert pinged(club) == [mika]


async def test_it_stops_after_three_weeks_in_which_nobody_came(tmp_path):
    async with open_club(tmp_path) as club:
        first = await weekly_in_an_hour(club)
        for week in range(4):
            await until(club, first + week * WEEK)
        assert ["these stop" in ping.content for ping in pings(club)] == [False, False, True]
        assert (club.table, club.bot.host.nights) == (None, {})
        await club.restart()
        assert not club.bot.host.nights


async def test_a_busy_channel_gives_the_night_a_thread_and_only_its_host_can_stop_it(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo = club.people[:2]
        first = await weekly_in_an_hour(club)
        await until(club, first + WEEK - 600)
        await jo.slash(club.channel, "table gather")
        assert "every week" in text(club.private(jo)) and not taps_in(club.private(jo), "night.stop")
        await mika.slash(club.channel, "table gather")
        night = club.private(mika)
        await jo.slash(club.channel, "anomie")

        await until(club, first + WEEK)
        [lobby] = [table.state for table in club.bot.host.live.values() if table.state.night]
        assert lobby.status is Status.LOBBY and lobby.channel != club.channel.id

        await club.press(mika, night, "night.stop")
        await club.press(mika, club.private(mika), "night.stop", "yes")
        assert not club.bot.host.nights


async def test_a_gathering_takes_a_time_of_day_in_the_servers_zone(tmp_path):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await club.bot.store.servers.put(club.guild.id, ServerSettings(time_zone=PACIFIC))
        await club.lobby("bleeder", 1)
        assert "19:30" in said(await mika.slash(club.channel, "table gather", at="teatime"))
        await mika.slash(club.channel, "table gather", days=2, at="7:30 pm")
        assert club.table.state.starts == pytest.approx(
            datetime(2026, 1, 2, 19, 30, tzinfo=ZoneInfo(PACIFIC)).timestamp(), abs=1
        )


@pytest.mark.parametrize(
    ("typed", "hours"),
    [
        ("19:30", 7.5),
        ("1930", 7.5),
        ("7.30pm", 7.5),
        ("19h30", 7.5),
        ("20 Uhr", 8),
        ("12am", 12),
        ("9", 21),
        ("12", 24),
    ],
)
def test_a_time_of_day_is_read_as_people_type_it(typed, hours):
    assert nights.wait_until(typed, 0, datetime(2026, 6, 1, 12, tzinfo=UTC).timestamp(), "UTC") == hours * HOUR


@pytest.mark.parametrize("typed", ["25:00", "19:60", "13pm", "soon"])
def test_any_other_time_is_refused(typed):
    with pytest.raises(RefusedError):
        nights.wait_until(typed, 0, 0, "UTC")


@pytest.mark.parametrize("zone", [PACIFIC, "Europe/Berlin", "Australia/Lord_Howe"])
def test_a_night_keeps_its_local_time_through_daylight_saving(zone):
    first = datetime(2026, 1, 2, 19, 30, tzinfo=ZoneInfo(zone))
    for week in range(1, 53):
        weekly = Weekly(1, first.timestamp(), 1, week)
        when = nights.next_time(weekly, zone)
        assert f"{datetime.fromtimestamp(when, ZoneInfo(zone)):%a %H:%M}" == "Fri 19:30"
        assert nights.earliest(weekly) < when


async def test_a_night_s_lobby_outlasts_its_first_host(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo = club.people[:2]
        first = await weekly_in_an_hour(club)
        await until(club, first + WEEK)
        lobby = club.table.id
        for person, verb in ((mika, "join"), (mika, "leave"), (jo, "join")):
            await club.press(person, club.board, verb)
        assert (club.table.id, club.table.state.host) == (lobby, jo.id)


async def test_people_who_come_after_its_lobby_has_closed_keep_it_going(tmp_path):
    async with open_club(tmp_path) as club:
        first = await weekly_in_an_hour(club)
        await until(club, first + WEEK + 3 * HOUR)
        await club.env.advance_time(2 * HOUR)
        assert not club.table
        await club.start("bleeder", 1)
        await club.play_out()
        await until(club, first + 2 * WEEK)
        assert [night.state.weekly.quiet for night in club.bot.host.nights.values()] == [0]


async def test_the_same_evening_next_week_is_not_too_far_ahead(tmp_path):
    async with open_club(tmp_path) as club:
        await club.lobby("bleeder", 1)
        await club.people[0].slash(club.channel, "table gather", days=7, at="19:30")
        assert club.table.state.starts == datetime(2026, 1, 8, 19, 30, tzinfo=UTC).timestamp()
