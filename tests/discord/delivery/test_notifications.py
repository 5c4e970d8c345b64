import pytest

from tests.discord.support import PLAIN, dms, fail, lay, notifications, start
from tests.play.club import buttons, open_club, taps_in, text
from tests.play.positions import ANOMIE


def heard(club, person):
    return notifications(club, person.user.dm_channel)


async def test_someone_playing_along_hears_nothing(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, *_ = club.people
        await start(club)
        await lay(club, mika, "2♣")
        await club.env.advance_time(20)
        await club.taps(jo, "3♣")
        await club.env.advance_time(22)
        await club.taps(jo, "IN")
        assert heard(club, mika) == heard(club, jo) == notifications(club, club.channel) == []


async def test_someone_slow_hears_once_and_is_warned_once_through_restarts(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, *_ = club.people
        await start(club)
        await lay(club, mika, "2♣")
        await club.env.advance_time(46)
        [words] = heard(club, jo)
        assert words.startswith("Your turn in Anomie") and "2♣" in words
        await club.restart()
        await club.env.advance_time(40)
        await club.restart()
        assert ["nearly up" in words for words in heard(club, jo)] == [False, True]
        assert len(dms(jo)) == 1 and "3♣" in buttons(club.dm(jo))
        assert heard(club, mika) == notifications(club, club.channel) == []


@pytest.mark.parametrize("tempo", ["relaxed", "async"])
async def test_at_a_slow_tempo_it_comes_at_once_unless_they_have_just_played(tmp_path, tempo):
    async with open_club(tmp_path) as club:
        mika, jo, *_ = club.people
        await start(club, tempo=tempo)
        await lay(club, mika, "2♣")
        await lay(club, jo, "3♣")
        assert len(heard(club, mika)) == len(heard(club, jo)) == 1
        await club.env.advance_time(300)
        await lay(club, mika, "5♣")
        assert len(heard(club, mika)) == len(heard(club, jo)) == 2


async def test_with_dms_closed_it_comes_in_the_channel_and_becomes_the_board(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, *_ = club.people
        fail(club, "POST", jo.user.dm_channel, 403, 50007)
        await start(club)
        await lay(club, mika, "2♣")
        await club.env.advance_time(46)
        [words] = notifications(club, club.channel)
        assert words.startswith(f"{jo.mention} Your turn in Anomie")
        assert [post.id for post in club.channel.history() if buttons(post)] == [club.channel.last_message.id]
        assert club.awaited() == [jo]


@pytest.mark.parametrize(("tempo", "told"), [("live", 0), ("async", 1)])
async def test_the_last_dm_has_the_result_and_starts_the_next_game(tmp_path, tempo, told):
    async with open_club(tmp_path) as club:
        mika, jo, *_ = club.people
        await club.start_from("anomie", PLAIN | {"hands": [["2C"], ["3C"], ["3D"], ["3H"]]}, 2, tempo=tempo)
        await lay(club, mika, "2♣")
        before = len(heard(club, mika))
        await club.env.advance_time(300 * told)
        await lay(club, jo, "3♣")
        assert len(heard(club, mika)) == before + told
        assert "point" in text(club.dm(mika))
        await club.taps(mika, "Rematch")
        assert "Start" in buttons(club.board)


async def test_after_a_resume_the_hand_is_the_newest_thing(tmp_path):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await start(club)
        await club.tap(mika, club.board, "My hand")
        await mika.slash(club.channel, "table pause")
        await mika.slash(club.channel, "table resume")
        assert "2♣" in buttons(club.channel.history(viewer=mika)[-1])


async def test_a_hand_goes_on_being_edited_after_a_notification_is_refused(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, *_ = club.people
        await start(club, tempo="async")
        fail(club, "POST", jo.user.dm_channel, 403, 50007)
        await lay(club, mika, "2♣")
        assert len(notifications(club, club.channel)) == 1
        assert len(dms(jo)) == 1 and "3♣" in buttons(club.dm(jo))


@pytest.mark.parametrize("by_dm", [True, False])
async def test_the_hand_that_opened_a_form_stays_until_the_form_is_sent(tmp_path, by_dm):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await club.start_from("anomie", ANOMIE, 2)
        await club.tap(mika, club.board, "My hand")
        place, hand = (mika.user.dm_channel, club.dm(mika)) if by_dm else (club.channel, club.private(mika))
        opened = await club.press(mika, hand, "joker.lay")
        await mika.slash(club.channel, "table show")
        await club.env.advance_time(121)
        assert len(heard(club, mika)) == 1
        assert hand.id in [message.id for message in place.history(viewer=mika)]
        await (mika.user if by_dm else mika).submit_modal(opened, {"text": "swap the piles"})
        assert len(dms(mika)) == 1 and "Propose" in buttons(club.dm(mika))


async def test_a_panel_that_a_restart_left_stale_is_mended_by_tapping_its_joker(tmp_path):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await club.start_from("anomie", ANOMIE, 2)
        await club.tap(mika, club.board, "My hand")
        panel = club.private(mika)
        await club.restart()
        for _ in range(2):
            await club.press(mika, panel, "joker.lay")
        assert any(taps_in(each, "joker.write") for each in club.channel.history(viewer=mika) if each.id == panel.id)
