"""The limits on use, and that no server can reach another's tables."""

import pytest

from bot.domain.limits import CLICKS
from bot.domain.refusals import RefusedError, Why
from bot.host import quotas
from bot.show.refusals import REFUSALS
from tests.history.support import play_a_game
from tests.play.club import buttons, open_club, said, text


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


def test_clicks_past_the_limit_are_refused_for_that_person_alone(monkeypatch):
    now = 1000.0
    monkeypatch.setattr(quotas, "monotonic", lambda: now)
    limit = quotas.ClickQuota()
    for _ in range(CLICKS):
        limit.spend(1)
    with pytest.raises(RefusedError, match="TOO_FAST"):
        limit.spend(1)
    limit.spend(2)
    now += quotas.CLICK_SECONDS + 1
    limit.spend(1)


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
