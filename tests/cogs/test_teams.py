"""A lobby with more people than seats."""

import random

import discord
import pytest
from simcord.backend.models import Overwrite

from bot.domain.refusals import Why
from bot.domain.tables import Person, Status
from bot.host import seating
from bot.show.language import _, speaking
from bot.show.refusals import REFUSALS
from tests.history.support import apply
from tests.play.club import open_club, said, taps_in, text
from tools.fixtures import play_like_computers

NAMES = ("Mika", "Jo", "Sam", "Al", "Nia", "Oz", "Pia", "Quin", "Raj", "Sol", "Tam", "Uma", "Vic")


def teams(club):
    return [table for table in club.bot.host.live.values() if table.state.parent]


async def split(club, people, game="bleeder", **options):
    await club.lobby(game, people, **options)
    await club.press(club.people[0], club.board, "split")


async def finish(club, table):
    by_id, chance = {person.id: person for person in club.people}, random.Random(0)
    while table := club.bot.host.live.get(table.id):
        await club.move(by_id[table.state.seats[table.ticking()[0][0].seat].user], chance)


@pytest.mark.parametrize(
    ("game", "people", "sizes"), [("bleeder", 5, [3, 2]), ("bleeder", 9, [3, 3, 3]), ("anomie", 13, [7, 6])]
)
async def test_everyone_plays_at_once_spread_evenly_with_their_own_deals(tmp_path, game, people, sizes):
    async with open_club(tmp_path, NAMES) as club:
        await split(club, people, game, tempo="relaxed")
        tables = teams(club)

        assert [len(table.state.people) for table in tables] == sizes
        assert sorted(user for table in tables for user in table.state.people) == [p.id for p in club.people[:people]]
        assert {(table.state.status, table.state.setup.tempo) for table in tables} == {(Status.PLAYING, "relaxed")}
        assert len({table.seed for table in tables}) == len(sizes)
        for table in tables:
            assert isinstance(club.bot.get_channel(table.state.channel), discord.Thread)
            assert f"<#{table.state.channel}>" in text(club.board)
        assert all(club.dm(person) for person in club.people[:people])


async def test_only_the_host_of_an_overfull_lobby_can_split_it(tmp_path):
    async with open_club(tmp_path, NAMES) as club:
        await club.lobby("bleeder", 4)
        assert not taps_in(club.board, "split")
        await club.press(club.people[4], club.board, "join")
        assert said(await club.press(club.people[1], club.board, "split")) == REFUSALS[Why.HOST_ONLY]


async def test_the_channel_follows_the_teams_and_one_rematch_mixes_them(tmp_path):
    async with open_club(tmp_path, NAMES) as club:
        mika = club.people[0]
        await split(club, 7, patient=3)
        first, second = teams(club)
        overview = text(club.board)
        assert "turn 1 of 13" in said(await club.press(mika, club.board, "hand"))

        await finish(club, first)
        await club.restart()
        assert text(club.board) != overview
        early = next(person for person in club.people if person.id in first.state.people)
        assert said(await club.press(early, club.dm(early), "rematch")) == REFUSALS[Why.TEAMS_PLAYING]
        await finish(club, second)

        scores = [(await club.bot.host.table(each.id)).game.outcome().scores[0] for each in (first, second)]
        best = "It is a tie" if scores[0] == scores[1] else f"Best of all: Team {scores.index(max(scores)) + 1}"
        assert best in text(club.board)
        late = next(person for person in club.people if person.id in second.state.people)
        await club.press(late, club.dm(late), "rematch")
        await club.press(late, club.board, "split")

        again = teams(club)
        assert sum(len(table.state.people) for table in again) == 7
        assert {table.state.setup.options["patient"] for table in again} == {3}
        for table in again:
            assert {*table.state.people} & {*first.state.people} and {*table.state.people} & {*second.state.people}


async def test_without_threads_one_table_starts_and_the_host_is_told_why(tmp_path):
    async with open_club(tmp_path, NAMES) as club:
        await club.lobby("bleeder", 6)
        denied = discord.Permissions(create_public_threads=True).value
        club.env.backend.set_overwrite(club.channel.id, Overwrite(club.bot.user.id, 1, deny=denied))
        await club.env.settle()

        answer = said(await club.press(club.people[0], club.board, "split"))

        assert "Create Public Threads" in answer
        assert (club.table.state.status, len(club.table.state.queue)) == (Status.PLAYING, 2)


async def test_someone_who_is_forgotten_is_not_named_or_brought_back(tmp_path):
    async with open_club(tmp_path, NAMES) as club:
        mika, nia = club.people[0], club.people[4]
        await split(club, 5)
        tables = teams(club)
        await club.forget(nia)
        for table in tables:
            await finish(club, table)
        assert "Nia" not in text(club.board)

        await club.press(mika, club.board, "rematch")

        assert len(club.table.state.people) == 4
        assert await club.bot.store.tables.mentioning(nia.id) == []


async def test_a_team_that_saves_the_patient_earns_everyone_the_next_and_an_ended_one_counts_for_nothing(tmp_path):
    async with open_club(tmp_path, NAMES) as club:
        await split(club, 5, patient=1)
        first, second = teams(club)
        moderator = club.member("Mod", manage_messages=True)
        assert said(await moderator.slash(club.channel, "table end")) == REFUSALS[Why.IN_THREADS]
        await apply(club, first.id, play_like_computers)
        await apply(club, second.id, seating.end, Person(moderator.id, moderator=True))
        assert text(club.board).count("🏆") == 1

        await club.press(club.people[0], club.board, "rematch", "harder")
        assert club.table.state.setup.options == {"patient": 2}
        assert "1 of 1" in text(club.board)


async def test_a_split_lobbys_channel_keeps_its_language(tmp_path):
    async with open_club(tmp_path, NAMES) as club:
        await split(club, 5, language="de")
        for person, why in ((club.people[0], Why.ELSEWHERE), (club.people[5], Why.IN_THREADS)):
            answer = said(await person.slash(club.channel, "table show"))
            with speaking("de"):
                assert answer == _(REFUSALS[why]) != REFUSALS[why]


async def test_someone_who_joins_a_team_late_is_named_until_they_are_forgotten(tmp_path):
    async with open_club(tmp_path, NAMES) as club:
        await split(club, 5)
        oz, second = club.people[5], teams(club)[1]
        await apply(club, second.id, seating.join, Person(oz.id, "Oz"))
        assert "Oz" in text(club.board).partition("Team 2")[2]

        await club.forget(oz)
        assert "Oz" not in text(club.board)
