import pytest

from bot.engine.anomie.joker import idioms
from bot.engine.anomie.joker.effects import Cards, Party, Take
from bot.host import clocks, lobby, play, seating
from bot.model import Draft, News, Status
from bot.refusals import Why
from tests.host.room import AL, CHANNEL, JO, MIKA, MODERATOR, NEWCOMER, SAM

PICK_ONE = (idioms.move(Cards(idioms.hand(), take=Take.PICKED, count=1, picker=Party.ME), idioms.OUT),)


async def on_their_turn(room):
    await room.start("anomie")
    return MIKA


async def as_a_kings_victim(room):
    await room.start("anomie")
    await room.move(MIKA, "play KS in target 2")
    return SAM


async def drafting_a_joker(room):
    await room.lay_joker()
    await room.do(play.keep_draft, MIKA, Draft(room.table.prompt_for(0).id, "", "half a thought"))
    return MIKA


async def on_a_spree(room):
    await room.lay_joker(joker="spree")
    await room.move(MIKA, "go voters 1,2,3")
    return MIKA


async def voting(room):
    await room.lay_joker()
    await room.propose()
    return JO


async def picking_cards(room):
    await room.lay_joker(people=2)
    await room.propose(PICK_ONE)
    await room.move(JO, "vote allow")
    return MIKA


PROMPTS = [on_their_turn, as_a_kings_victim, drafting_a_joker, on_a_spree, voting, picking_cards]


@pytest.mark.parametrize("reach", PROMPTS)
async def test_a_computer_answers_for_someone_who_leaves_and_they_can_come_back(room, reach):
    person = await reach(room)
    seat, made, click = room.state.seat_of(person.id), len(room.moves()), room.click(person)
    await room.do(seating.leave, person)
    assert room.moves()[made].startswith(f"{seat} ")
    assert room.table.prompt_for(seat) is None
    assert room.table.ticking() and not room.state.drafts
    assert await room.refused(*click) is Why.NOT_SEATED

    await room.do(seating.join, person)
    assert room.state.seat_of(person.id) == seat
    await room.play_out()
    assert room.state.status is Status.OVER


@pytest.mark.parametrize("reach", PROMPTS)
async def test_a_restart_keeps_the_prompt_its_clock_and_its_buttons(room, reach):
    person = await reach(room)
    await room.wait(4)
    before, left, click = room.table, room.time_left(), room.click(person)
    await room.restart(downtime=3600)
    assert room.table is not before
    assert (room.state, room.table.log, room.table.words) == (before.state, before.log, before.words)
    assert room.time_left() == left.expected
    await room.do(*click)
    assert room.table.game.moves_made == before.game.moves_made + 1


async def test_computers_that_were_about_to_move_do_so_after_a_restart(room):
    await room.restart(pace=5)
    await room.start(people=1)
    await room.move(MIKA)
    await room.restart()
    assert room.table.game.view().turn == 2


@pytest.mark.logs_errors
@pytest.mark.parametrize("damage", ["UPDATE tables SET state = '{'", "UPDATE log SET move = '9 fly', notice = NULL"])
async def test_one_unreadable_game_does_not_stop_the_rest(room, damage):
    await room.start()
    broken = room.id
    await room.host.store.database.write((damage, ()))
    await room.start(channel=CHANNEL + 1)
    await room.restart()
    assert list(room.host.live) == [room.id]
    assert await room.at_once(room.host.table(broken)) == [Why.UNREADABLE]


async def test_a_card_locked_in_before_leaving_is_still_revealed(room):
    await room.start(people=2)
    card = room.table.game.view(1).hand[5]
    await room.move(JO, f"play {card}")
    await room.do(seating.leave, JO)
    await room.move(MIKA)
    assert room.table.game.view().reveals[0].cards[1] == card


async def test_a_newcomer_takes_over_and_nobody_ever_holds_a_second_seat(room):
    await room.start()
    await room.do(seating.leave, JO)
    await room.do(seating.join, NEWCOMER)
    assert (room.state.seat_of(NEWCOMER.id), room.state.seat_of(JO.id)) == (1, None)
    await room.do(seating.leave, SAM)
    assert await room.refused(seating.join, JO) is Why.SEAT_TAKEN
    await room.do(seating.leave, NEWCOMER)
    await room.do(seating.join, JO)
    assert room.state.seat_of(JO.id) == 1
    assert await room.refused(seating.join, NEWCOMER) is Why.SEAT_TAKEN


async def test_a_newcomer_gets_a_computers_seat_before_a_leavers_and_never_an_away_players(room):
    await room.start(people=3)
    await room.do(seating.leave, JO)
    await room.do(seating.join, NEWCOMER)
    assert room.state.seat_of(NEWCOMER.id) == 3
    await room.do(seating.join, JO)
    await room.wait(240)
    assert await room.refused(seating.join, AL) is Why.FULL


async def test_a_person_displaces_a_computer_from_a_full_lobby(room):
    await room.lobby(people=3)
    await room.do(lobby.add_computer, MIKA)
    assert await room.refused(lobby.add_computer, MIKA) is Why.FULL
    await room.do(seating.join, AL)
    assert await room.refused(seating.join, NEWCOMER) is Why.FULL


@pytest.mark.parametrize("started", [False, True])
async def test_hosting_passes_on_and_the_last_to_leave_closes_the_table(room, started):
    await (room.start if started else room.lobby)(people=2)
    await room.do(seating.leave, MIKA)
    assert room.state.host == JO.id
    assert await room.refused(seating.end, MIKA) is Why.HOST_ONLY
    await room.do(seating.leave, JO)
    assert room.state.status is Status.CLOSED
    assert room.host.in_channel(CHANNEL) is None


async def test_a_removed_host_has_no_say_even_while_everyone_else_is_away(room):
    await room.start(people=2)
    for _ in range(2):
        await room.move(MIKA)
        await room.wait(120)
    await room.do(seating.remove, MODERATOR, MIKA.id)
    assert await room.refused(seating.end, MIKA) is Why.HOST_ONLY
    assert await room.refused(clocks.pause, MIKA) is Why.HOST_ONLY


async def test_most_of_the_others_can_vote_someone_out_for_good(room):
    await room.start()
    await room.do(seating.remove, JO, MIKA.id)
    assert await room.refused(seating.remove, JO, MIKA.id) is Why.ALREADY_VOTED
    assert await room.refused(seating.remove, NEWCOMER, MIKA.id) is Why.NOT_SEATED
    assert MIKA.id in room.state.people
    await room.do(seating.remove, SAM, MIKA.id)
    assert (room.news(News.REMOVED), room.state.host) == ([MIKA.id], JO.id)
    assert await room.refused(seating.remove, AL, MIKA.id) is Why.THEY_ARE_NOT_SEATED
    assert await room.refused(seating.join, MIKA) is Why.BARRED
    assert await room.refused(lobby.invite, JO, MIKA.id) is Why.THEY_ARE_BARRED


async def test_one_person_cannot_vote_another_out_even_as_host(room):
    await room.start(people=2)
    assert await room.refused(seating.remove, MIKA, JO.id) is Why.TOO_FEW_TO_VOTE


async def test_only_the_host_or_a_moderator_removes_someone_from_a_lobby(room):
    await room.lobby()
    assert await room.refused(seating.remove, JO, SAM.id) is Why.HOST_ONLY
    await room.do(seating.remove, MIKA, SAM.id)
    await room.do(seating.remove, MODERATOR, MIKA.id)
    assert (room.state.people, room.state.host) == ([JO.id, AL.id], JO.id)


async def test_a_removal_carries_into_the_rematch(room):
    await room.start("anomie", people=2)
    await room.do(seating.remove, MODERATOR, JO.id)
    await room.play_out()
    old = room.table
    assert await room.at_once(room.host.rematch(old, JO, old.state.setup)) == [Why.BARRED]
    room.id = (await room.host.rematch(old, MIKA, old.state.setup)).id
    assert await room.refused(seating.join, JO) is Why.BARRED


async def test_an_invitation_only_table_admits_its_guests_and_its_founder(room):
    await room.lobby(people=1, invite_only=True)
    assert await room.refused(seating.join, JO) is Why.NOT_INVITED
    assert await room.refused(lobby.invite, JO, JO.id) is Why.HOST_ONLY
    await room.do(lobby.invite, MIKA, JO.id)
    await room.do(seating.join, JO)
    await room.do(seating.leave, MIKA)
    await room.do(seating.join, MIKA)
    await room.do(lobby.start, JO)
    assert await room.refused(seating.join, NEWCOMER) is Why.NOT_INVITED
