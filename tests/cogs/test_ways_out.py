"""A refusal's button gets past it."""

import discord
import pytest

from bot.domain.refusals import Why
from bot.domain.tables import Status
from bot.show.refusals import REFUSALS
from bot.show.table_screen import DONE
from tests.play.club import buttons, open_club, parts, said, text
from tests.play.positions import BLEEDER


def links(message):
    return [part.url for part in parts(message) if isinstance(part, discord.Button) and part.url]


async def test_a_lobby_left_in_a_thread_is_linked_and_can_be_left_to_make_way_for_a_rematch(tmp_path):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await club.start("bleeder", people=1)
        await mika.slash(club.channel, "anomie")
        [thread] = [table.state.channel for table in club.bot.host.live.values() if table is not club.table]
        await mika.slash(club.channel, "table show")
        await club.play_out()
        link = f"https://discord.com/channels/{club.guild.id}/{thread}"

        assert said(await mika.slash(club.channel, "table leave")) == REFUSALS[Why.ELSEWHERE]
        assert links(club.private(mika)) == [link]
        assert said(await club.tap(mika, club.board, "Rematch")) == REFUSALS[Why.LOBBY_OPEN]
        assert links(club.private(mika)) == [link]
        await club.tap(mika, club.private(mika), "Leave that lobby")
        await club.tap(mika, club.board, "Rematch")
        assert list(club.bot.host.live.values()) == [club.table]


@pytest.mark.parametrize("tries", ["Start", "table invite"])
async def test_someone_with_no_seat_is_offered_one(tmp_path, tries):
    async with open_club(tmp_path) as club:
        _, jo, sam, _ = club.people
        await club.lobby("bleeder", people=1)
        await (club.tap(jo, club.board, tries) if tries == "Start" else jo.slash(club.channel, tries, player=sam))
        assert "leave" not in text(club.private(jo))
        await club.tap(jo, club.private(jo), "Join")
        assert jo.id in club.table.state.people


async def test_a_newcomer_is_led_to_a_seat_and_their_hand_and_the_leaver_to_the_queue(tmp_path):
    async with open_club(tmp_path) as club:
        jo, nia = club.people[1], club.member("Nia")
        await club.start_from("bleeder", BLEEDER)
        await jo.slash(club.channel, "table leave")
        await club.tap(nia, club.board, "My hand")
        await club.tap(nia, club.private(nia), "Take a seat")
        assert text(club.private(nia)) == DONE["join"]
        await club.tap(nia, club.private(nia), "My hand")
        assert any(":look:" in tap for tap in buttons(club.private(nia)).values())

        await club.tap(jo, club.board, "Table")
        assert REFUSALS[Why.SEAT_TAKEN] in text(club.private(jo))
        await club.tap(jo, club.private(jo), "Join the queue")
        assert club.table.state.queue == [jo.id]
        assert "queue" in said(await nia.slash(club.channel, "table leave"))
        assert nia.id in club.table.state.people


async def test_no_table_offers_one_and_a_bot_without_threads_offers_the_table_in_the_way(tmp_path):
    async with open_club(tmp_path, threads=False) as club:
        mika, jo, *_ = club.people
        await mika.slash(club.channel, "table show")
        await club.tap(mika, club.private(mika), "Play Bleeder")
        assert said(await jo.slash(club.channel, "anomie")) == REFUSALS[Why.NO_THREADS]
        await club.tap(jo, club.private(jo), "Join")
        await mika.slash(club.channel, "hand")
        await club.tap(mika, club.private(mika), "Start")
        assert (club.table.state.status, len(club.table.state.people)) == (Status.PLAYING, 2)


async def test_another_servers_table_is_never_linked(tmp_path):
    async with open_club(tmp_path) as club:
        await club.lobby("bleeder", people=1)
        elsewhere = club.env.create_guild()
        channel, stranger = elsewhere.create_text_channel("other"), elsewhere.add_member(club.people[0].user)
        answer = await stranger.slash(channel, "table show")
        assert (said(answer), links(answer.response)) == (REFUSALS[Why.NO_TABLE], [])
