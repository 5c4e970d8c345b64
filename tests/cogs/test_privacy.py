"""Erasing people and servers, the limits on use, and the walls between servers."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot import cli
from bot.discord.interactions import admission
from bot.domain.limits import CLICKS, DAYS_KEPT_AFTER_REMOVAL
from bot.domain.refusals import RefusedError, Why
from bot.domain.tempo import DAY
from bot.host import quotas
from bot.show.refusals import REFUSALS
from tests.play.club import buttons, open_club, said, text
from tests.play.positions import lay_joker, propose

SHORT = {
    "hands": [["JOKER"], ["2C"], ["3C"], ["4C"]],
    "objectives": [["7H"], ["9C"], ["4S"], ["10D"]],
    "in": ["7S"],
}


def stored(folder):
    with closing(sqlite3.connect(folder / "freemove.db")) as database:
        return "\n".join(line for line in database.iterdump() if line.startswith("INSERT"))


async def play_a_game(club):
    """A whole game in which Mika steps out and back in, and afterwards rates it."""
    mika = club.people[0]
    await club.start_from("anomie", SHORT, people=2)
    await mika.slash(club.channel, "table leave")
    await club.tap(mika, club.board, "Table")
    await club.tap(mika, club.private(mika), "Take my seat back")
    table = await club.play_out()
    await club.tap(mika, club.board, "Fun")
    return table


async def forget(club, person):
    assert "What is stored" in said(await person.slash(club.channel, "privacy"))
    for label in ("Forget me", "Erase them"):
        await club.tap(person, club.private(person), label)


async def test_forget_me_leaves_no_trace_of_a_person_and_the_game_whole(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, *_ = club.people
        table = await play_a_game(club)
        ending = club.board
        await club.tap(jo, ending, "Rematch")
        await jo.slash(club.channel, "table end")
        traces = [str(mika.id), "Mika", str(mika.user.dm_channel.id)]
        assert all(trace in stored(tmp_path) for trace in traces)

        await forget(club, mika)

        assert [trace for trace in traces if trace in stored(tmp_path)] == []
        assert str(jo.id) in stored(tmp_path)
        assert (await club.bot.host.table(table.id)).game.report() == table.game.report()
        assert "Seat 1" in said(await club.tap(jo, ending, "Replay"))


@pytest.mark.logs_errors
async def test_forget_me_reaches_a_game_that_no_longer_replays(tmp_path):
    async with open_club(tmp_path) as club:
        await lay_joker(club)
        await propose(club, "honk like a goose")
        await club.bot.store.database.write(("UPDATE log SET move = '9 fly' WHERE move IS NOT NULL", ()))
        await club.restart()
        assert all(trace in stored(tmp_path) for trace in ("Mika", "goose"))

        await forget(club, club.people[0])

        assert [trace for trace in ("Mika", "goose", '"Jo"') if trace in stored(tmp_path)] == ['"Jo"']


async def test_being_forgotten_is_no_way_into_a_second_seat(tmp_path):
    async with open_club(tmp_path) as club:
        await club.start("bleeder", people=2)
        mika = club.people[0]
        seat = club.table.state.seat_of(mika.id)
        await forget(club, mika)

        await club.tap(mika, club.board, "Table")
        await club.tap(mika, club.private(mika), "Take my seat back")

        assert club.table.state.seat_of(mika.id) == seat


async def test_an_operator_can_forget_someone_while_the_bot_is_stopped(tmp_path, monkeypatch, capsys):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await club.start("bleeder", people=1)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FREEMOVE_DATABASE", str(tmp_path / "freemove.db"))

    assert await asyncio.to_thread(cli.main, ["forget", str(mika.id)]) == 0

    assert "Tables changed: 1." in capsys.readouterr().out
    assert "Mika" not in stored(tmp_path)
    assert str(mika.id) not in stored(tmp_path)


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
        assert await club.bot.store.guilds.longest_gone()

        await club.restart()
        await club.env.advance_time(DAYS_KEPT_AFTER_REMOVAL * DAY)

        assert str(table.id) in stored(tmp_path)


async def test_a_person_has_one_open_lobby_in_a_server(tmp_path):
    async with open_club(tmp_path) as club:
        mika, second = club.people[0], club.guild.create_text_channel("second")
        await club.lobby("bleeder", people=1)
        for channel in (club.channel, second):
            assert said(await mika.slash(channel, "anomie")) == REFUSALS[Why.LOBBY_OPEN]
        assert club.channel.threads == []

        await club.tap(mika, club.board, "Start")

        assert "Join" in buttons((await mika.slash(second, "anomie")).response)


async def test_tables_are_limited_for_a_person_and_for_a_server(tmp_path, monkeypatch):
    monkeypatch.setattr(quotas, "TABLES_PER_PERSON", 1)
    monkeypatch.setattr(quotas, "TABLES_PER_SERVER", 2)
    async with open_club(tmp_path) as club:
        mika, jo, sam, _ = club.people
        second, third = (club.guild.create_text_channel(name) for name in ("second", "third"))
        await club.start("bleeder", people=1)
        assert said(await mika.slash(second, "anomie")) == REFUSALS[Why.TOO_MANY_TABLES]
        lobby = (await jo.slash(second, "anomie")).response.message
        assert said(await club.tap(mika, lobby, "Join")) == REFUSALS[Why.TOO_MANY_TABLES]
        assert said(await sam.slash(third, "anomie")) == REFUSALS[Why.SERVER_FULL]


async def test_clicks_past_the_limit_are_refused_for_that_person_alone(monkeypatch):
    now = 1000.0
    monkeypatch.setattr(admission, "monotonic", lambda: now)
    turnstile = admission.Admission(host=None, limit_clicks=True)
    for _ in range(CLICKS):
        await turnstile.admit(1, None, 0)
    with pytest.raises(RefusedError, match="TOO_FAST"):
        await turnstile.admit(1, None, 0)
    await turnstile.admit(2, None, 0)
    now += admission.CLICK_SECONDS + 1
    await turnstile.admit(1, None, 0)


async def test_settings_can_confine_games_to_chosen_channels(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, *_ = club.people
        boss, games = club.member("Boss", manage_guild=True), club.guild.create_text_channel("games")
        await play_a_game(club)
        await boss.slash(club.channel, "settings", game_channel=games)

        assert games.mention in said(await mika.slash(club.channel, "bleeder"))
        assert games.mention in said(await club.tap(mika, club.board, "Rematch"))
        assert club.table is None
        assert "Join" in buttons((await mika.slash(games, "bleeder")).response)

        await club.tap(boss, club.private(boss), "Allow every channel")
        await jo.slash(club.channel, "bleeder")
        assert "Join" in buttons(club.board)


async def test_nothing_of_one_server_is_reached_from_another(tmp_path):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        finished = await play_a_game(club)
        await club.start("bleeder", people=1)
        elsewhere = club.env.create_guild(owner=mika.user)
        channel, visitor = elsewhere.create_text_channel("cards"), elsewhere.add_member(mika.user)
        await club.env.settle()

        assert said(await visitor.slash(channel, "hand")) == REFUSALS[Why.NO_TABLE]
        for command in ("stats", "replay", "export"):
            assert "Anomie" not in said(await visitor.slash(channel, command))
        for verb, table in (("replay", finished), ("mod", finished), ("end", club.table), ("hand", club.table)):
            forged = {
                "type": 1,
                "components": [{"type": 2, "style": 2, "custom_id": f"fm:{verb}:{table.id}::", "label": "x"}],
            }
            club.env.backend.create_message(channel.id, club.bot.user.id, components=[forged])
            result = await visitor.click(channel.last_message, label="x")
            assert said(result) == REFUSALS[Why.NO_TABLE]
        assert "Waiting for" in text(club.board)
