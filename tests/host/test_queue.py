from collections import Counter

from bot.domain.limits import QUEUE_LENGTH
from bot.domain.refusals import Why
from bot.domain.tables import News, Person, Status
from bot.host import lobby, seating
from tests.host.harness import AL, CHANNEL, JO, MIKA, MODERATOR, NEWCOMER, PEOPLE, SAM

SIXTH = Person(107, "Oz")
FRIENDS = {person.id: person for person in (*PEOPLE, NEWCOMER, SIXTH)}


async def finish(harness):
    while harness.state.live:
        await harness.move(FRIENDS[harness.state.seats[harness.table.ticking()[0][0].seat].user])


async def rematch(harness, *people):
    old = harness.table
    for person in people:
        harness.id = (await harness.host.rematch(old, person, old.state.setup)).id


async def test_whoever_has_waited_longest_gets_a_seat_that_is_freed_in_the_lobby_or_the_game(harness):
    await harness.lobby()
    for person in (NEWCOMER, SIXTH):
        await harness.do(seating.join_or_wait, person)
    assert await harness.refused(seating.join_or_wait, SIXTH) is Why.ALREADY_QUEUED
    await harness.do(seating.leave, JO)
    assert (harness.state.people[-1], harness.state.queue) == (NEWCOMER.id, [SIXTH.id])
    await harness.do(lobby.start, MIKA)
    await harness.restart()
    await harness.do(seating.leave, SAM)
    assert (harness.state.seat_of(SIXTH.id), harness.state.queue) == (1, [])
    assert harness.state.names[SIXTH.id] == "Oz"
    assert await harness.refused(seating.stop_waiting, SIXTH) is Why.ALREADY_SEATED


async def test_someone_who_has_seen_a_hand_waits_for_the_next_game_and_not_for_another_seat(harness):
    await harness.start()
    await harness.do(seating.leave, JO)
    await harness.do(seating.join_or_wait, NEWCOMER)
    await harness.do(seating.join_or_wait, JO)
    await harness.do(seating.leave, SAM)
    assert harness.state.queue == [JO.id]
    await finish(harness)
    await rematch(harness, MIKA)
    assert harness.state.lineup == [JO.id, MIKA.id, NEWCOMER.id, AL.id]


async def test_the_queue_is_bounded_and_can_be_left_or_be_removed_from(harness):
    await harness.start()
    waiting = [Person(200 + n, "Guest") for n in range(QUEUE_LENGTH)]
    for person in waiting:
        await harness.do(seating.join_or_wait, person)
    assert await harness.refused(seating.join_or_wait, NEWCOMER) is Why.FULL
    await harness.do(seating.stop_waiting, waiting[0])
    assert await harness.refused(seating.remove, JO, waiting[1].id) is Why.HOST_ONLY
    await harness.do(seating.remove, MODERATOR, waiting[1].id)
    assert harness.state.queue == [person.id for person in waiting[2:]]
    assert await harness.refused(seating.join_or_wait, waiting[1]) is Why.BARRED


async def test_six_friends_sit_out_in_turn_however_fast_they_tap(harness):
    await harness.lobby()
    for person in (NEWCOMER, SIXTH):
        await harness.do(seating.join_or_wait, person)
    sat_out = Counter(harness.state.queue)
    for _ in range(2):
        await harness.do(lobby.start, FRIENDS[harness.state.host])
        await finish(harness)
        await rematch(harness, *FRIENDS.values())
        sat_out.update(harness.state.queue)
    assert sat_out == dict.fromkeys(FRIENDS, 1)
    assert harness.state.series.games == 2


async def test_a_rematch_deals_in_only_those_who_tapped(harness):
    await harness.start()
    await harness.do(seating.join_or_wait, NEWCOMER)
    await finish(harness)
    await rematch(harness, AL, Person(JO.id))
    assert harness.news(News.NEXT_UP) == [NEWCOMER.id]
    await harness.do(lobby.start, AL)
    assert harness.state.status is Status.PLAYING
    assert set(harness.state.people) == {AL.id, JO.id}
    assert harness.state.names == {AL.id: "Al", JO.id: "Jo", NEWCOMER.id: "Nia"}


async def test_someone_in_the_queue_who_misses_start_keeps_their_place_game_after_game(harness):
    await harness.start()
    await harness.do(seating.join_or_wait, NEWCOMER)
    for _ in range(2):
        await finish(harness)
        await rematch(harness, *PEOPLE)
        await harness.do(lobby.start, MIKA)
        await harness.restart()
    await harness.do(seating.join_or_wait, SIXTH)
    assert harness.state.queue == [NEWCOMER.id, SIXTH.id]
    await finish(harness)
    await rematch(harness, *PEOPLE, SIXTH, NEWCOMER)
    assert {NEWCOMER.id, SIXTH.id} <= set(harness.state.people)


async def test_someone_who_missed_start_is_given_a_seat_only_once_they_tap(harness):
    await harness.start()
    await harness.do(seating.join_or_wait, NEWCOMER)
    await finish(harness)
    await rematch(harness, MIKA)
    await harness.do(lobby.start, MIKA)
    assert (harness.state.people, harness.state.queue) == ([MIKA.id], [NEWCOMER.id])
    await harness.do(seating.join_or_wait, NEWCOMER)
    assert (harness.state.people, harness.state.queue) == ([MIKA.id, NEWCOMER.id], [])


async def one_game_of_anomie(harness):
    await harness.start("anomie")
    await finish(harness)
    assert harness.state.series.wins
    return harness.table


async def test_leaving_and_joining_a_rematch_lobby_keeps_ones_wins(harness):
    first = await one_game_of_anomie(harness)
    await rematch(harness, *PEOPLE)
    for person in PEOPLE:
        await harness.do(seating.leave, person)
        await harness.do(seating.join_or_wait, person)
    await harness.do(lobby.start, FRIENDS[harness.state.host])
    assert harness.state.series == first.state.series


async def test_a_series_outlasts_a_game_that_was_ended(harness):
    first = await one_game_of_anomie(harness)
    await rematch(harness, *PEOPLE)
    await harness.do(lobby.start, MIKA)
    await harness.do(seating.end, MIKA)
    await rematch(harness, JO)
    assert harness.state.series == first.state.series


async def test_an_old_rematch_button_carries_on_from_the_newest_game(harness):
    first = await one_game_of_anomie(harness)
    await rematch(harness, *PEOPLE)
    await harness.do(lobby.start, MIKA)
    assert await harness.at_once(harness.host.rematch(first, JO, first.state.setup)) == [Why.CHANNEL_BUSY]
    await finish(harness)
    second = harness.table
    await harness.restart()
    await harness.at_once(
        *(harness.host.rematch(old, who, old.state.setup) for old, who in ((first, JO), (second, AL)))
    )
    third = harness.host.in_channel(CHANNEL).state
    assert (third.series, third.series.games, set(third.people)) == (second.state.series, 2, {JO.id, AL.id})


async def test_someone_who_leaves_the_queue_of_a_rematch_gives_up_their_claim_to_a_seat(harness):
    await harness.start()
    await harness.do(seating.join_or_wait, NEWCOMER)
    await finish(harness)
    await rematch(harness, *PEOPLE, NEWCOMER)
    assert harness.state.queue == [AL.id] and AL.id in harness.state.lineup
    await harness.do(seating.stop_waiting, AL)
    assert harness.state.lineup == [NEWCOMER.id, MIKA.id, JO.id, SAM.id]


async def test_forgetting_someone_takes_them_out_of_the_queue(harness):
    await harness.start()
    await harness.do(seating.join_or_wait, NEWCOMER)
    await harness.host.forget(NEWCOMER.id)
    assert harness.state.queue == []
    await finish(harness)
    assert NEWCOMER.id not in harness.state.mentioned
