import pytest

from bot.discord.delivery.board import OUT_OF_SIGHT
from bot.discord.delivery.table_sync import BURIED_BY
from bot.domain.delivery_cursor import UNKNOWN
from bot.domain.tables import Person, Status
from bot.domain.tempo import DAY, HOUR, UNREACHABLE_LIMIT
from bot.host import seating
from tests.discord.support import PLAIN, all_finished, delete, fail, lay, mend, notifications, requests, start, told
from tests.play.club import buttons, open_club, parts, said, text
from tests.play.positions import all_text, lay_joker, propose

RUDE = "honk like a goose"


async def test_a_deleted_board_is_posted_again(tmp_path):
    async with open_club(tmp_path) as club:
        await start(club)
        await delete(club, club.board)
        assert "My hand" in buttons(club.board)
        assert club.awaited() == club.people[:1]


async def test_a_deleted_ending_stays_deleted(tmp_path):
    async with open_club(tmp_path) as club:
        await start(club, 1)
        await club.play_out()
        await delete(club, club.board)
        # As if it had stopped just before deactivating the table.
        await club.bot.store.database.write(("UPDATE tables SET active = 1", ()))
        await club.restart()
        assert "Rematch" not in buttons(club.board)
        assert await all_finished(club)


async def test_a_board_buried_by_chat_comes_down_without_repeating_itself_or_notifying_again(tmp_path):
    async with open_club(tmp_path) as club:
        await start(club)
        await lay(club, club.people[0], "2♣")
        for _ in range(BURIED_BY):
            await club.people[3].send(club.channel, "Who is winning?")
        assert "My hand" in buttons(club.channel.last_message)
        assert told(club, "2♣") == 1
        assert notifications(club, club.channel) == []
        assert [post.id for post in club.channel.history() if buttons(post)] == [club.board.id]


@pytest.mark.parametrize("loss", ["channel deleted", "bot removed", "channel deleted unannounced"])
async def test_a_table_that_loses_its_channel_closes_and_its_players_hear(tmp_path, loss):
    async with open_club(tmp_path) as club:
        await start(club)
        table_id = club.table.id
        if loss == "channel deleted":
            club.env.backend.delete_channel(club.channel.id)
        elif loss == "bot removed":
            club.env.backend.remove_guild(club.guild.id)
        else:
            fail(club, "*", club.channel, 404, 10003)
            await lay(club, club.people[0], "2♣")
        await club.env.settle()
        assert (await club.bot.host.table(table_id)).state.status is Status.CLOSED
        last_dm = club.dm(club.people[1])
        assert "closed" in text(last_dm)
        assert str(club.channel.id) not in repr([part.to_dict() for part in parts(last_dm)])
        assert await all_finished(club)


async def test_after_a_long_outage_the_channel_catches_up_in_order_and_nobody_has_lost_time(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, sam, _ = club.people
        await start(club, 3)
        fail(club, "*", club.channel, 503)
        await lay(club, mika, "2♣")
        await lay(club, jo, "3♣")
        await club.env.advance_time(600)
        assert told(club, "2♣") == 0
        mend(club)
        await club.env.advance_time(60)
        assert told(club, "2♣") == told(club, "3♣") == 1
        assert club.channel_text().index("lays 2♣") < club.channel_text().index("lays 3♣")
        assert club.awaited() == [sam]
        assert "⏰" not in club.channel_text()


async def test_a_click_that_cannot_be_acknowledged_does_nothing_and_stops_the_clock(tmp_path):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await start(club)
        await club.taps(mika, "2♣")
        fail(club, "*", club.channel, 503)
        club.env.inject_error("POST", "/interactions/*", status=404, code=10062)
        await mika.user.click(club.dm(mika), custom_id=buttons(club.dm(mika))["IN"])
        await club.env.advance_time(300)
        mend(club)
        await club.env.advance_time(60)
        assert club.table.game.moves_made == 0
        assert "⏰" not in club.channel_text()


async def test_a_permanent_error_is_retried_ever_more_rarely_and_then_never(tmp_path):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await start(club)
        before = requests(club, "PATCH", club.channel)
        fail(club, "*", club.channel, 403, 50001)
        await lay(club, mika, "2♣")
        await club.env.advance_time(HOUR)
        assert sum("cannot post" in each for each in notifications(club, mika.user.dm_channel)) == 1
        await club.env.advance_time(3 * UNREACHABLE_LIMIT)
        assert await all_finished(club)
        tries = requests(club, "PATCH", club.channel)
        await club.env.advance_time(30 * DAY)
        assert requests(club, "PATCH", club.channel) == tries < before + 20


async def test_an_ending_that_could_not_be_posted_outlives_a_restart(tmp_path):
    async with open_club(tmp_path) as club:
        await club.start_from("anomie", PLAIN | {"hands": [["2C"], ["3C"], ["3D"], ["3H"]]}, 1)
        fail(club, "POST", club.channel, 503)
        await lay(club, club.people[0], "2♣")
        assert club.table is None
        mend(club)
        await club.restart()
        assert told(club, "2♣") == 1
        assert "Rematch" in buttons(club.board)
        assert await all_finished(club)


async def test_a_table_ended_while_computers_think_is_still_told_so(tmp_path):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await start(club, 1)
        club.bot.host.time._pace = 60
        await lay(club, mika, "2♣")
        await mika.slash(club.channel, "table end")
        await club.tap(mika, club.private(mika), next(iter(buttons(club.private(mika)))))
        assert told(club, "2♣") == 1
        assert "ended" in text(club.board)
        assert await all_finished(club)


@pytest.mark.parametrize(
    ("method", "status", "code", "times"),
    [("PATCH", 503, 0, 3), ("PATCH", 400, 30046, None), ("PATCH", 400, 50083, 1), ("POST", 403, 50013, None)],
    ids=["an outage", "too old to edit", "an archived thread", "posting forbidden"],
)
async def test_struck_words_come_down_whatever_is_in_the_way(tmp_path, method, status, code, times):
    async with open_club(tmp_path) as club:
        moderator = club.member("Max", manage_messages=True)
        await lay_joker(club)
        await propose(club, RUDE)
        fail(club, method, club.channel, status, code, times)
        await club.taps(club.people[1], "Allow")
        await club.tap(moderator, club.board, "Moderate")
        assert RUDE in club.channel_text()
        await club.choose(moderator, club.private(moderator), RUDE)
        await club.tap(moderator, club.private(moderator), "Strike")
        await club.env.advance_time(180)
        assert RUDE not in all_text(club)


async def test_a_form_submitted_after_a_restart_is_read(tmp_path):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await lay_joker(club)
        form = await club.taps(mika, "Write your move")
        await club.restart()
        assert (await mika.user.submit_modal(form, {"text": "swap the piles"})).acknowledged
        assert "Propose" in buttons(club.dm(mika))


async def test_a_form_whose_message_has_gone_is_answered_in_a_new_one(tmp_path):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await lay_joker(club)
        await club.tap(mika, club.board, "My hand")
        form = await club.tap(mika, club.private(mika), "Write your move")
        await club.tap(mika, club.board, "My hand")
        # That deleted the first panel, and simcord has to be told to do without it.
        form._interaction.source_message_id = None
        assert (await mika.submit_modal(form, {"text": "swap the piles"})).acknowledged
        assert "Propose" in buttons(club.private(mika))


async def test_an_ending_that_comes_in_an_outage_is_told_once_and_last(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, *_ = club.people
        await lay_joker(club)
        await propose(club, "I get 5 points")
        await club.taps(jo, "Allow")
        fail(club, "*", club.channel, 503)
        await lay(club, jo, "3♣")
        await lay(club, mika, "2♣")
        mend(club)
        await club.env.advance_time(120)
        assert [post.id for post in club.channel.history() if "Rematch" in buttons(post)] == [club.board.id]


async def test_a_round_gathers_in_one_post_whose_edits_keep_the_highlight(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, sam, _ = club.people
        await start(club, 4)
        await lay(club, mika, "2♣")
        await lay(club, jo, "3♣")
        assert len(club.channel.history()) == 1
        assert told(club, "2♣") == told(club, "3♣") == 1
        *_, edit = (r.json for r in club.env.http_requests if r.method == "PATCH" and sam.mention in str(r.json))
        assert list(map(int, edit["allowed_mentions"]["users"])) == [sam.id]


@pytest.mark.parametrize("why", ["chat", "age"])
async def test_news_gets_a_new_post_when_an_edit_would_go_unseen(tmp_path, why):
    async with open_club(tmp_path) as club:
        mika, jo, *_ = club.people
        await start(club, 4, tempo="async")
        await lay(club, mika, "2♣")
        first = club.board.id
        for _ in range(OUT_OF_SIGHT if why == "chat" else 0):
            await jo.send(club.channel, "Hm.")
        await club.env.advance_time(HOUR if why == "age" else 0)
        await lay(club, jo, "3♣")
        assert club.board.id != first
        assert told(club, "2♣") == told(club, "3♣") == 1


async def test_an_old_post_that_could_not_be_shrunk_is_after_a_restart(tmp_path):
    async with open_club(tmp_path) as club:
        await start(club)
        fail(club, "PATCH", club.channel, 503)
        await club.people[0].slash(club.channel, "table show")
        assert sum(bool(buttons(post)) for post in club.channel.history()) == 2
        mend(club)
        await club.restart()
        assert [post.id for post in club.channel.history() if buttons(post)] == [club.board.id]


async def test_each_post_that_is_shrunk_is_stored_as_such_though_the_next_fails(tmp_path):
    async with open_club(tmp_path, clocks=False) as club:
        await start(club)
        fail(club, "PATCH", club.channel, 503)
        fail(club, "DELETE", club.channel, 503)
        for _ in range(2):
            await club.people[0].slash(club.channel, "table show")
        _, second = (await club.bot.store.cursors.get(club.table.id)).to_shrink
        mend(club)
        club.env.inject_error("*", f"/channels/{club.channel.id}/messages/{second.message}", status=503, times=None)
        await club.env.advance_time(61)
        assert (await club.bot.store.cursors.get(club.table.id)).to_shrink == [second]


async def test_a_board_that_is_corrected_while_a_post_is_pending_takes_no_more_of_the_story(tmp_path):
    async with open_club(tmp_path) as club:
        await start(club)
        cursor = club.bot.get_cog("Router").publisher.tables[club.table.id].context.cursor
        fail(club, "POST", club.channel, 503)
        await club.people[0].slash(club.channel, "table show")
        cursor.board.quotes = {0: UNKNOWN}
        await lay(club, club.people[0], "2♣")
        assert (cursor.board.quotes, cursor.told, told(club, "2♣")) == ({}, cursor.sending, 0)
        mend(club)
        await club.env.advance_time(61)
        assert told(club, "2♣") == 1


async def test_a_passer_by_makes_no_post_and_no_notification(tmp_path):
    async with open_club(tmp_path) as club:
        await start(club)
        passer = Person(club.people[3].id, "Big Al")
        for action in (seating.join, seating.leave) * 5:
            await club.bot.host.apply(club.table.id, action, passer)
            await club.env.settle()
        assert len(club.channel.history()) == 1
        assert club.channel_text().count("👋") <= 2
        assert not any(notifications(club, each) for each in (club.channel, *(p.user.dm_channel for p in club.people)))


async def test_a_waiting_table_carries_on_when_its_channel_is_cured(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, *_ = club.people
        await start(club)
        fail(club, "*", club.channel, 403, 50001)
        await lay(club, mika, "2♣")
        await club.env.advance_time(HOUR)
        mend(club)
        await jo.send(club.channel, "Here you are, bot.")
        assert told(club, "2♣") == 1
        assert club.awaited() == [jo]


async def test_details_are_private_and_in_a_hand_leave_its_cards(tmp_path):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await start(club)
        assert "7♠" in said(await club.tap(club.people[3], club.board, "Details"))
        plain = text(club.dm(mika))
        await club.taps(mika, "Details")
        assert len(text(club.dm(mika))) > len(plain) and "2♣" in buttons(club.dm(mika))
        await club.taps(mika, "Hide details")
        assert text(club.dm(mika)) == plain
