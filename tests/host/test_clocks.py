import pytest

from bot.domain.refusals import Why
from bot.domain.tables import Draft, News, Presence, Status, Tempo
from bot.domain.tempo import DAY, HOUR, MINUTE, PAUSES_ALLOWED, RETRY_AT_LEAST, UNREACHABLE_LIMIT
from bot.engine.anomie.joker import idioms
from bot.engine.anomie.joker.effects import Cards, Party, Take
from bot.host import clocks, lobby, play, seating
from tests.host.harness import AL, CHANNEL, JO, MIKA, MODERATOR, NEWCOMER, SAM, TWO_MOVES


@pytest.mark.parametrize(("tempo", "seconds"), [(Tempo.LIVE, 120), (Tempo.RELAXED, 900), (Tempo.ASYNC, DAY)])
async def test_a_quiet_player_gets_one_reminder_and_then_a_computer_makes_that_move(harness, tempo, seconds):
    await harness.start("anomie", tempo=tempo)
    assert harness.time_left() == {0: seconds}
    await harness.wait(seconds - 1)
    assert (harness.news(News.REMINDED), harness.moves()) == ([MIKA.id], [])
    await harness.wait(1)
    assert harness.news(News.MISSED) == [MIKA.id]
    assert harness.moves()[0].startswith("0 play")
    assert MIKA.id in harness.state.people


async def test_a_second_pick_is_not_charged_for_waiting_on_someone_else_s_first(harness):
    pick = idioms.move(Cards(idioms.hand(Party.EACH), Take.PICKED, picker=Party.OWNER), idioms.hand(Party.OWNERS_LEFT))
    await harness.lay_joker(people=2)
    await harness.propose((pick, pick))
    await harness.move(JO, "vote allow")
    await harness.move(MIKA)
    await harness.wait(100)
    await harness.move(JO)
    assert harness.time_left() == {0: 120, 1: 120}


async def test_clocks_run_only_for_those_awaited(harness):
    await harness.start()
    await harness.wait(30)
    await harness.move(MIKA)
    await harness.move(JO, "signal heart")
    assert harness.time_left() == {1: 90, 2: 90, 3: 90}
    await harness.wait(90)
    assert harness.news(News.MISSED) == [JO.id, SAM.id, AL.id]
    assert harness.time_left() == dict.fromkeys(range(4), 120)


async def test_after_two_misses_a_computer_keeps_the_seat_until_they_return(harness):
    await harness.start(people=2)
    for _ in range(2):
        await harness.move(JO)
        await harness.wait(120)
    assert harness.state.seats[0].presence is Presence.AWAY
    assert harness.state.host == JO.id
    await harness.move(JO)
    assert harness.table.game.view().turn == 4

    await harness.wait(100)
    assert await harness.at_once((seating.come_back, MIKA), (seating.come_back, MIKA)) == [None, None]
    assert harness.news(News.RETURNED) == [MIKA.id]
    assert harness.time_left() == {0: 120, 1: 20}


async def test_a_move_between_two_misses_forgives_the_first(harness):
    await harness.start(people=1)
    await harness.wait(120)
    await harness.move(MIKA)
    await harness.wait(120)
    assert (harness.news(News.MISSED), harness.news(News.AWAY)) == ([MIKA.id] * 2, [])


async def test_a_click_just_after_its_deadline_is_refused_and_the_computer_moves(harness):
    await harness.restart(pace=1.5)
    await harness.start("anomie")
    click = harness.click(MIKA, "play 2C out")
    await harness.wait(120.5)
    assert await harness.refused(*click) is Why.TOO_LATE
    await harness.wait(1.5)
    assert harness.moves()[0].startswith("0 play")
    assert harness.news(News.MISSED) == [MIKA.id]


@pytest.mark.parametrize("click_first", [True, False])
async def test_a_click_that_meets_its_deadline_makes_either_the_move_or_the_miss(harness, click_first):
    await harness.start(people=1)
    jobs = [harness.click(MIKA), (clocks.expire,)]
    await harness.wait(119)
    harness.wall += 1
    whys = await harness.at_once(*(jobs if click_first else jobs[::-1]))
    assert whys == [None, None if click_first else Why.TOO_LATE]
    assert harness.news(News.MISSED) == ([] if click_first else [MIKA.id])
    assert harness.table.game.view().turn == 2


async def test_stepping_out_and_back_in_buys_no_time_but_a_newcomer_gets_a_full_clock(harness):
    await harness.start()
    await harness.wait(100)
    await harness.do(seating.leave, JO)
    await harness.do(seating.join, JO)
    await harness.do(seating.leave, SAM)
    await harness.do(seating.join, NEWCOMER)
    assert harness.time_left() == {0: 20, 1: 20, 2: 120, 3: 20}


async def test_all_tries_at_a_joker_share_a_clock_that_stands_still_during_the_vote(harness):
    await harness.lay_joker(people=2)
    assert harness.time_left() == {0: 5 * MINUTE}
    await harness.wait(100)
    await harness.do(play.keep_draft, MIKA, Draft(harness.table.prompt_for(0).id, "", "hmm"))
    await harness.propose(TWO_MOVES)
    assert harness.time_left() == {1: MINUTE}
    await harness.wait(20)
    await harness.move(JO, "vote object")
    assert harness.time_left() == {0: 200}
    await harness.wait(200)
    assert harness.moves()[-1] == "0 give up"
    assert harness.time_left() == {1: 120}


@pytest.mark.parametrize(("left", "for_the_retry"), [(30, 30), (2, RETRY_AT_LEAST)])
async def test_a_vote_that_outlasts_the_jokers_clock_leaves_time_for_a_retry(harness, left, for_the_retry):
    await harness.lay_joker(people=2)
    await harness.wait(5 * MINUTE - left)
    await harness.propose(TWO_MOVES)
    await harness.wait(35)
    await harness.do(clocks.pause, MIKA)
    await harness.restart(downtime=HOUR)
    await harness.wait(10 * MINUTE)
    await harness.do(clocks.resume, MIKA)
    await harness.do(seating.leave, MIKA)
    await harness.do(seating.join, MIKA)
    await harness.move(JO, "vote object")
    assert harness.time_left() == {0: for_the_retry}


async def test_a_joker_drawn_out_to_the_last_second_of_every_clock_still_ends(harness):
    await harness.lay_joker(people=2)
    began = harness.wall
    while harness.table.game.view().joker:
        await harness.wait(harness.time_left().expected[0] - 1)
        await harness.propose(TWO_MOVES)
        await harness.wait(MINUTE - 1)
        await harness.move(JO, "vote object")
    assert harness.wall - began < 5 * MINUTE + 3 * MINUTE + 2 * RETRY_AT_LEAST


async def test_silent_voters_abstain_and_are_not_charged_a_miss(harness):
    await harness.lay_joker()
    await harness.propose()
    await harness.wait(MINUTE)
    assert harness.moves()[-3:] == ["1 vote abstain", "2 vote abstain", "3 vote abstain"]
    assert harness.table.game.view().verdicts[0].stands
    assert [seat.misses for seat in harness.state.seats] == [0] * 4


async def test_a_kings_victim_has_their_own_clock(harness):
    await harness.start("anomie")
    await harness.wait(60)
    await harness.move(MIKA, "play KS in target 2")
    assert harness.time_left() == {2: 120}
    await harness.wait(120)
    assert harness.moves()[-1].startswith("2 discard")


async def test_a_pause_stops_clocks_and_moves_and_gives_the_time_back(harness):
    await harness.start("anomie")
    await harness.wait(50)
    click = harness.click(MIKA)
    assert await harness.refused(clocks.pause, JO) is Why.HOST_ONLY
    await harness.do(clocks.pause, MIKA)
    assert await harness.refused(clocks.pause, MIKA) is Why.PAUSED
    assert await harness.refused(*click) is Why.PAUSED
    await harness.wait(20 * MINUTE)
    await harness.do(clocks.resume, MODERATOR)
    assert await harness.refused(clocks.resume, MIKA) is Why.NOT_PAUSED
    assert harness.time_left() == {0: 70}


async def test_computers_wait_out_a_pause(harness):
    await harness.start("anomie")
    await harness.move(MIKA)
    await harness.do(clocks.pause, MIKA)
    await harness.do(seating.leave, JO)
    assert len(harness.moves()) == 1
    await harness.do(clocks.resume, MIKA)
    assert harness.time_left() == {2: 120}


async def test_pauses_end_by_themselves_and_run_out(harness):
    await harness.start("anomie")
    for _ in range(PAUSES_ALLOWED):
        await harness.do(clocks.pause, MIKA)
        await harness.wait(30 * MINUTE)
        assert harness.time_left() == {0: 120}
    assert await harness.refused(clocks.pause, MIKA) is Why.NO_PAUSES_LEFT


async def test_downtime_is_not_charged(harness):
    await harness.start("anomie")
    await harness.wait(50)
    await harness.restart(downtime=3 * DAY)
    assert harness.time_left() == {0: 70}
    await harness.wait(70)
    assert harness.news(News.MISSED) == [MIKA.id]


async def test_a_sleeping_computer_is_not_charged_and_boards_get_the_new_deadline(harness):
    await harness.start("anomie")
    await harness.wait(30)
    told = len(harness.told)
    harness.wall += 8 * HOUR
    await harness.wait(50)
    assert len(harness.told) == told + 1
    assert (harness.news(News.REMINDED), harness.time_left()) == ([], {0: 90})


async def test_a_lost_connection_is_not_charged_and_boards_get_the_new_deadline(harness):
    await harness.start("anomie")
    await harness.wait(50)
    harness.host.time.set_connected(False)
    await harness.wait(HOUR)
    told = len(harness.told)
    harness.host.time.set_connected(True)
    assert len(harness.told) == told + 1
    assert harness.time_left() == {0: 70}


@pytest.mark.parametrize("jumps", [(HOUR, HOUR), (-HOUR, HOUR), (45, 45, 45)])
async def test_no_jump_of_the_wall_clock_is_charged(harness, jumps):
    await harness.start("anomie")
    for jump in jumps:
        harness.wall += jump
        assert harness.time_left() == {0: 120}


async def test_a_process_that_is_stalled_twice_is_not_charged(harness):
    await harness.start("anomie")
    for _ in range(2):
        harness.wall, harness.ticks = harness.wall + HOUR, harness.ticks + HOUR
        assert harness.time_left() == {0: 120}


async def test_a_wall_clock_set_back_changes_no_deadline(harness):
    await harness.start("anomie")
    harness.wall -= HOUR
    assert harness.time_left() == {0: 120}


async def test_clocks_wait_while_the_channel_cannot_be_told(harness):
    await harness.start("anomie")
    await harness.wait(50)
    harness.host.time.channel_lost(harness.id)
    await harness.wait(HOUR)
    await harness.host.time.channel_found(harness.id)
    assert harness.time_left() == {0: 70}


async def test_clocks_that_wait_for_a_channel_still_wait_after_a_restart(harness):
    await harness.start("anomie")
    await harness.wait(50)
    harness.host.time.channel_lost(harness.id)
    await harness.wait(HOUR)
    await harness.restart()
    await harness.wait(HOUR)
    await harness.host.time.channel_found(harness.id)
    assert harness.time_left() == {0: 70}
    await harness.restart()
    await harness.wait(71)
    assert harness.news(News.MISSED) == [MIKA.id]


async def test_a_channel_that_fails_as_a_deadline_passes_does_not_close_the_table(harness):
    await harness.start("anomie")
    await harness.wait(119)
    harness.wall += 1
    harness.host.time.uptime.ring()
    harness.host.time.channel_lost(harness.id)
    await harness.settle()
    assert harness.state.status is Status.PLAYING
    await harness.wait(UNREACHABLE_LIMIT + 1)
    assert harness.news(News.UNREACHABLE) == [None]


async def test_computers_never_play_on_alone_and_a_frozen_table_closes(harness):
    await harness.start(people=1)
    await harness.wait(240)
    frozen = harness.moves()
    await harness.wait(30 * MINUTE - 1)
    assert (harness.state.status, harness.moves()) == (Status.PLAYING, frozen)
    await harness.wait(1)
    assert harness.news(News.DESERTED) == [None]
    assert harness.host.in_channel(CHANNEL) is None


async def test_a_frozen_table_thaws_for_whoever_comes_back(harness):
    await harness.start(people=2)
    await harness.wait(20 * MINUTE)
    await harness.do(seating.come_back, JO)
    assert (harness.state.host, harness.time_left()) == (JO.id, {1: 120})


async def test_an_idle_lobby_closes_and_frees_the_channel(harness):
    await harness.lobby(people=1)
    await harness.wait(20 * MINUTE)
    await harness.do(lobby.add_computer, MIKA)
    await harness.wait(30 * MINUTE - 1)
    assert harness.state.live
    await harness.wait(1)
    assert harness.news(News.IDLE) == [None]
    assert harness.host.in_channel(CHANNEL) is None


async def test_a_silent_hosts_lobby_passes_on_but_not_for_time_spent_waiting_alone(harness):
    await harness.lobby(people=1)
    await harness.wait(15 * MINUTE)
    await harness.do(seating.join, JO)
    await harness.wait(10 * MINUTE - 1)
    assert harness.state.host == MIKA.id
    await harness.wait(1)
    await harness.do(lobby.start, JO)
    assert harness.state.status is Status.PLAYING


async def test_a_silent_connection_costs_the_players_no_time(harness):
    await harness.start("anomie")
    await harness.wait(50)
    harness.host.time.set_connected(False, ago=15)
    await harness.restart(downtime=5)
    assert harness.time_left() == {0: 85}


@pytest.mark.parametrize(("people", "why"), [(1, Why.NO_PAUSES_LEFT_TO_STAY), (2, Why.NO_PAUSES_LEFT)])
async def test_leaving_is_advised_in_place_of_a_pause_only_if_one_can_come_back(harness, people, why):
    await harness.start(people=people)
    for _ in range(3):
        await harness.do(clocks.pause, MIKA)
        await harness.do(clocks.resume, MIKA)
    assert await harness.refused(clocks.pause, MIKA) is why
