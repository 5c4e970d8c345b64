import pytest

from bot.engine.anomie.joker import idioms
from bot.engine.anomie.joker.effects import Cards, Party, Take
from bot.host import clocks, lobby, play, seating
from bot.model import Draft, News, Presence, Status, Tempo
from bot.refusals import Why
from bot.tempo import DAY, HOUR, MINUTE, PAUSES_ALLOWED, UNHEARD_LIMIT
from tests.host.room import AL, CHANNEL, JO, MIKA, MODERATOR, NEWCOMER, SAM


@pytest.mark.parametrize(("tempo", "seconds"), [(Tempo.LIVE, 120), (Tempo.RELAXED, 900), (Tempo.ASYNC, DAY)])
async def test_a_quiet_player_gets_one_reminder_and_then_a_computer_makes_that_move(room, tempo, seconds):
    await room.start("anomie", tempo=tempo)
    assert room.time_left() == {0: seconds}
    await room.wait(seconds - 1)
    assert (room.news(News.REMINDED), room.moves()) == ([MIKA.id], [])
    await room.wait(1)
    assert room.news(News.MISSED) == [MIKA.id]
    assert room.moves()[0].startswith("0 play")
    assert MIKA.id in room.state.people


async def test_a_second_pick_is_not_charged_for_waiting_on_someone_else_s_first(room):
    pick = idioms.move(Cards(idioms.hand(Party.EACH), Take.PICKED, picker=Party.OWNER), idioms.hand(Party.OWNERS_LEFT))
    await room.lay_joker(people=2)
    await room.propose((pick, pick))
    await room.move(JO, "vote allow")
    await room.move(MIKA)
    await room.wait(100)
    await room.move(JO)
    assert room.time_left() == {0: 120, 1: 120}


async def test_clocks_run_only_for_those_awaited(room):
    await room.start()
    await room.wait(30)
    await room.move(MIKA)
    await room.move(JO, "signal heart")
    assert room.time_left() == {1: 90, 2: 90, 3: 90}
    await room.wait(90)
    assert room.news(News.MISSED) == [JO.id, SAM.id, AL.id]
    assert room.time_left() == dict.fromkeys(range(4), 120)


async def test_after_two_misses_a_computer_keeps_the_seat_until_they_return(room):
    await room.start(people=2)
    for _ in range(2):
        await room.move(JO)
        await room.wait(120)
    assert room.state.seats[0].presence is Presence.AWAY
    assert room.state.host == JO.id
    await room.move(JO)
    assert room.table.game.view().turn == 4

    await room.wait(100)
    assert await room.at_once((seating.come_back, MIKA), (seating.come_back, MIKA)) == [None, None]
    assert room.news(News.RETURNED) == [MIKA.id]
    assert room.time_left() == {0: 120, 1: 20}


async def test_a_move_between_two_misses_forgives_the_first(room):
    await room.start(people=1)
    await room.wait(120)
    await room.move(MIKA)
    await room.wait(120)
    assert (room.news(News.MISSED), room.news(News.AWAY)) == ([MIKA.id] * 2, [])


async def test_a_click_just_after_its_deadline_is_refused_and_the_computer_moves(room):
    await room.restart(pace=1.5)
    await room.start("anomie")
    click = room.click(MIKA, "play 2C out")
    await room.wait(120.5)
    assert await room.refused(*click) is Why.TOO_LATE
    await room.wait(1.5)
    assert room.moves()[0].startswith("0 play")
    assert room.news(News.MISSED) == [MIKA.id]


@pytest.mark.parametrize("click_first", [True, False])
async def test_a_click_that_meets_its_deadline_makes_either_the_move_or_the_miss(room, click_first):
    await room.start(people=1)
    jobs = [room.click(MIKA), (clocks.expire,)]
    await room.wait(119)
    room.wall += 1
    whys = await room.at_once(*(jobs if click_first else jobs[::-1]))
    assert whys == [None, None if click_first else Why.TOO_LATE]
    assert room.news(News.MISSED) == ([] if click_first else [MIKA.id])
    assert room.table.game.view().turn == 2


async def test_stepping_out_and_back_in_buys_no_time_but_a_newcomer_gets_a_full_clock(room):
    await room.start()
    await room.wait(100)
    await room.do(seating.leave, JO)
    await room.do(seating.join, JO)
    await room.do(seating.leave, SAM)
    await room.do(seating.join, NEWCOMER)
    assert room.time_left() == {0: 20, 1: 20, 2: 120, 3: 20}


async def test_a_whole_joker_has_one_deadline_retries_included(room):
    await room.lay_joker(people=2)
    assert room.time_left() == {0: 5 * MINUTE}
    await room.wait(100)
    await room.do(play.keep_draft, MIKA, Draft(room.table.prompt_for(0).id, "", "hmm"))
    await room.propose()
    assert room.time_left() == {1: MINUTE}
    await room.wait(20)
    await room.move(JO, "vote object")
    assert room.time_left() == {0: 180}
    await room.wait(180)
    assert room.moves()[-1] == "0 give up"
    assert room.time_left() == {1: 120}


async def test_a_vote_that_outlasts_the_jokers_deadline_is_heard_out_but_leaves_no_retry(room):
    await room.lay_joker(people=2)
    await room.wait(290)
    await room.propose()
    await room.wait(50)
    await room.move(JO, "vote object")
    assert room.moves()[-2:] == ["1 vote object", "0 give up"]


async def test_silent_voters_abstain_and_are_not_charged_a_miss(room):
    await room.lay_joker()
    await room.propose()
    await room.wait(MINUTE)
    assert room.moves()[-3:] == ["1 vote abstain", "2 vote abstain", "3 vote abstain"]
    assert room.table.game.view().verdicts[0].stands
    assert [seat.misses for seat in room.state.seats] == [0] * 4


async def test_a_kings_victim_has_their_own_clock(room):
    await room.start("anomie")
    await room.wait(60)
    await room.move(MIKA, "play KS in target 2")
    assert room.time_left() == {2: 120}
    await room.wait(120)
    assert room.moves()[-1].startswith("2 discard")


async def test_a_pause_stops_clocks_and_moves_and_gives_the_time_back(room):
    await room.start("anomie")
    await room.wait(50)
    click = room.click(MIKA)
    assert await room.refused(clocks.pause, JO) is Why.HOST_ONLY
    await room.do(clocks.pause, MIKA)
    assert await room.refused(clocks.pause, MIKA) is Why.PAUSED
    assert await room.refused(*click) is Why.PAUSED
    await room.wait(20 * MINUTE)
    await room.do(clocks.resume, MODERATOR)
    assert await room.refused(clocks.resume, MIKA) is Why.NOT_PAUSED
    assert room.time_left() == {0: 70}


async def test_computers_wait_out_a_pause(room):
    await room.start("anomie")
    await room.move(MIKA)
    await room.do(clocks.pause, MIKA)
    await room.do(seating.leave, JO)
    assert len(room.moves()) == 1
    await room.do(clocks.resume, MIKA)
    assert room.time_left() == {2: 120}


async def test_pauses_end_by_themselves_and_run_out(room):
    await room.start("anomie")
    for _ in range(PAUSES_ALLOWED):
        await room.do(clocks.pause, MIKA)
        await room.wait(30 * MINUTE)
        assert room.time_left() == {0: 120}
    assert await room.refused(clocks.pause, MIKA) is Why.NO_PAUSES_LEFT


async def test_downtime_is_not_charged(room):
    await room.start("anomie")
    await room.wait(50)
    await room.restart(downtime=3 * DAY)
    assert room.time_left() == {0: 70}
    await room.wait(70)
    assert room.news(News.MISSED) == [MIKA.id]


async def test_a_sleeping_computer_is_not_charged_and_boards_get_the_new_deadline(room):
    await room.start("anomie")
    await room.wait(30)
    told = len(room.told)
    room.wall += 8 * HOUR
    await room.wait(50)
    assert len(room.told) == told + 1
    assert (room.news(News.REMINDED), room.time_left()) == ([], {0: 90})


async def test_a_lost_connection_is_not_charged_and_boards_get_the_new_deadline(room):
    await room.start("anomie")
    await room.wait(50)
    room.host.time.set_connected(False)
    await room.wait(HOUR)
    told = len(room.told)
    room.host.time.set_connected(True)
    assert len(room.told) == told + 1
    assert room.time_left() == {0: 70}


async def test_a_wall_clock_set_back_changes_no_deadline(room):
    await room.start("anomie")
    room.wall -= HOUR
    assert room.time_left() == {0: 120}


async def test_clocks_wait_while_the_channel_cannot_be_told(room):
    await room.start("anomie")
    await room.wait(50)
    room.host.time.unheard(room.id)
    await room.wait(HOUR)
    await room.host.time.heard(room.id)
    assert room.time_left() == {0: 70}


async def test_clocks_that_wait_for_a_channel_still_wait_after_a_restart(room):
    await room.start("anomie")
    await room.wait(50)
    room.host.time.unheard(room.id)
    await room.wait(HOUR)
    await room.restart()
    await room.wait(HOUR)
    await room.host.time.heard(room.id)
    assert room.time_left() == {0: 70}
    await room.restart()
    await room.wait(71)
    assert room.news(News.MISSED) == [MIKA.id]


async def test_a_channel_that_fails_as_a_deadline_passes_does_not_close_the_table(room):
    await room.start("anomie")
    await room.wait(119)
    room.wall += 1
    room.host.time.uptime._ring()
    room.host.time.unheard(room.id)
    await room.settle()
    assert room.state.status is Status.PLAYING
    await room.wait(UNHEARD_LIMIT)
    assert room.news(News.UNREACHABLE) == [None]


async def test_computers_never_play_on_alone_and_a_frozen_table_closes(room):
    await room.start(people=1)
    await room.wait(240)
    frozen = room.moves()
    await room.wait(30 * MINUTE - 1)
    assert (room.state.status, room.moves()) == (Status.PLAYING, frozen)
    await room.wait(1)
    assert room.news(News.DESERTED) == [None]
    assert room.host.in_channel(CHANNEL) is None


async def test_a_frozen_table_thaws_for_whoever_comes_back(room):
    await room.start(people=2)
    await room.wait(20 * MINUTE)
    await room.do(seating.come_back, JO)
    assert (room.state.host, room.time_left()) == (JO.id, {1: 120})


async def test_an_idle_lobby_closes_and_frees_the_channel(room):
    await room.lobby(people=1)
    await room.wait(20 * MINUTE)
    await room.do(lobby.add_computer, MIKA)
    await room.wait(30 * MINUTE - 1)
    assert room.state.live
    await room.wait(1)
    assert room.news(News.IDLE) == [None]
    assert room.host.in_channel(CHANNEL) is None


async def test_a_silent_hosts_lobby_passes_on_but_not_for_time_spent_waiting_alone(room):
    await room.lobby(people=1)
    await room.wait(15 * MINUTE)
    await room.do(seating.join, JO)
    await room.wait(10 * MINUTE - 1)
    assert room.state.host == MIKA.id
    await room.wait(1)
    await room.do(lobby.start, JO)
    assert room.state.status is Status.PLAYING
