"""A lost game says where it slipped, and can be tried again from there."""

import pytest

from bot.domain.refusals import Why
from bot.domain.tables import Status
from bot.show.refusals import REFUSALS
from tests.play.club import NAMES, open_club, said, taps_in, text


async def lose(club, people):
    await club.start("bleeder", people, difficulty="critical", computers="random")
    table = await club.play_out()
    assert not table.game.outcome().winners and table.state.review.turning_point
    return table


@pytest.mark.parametrize("people", [1, 2])
async def test_the_same_deal_is_played_again_from_that_turn_and_counts_for_nothing(tmp_path, people):
    async with open_club(tmp_path) as club:
        players = club.people[:people]
        lost = await lose(club, people)
        review, totals = lost.state.review, await club.bot.store.totals.of(club.guild.id)
        for message in (club.board, club.dm(players[0])):
            assert f"turn {review.turning_point}" in text(message) and taps_in(message, "retry")

        for person in reversed(players):
            await club.press(person, club.dm(person), "retry")
        if people > 1:
            await club.press(players[-1], club.board, "start")
        await club.restart()

        again = club.table
        assert (again.state.status, again.seed, again.state.sat) == (Status.PLAYING, lost.seed, lost.state.sat)
        assert again.moves[: review.moves_before] == lost.moves[: review.moves_before]
        assert again.game.turn == review.turning_point
        assert "counts for nothing" in text(club.board)
        practised = await club.play_out(seed=1)
        assert await club.bot.store.totals.of(club.guild.id) == totals
        assert await club.bot.store.results.count(club.guild.id) == practised.state.series.games == 1
        assert not taps_in(club.board, "rate")


async def test_another_try_is_for_those_who_played_and_is_neither_split_nor_taken_for_a_rematch(tmp_path):
    async with open_club(tmp_path, (*NAMES, "Nia")) as club:
        await club.start("bleeder", 5, difficulty="critical")
        lost, ending = await club.play_out(), club.board
        await club.press(club.people[0], ending, "retry")
        assert said(await club.press(club.people[1], ending, "rematch")) == REFUSALS[Why.CHANNEL_BUSY]
        for person in reversed(club.people[1:]):
            await club.press(person, club.board, "join")
        assert set(club.table.state.people) == set(lost.state.people)
        assert not taps_in(club.board, "split")
