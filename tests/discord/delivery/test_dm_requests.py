import pytest

from tests.discord.support import all_finished, delete, dms, fail, lay, mend, requests, start
from tests.play.club import buttons, open_club

NO_DMS = "I cannot send"


@pytest.mark.parametrize(("status", "code"), [(403, 50007), (403, 50278)])
async def test_dms_closed_from_the_start_are_mentioned_once_and_my_hand_carries_on(tmp_path, status, code):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        fail(club, "POST", mika.user.dm_channel, status, code)
        await start(club, 1)
        await club.restart()
        await club.play_out(by_dm=False)
        assert club.channel_text().count(NO_DMS) == 1
        assert requests(club, "POST", mika.user.dm_channel) == 1
        assert await all_finished(club)


async def test_dms_opened_too_fast_are_tried_again(tmp_path):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        fail(club, "POST", mika.user.dm_channel, 400, 40003, times=1)
        await start(club, 1)
        await club.env.advance_time(61)
        assert "2♣" in buttons(club.dm(mika))
        assert NO_DMS not in club.channel_text()


async def test_while_dms_are_opened_too_fast_the_clock_waits_and_then_my_hand_is_pointed_to(tmp_path):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        fail(club, "POST", mika.user.dm_channel, 400, 40003)
        await start(club)
        await club.env.advance_time(29)
        assert NO_DMS not in club.channel_text()
        await club.env.advance_time(2)
        assert club.channel_text().count(NO_DMS) == 1
        await club.env.advance_time(118)
        assert club.awaited() == [mika]
        await club.env.advance_time(2)
        assert club.channel_text().count("ran out of time") == 1


async def test_a_bot_set_to_send_no_dms_sends_none(tmp_path):
    async with open_club(tmp_path, dms=False) as club:
        await start(club)
        assert not any(map(dms, club.people))


async def test_dms_closed_in_mid_game_are_mentioned_once(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, *_ = club.people
        await start(club)
        fail(club, "*", jo.user.dm_channel, 403, 50007)
        await lay(club, mika, "2♣")
        await club.tap(jo, club.board, "My hand")
        for label in ("3♣", "IN"):
            await club.tap(jo, club.private(jo), label)
        assert club.awaited() == [mika]
        assert club.channel_text().count(NO_DMS) == 1


async def test_a_player_who_wants_no_dms_gets_none_and_nothing_is_said(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, *_ = club.people
        await jo.slash(club.channel, "preferences")
        await club.tap(jo, club.private(jo), "DMs off")
        await start(club)
        assert dms(mika) and not dms(jo)

        await mika.slash(club.channel, "preferences")
        await club.tap(mika, club.private(mika), "DMs off")
        assert not dms(mika)
        assert NO_DMS not in club.channel_text()


async def test_a_deleted_dm_is_sent_again(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, *_ = club.people
        await start(club)
        await delete(club, club.dm(jo))
        await lay(club, mika, "2♣")
        assert len(dms(jo)) == 1
        assert "3♣" in buttons(club.dm(jo))


async def test_a_dm_too_old_to_edit_is_replaced_rather_than_left_stale(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, *_ = club.people
        await start(club)
        fail(club, "PATCH", jo.user.dm_channel, 400, 30046)
        await lay(club, mika, "2♣")
        assert len(dms(jo)) == 1
        assert "3♣" in buttons(club.dm(jo))


async def test_a_dm_that_cannot_be_reached_just_now_holds_up_nothing_and_catches_up(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, *_ = club.people
        await start(club)
        fail(club, "*", jo.user.dm_channel, 503)
        await lay(club, mika, "2♣")
        assert club.awaited() == [jo]
        assert "3♣" not in buttons(club.dm(jo))
        mend(club)
        await club.env.advance_time(60)
        assert "3♣" in buttons(club.dm(jo))
        assert NO_DMS not in club.channel_text()


async def test_a_dm_channel_stored_under_another_token_is_opened_afresh(tmp_path):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await club.bot.store.dm_channels.put(mika.id, 404)
        await start(club, 1)
        assert "2♣" in buttons(club.dm(mika))


async def test_hands_stay_current_when_tokens_are_over_fifteen_minutes_old(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, *_ = club.people
        await start(club, tempo="async")
        await lay(club, mika, "2♣")
        await club.tap(mika, club.board, "My hand")
        await club.env.advance_time(16 * 60)
        await lay(club, jo, "3♣")
        assert "5♣" in buttons(club.dm(mika))
        await club.tap(mika, club.board, "My hand")
        assert "5♣" in buttons(club.private(mika))


async def test_a_token_that_discord_refuses_early_gives_way_to_an_ordinary_edit(tmp_path):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await start(club)
        club.env.inject_error("PATCH", "/webhooks/*", status=401, code=50027, times=None)
        await lay(club, mika, "2♣")
        assert list(buttons(club.dm(mika))) == ["Details"]
        assert NO_DMS not in club.channel_text()


async def test_a_dm_channel_is_opened_once_from_the_lobby_and_nothing_is_sent_yet(tmp_path):
    async with open_club(tmp_path) as club:
        await club.lobby("anomie", 2)
        assert all([await club.bot.store.dm_channels.get(person.id) for person in club.people[:2]])
        assert not any(map(dms, club.people))
        await club.tap(club.people[0], club.board, "Start")
        assert sum(request.path == "/users/@me/channels" for request in club.env.http_requests) == 2
