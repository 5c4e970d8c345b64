"""What the table is told when someone leaves, pauses or ends it is what then happens."""

import pytest

from bot.domain.tables import Status
from bot.domain.tempo import MINUTE
from tests.play.club import open_club, said, taps_in, text
from tests.play.positions import BLEEDER


@pytest.mark.parametrize("queued", [False, True])
async def test_a_computer_is_said_to_take_a_seat_only_if_it_does(tmp_path, queued):
    async with open_club(tmp_path) as club:
        jo, nia = club.people[1], club.member("Nia")
        await club.start("bleeder")
        if queued:
            await club.press(nia, club.board, "table")
            await club.press(nia, club.private(nia), "join")
        await club.press(jo, club.board, "table")
        await club.press(jo, club.private(jo), "confirm", "leave")
        await club.press(jo, club.private(jo), "leave")

        assert "**Jo** has left" in club.channel_text()
        assert ("computer" in club.channel_text()) is not queued


async def test_a_host_who_ends_a_lost_game_is_told_that_it_counts_and_gets_its_ending(tmp_path):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await club.start_from("bleeder", BLEEDER, 2)
        table = club.table

        assert "will count" in said(await mika.slash(club.channel, "table end"))
        await club.press(mika, club.private(mika), "end")

        assert (await club.bot.host.table(table.id)).state.status is Status.OVER
        assert "lost" in text(club.board) and taps_in(club.board, "rematch")


async def test_a_pause_that_expires_gives_everyone_their_hand_and_their_time_back(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo = club.people[:2]
        await club.start("bleeder", 2)
        await mika.slash(club.channel, "table pause")
        assert not taps_in(club.dm(jo), "do")

        await club.env.advance_time(30 * MINUTE + 1)

        assert "carries on" in club.channel_text() and taps_in(club.dm(jo), "do")
        assert club.awaited() == [mika, jo]
        await club.env.advance_time(110)
        assert "ran out of time" not in club.channel_text()


async def test_every_command_that_needs_a_server_is_offered_only_in_one(tmp_path):
    async with open_club(tmp_path) as club:
        payloads = [command.to_dict(club.bot.tree) for command in club.bot.tree.get_commands()]
        contexts = {each["name"]: each["contexts"] for each in payloads if not each["dm_permission"]}
        assert "table" in contexts
        assert all(each == [0] for each in contexts.values())
