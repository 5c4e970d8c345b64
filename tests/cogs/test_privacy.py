import pytest

from tests.history.support import forget, play_a_game, stored
from tests.play.club import open_club, said
from tests.play.positions import lay_joker, propose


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
