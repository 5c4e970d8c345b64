import pytest

from bot.domain.refusals import Why
from bot.domain.tables import Draft, News, Status
from bot.engine.anomie.joker import idioms
from bot.engine.anomie.joker.effects import Cards, Party, Take
from bot.host import clocks, lobby, play, seating
from tests.host.harness import AL, CHANNEL, JO, MIKA, MODERATOR, NEWCOMER, SAM

PICK_ONE = (idioms.move(Cards(idioms.hand(), take=Take.PICKED, count=1, picker=Party.ME), idioms.OUT),)


async def on_their_turn(harness):
    await harness.start("anomie")
    return MIKA


async def as_a_kings_victim(harness):
    await harness.start("anomie")
    await harness.move(MIKA, "play KS in target 2")
    return SAM


async def drafting_a_joker(harness):
    await harness.lay_joker()
    await harness.do(play.keep_draft, MIKA, Draft(harness.table.prompt_for(0).id, "", "half a thought"))
    return MIKA


async def on_a_spree(harness):
    await harness.lay_joker(joker="spree")
    await harness.move(MIKA, "go voters 1,2,3")
    return MIKA


async def voting(harness):
    await harness.lay_joker()
    await harness.propose()
    return JO


async def picking_cards(harness):
    await harness.lay_joker(people=2)
    await harness.propose(PICK_ONE)
    return MIKA


PROMPTS = [on_their_turn, as_a_kings_victim, drafting_a_joker, on_a_spree, voting, picking_cards]


@pytest.mark.parametrize("reach", PROMPTS)
async def test_a_computer_answers_for_someone_who_leaves_and_they_can_come_back(harness, reach):
    person = await reach(harness)
    seat, made, click = harness.state.seat_of(person.id), len(harness.moves()), harness.click(person)
    await harness.do(seating.leave, person)
    assert harness.moves()[made].startswith(f"{seat} ")
    assert harness.table.prompt_for(seat) is None
    assert harness.table.ticking() and not harness.state.drafts
    assert await harness.refused(*click) is Why.NOT_SEATED

    await harness.do(seating.join, person)
    assert harness.state.seat_of(person.id) == seat
    await harness.play_out()
    assert harness.state.status is Status.OVER


@pytest.mark.parametrize("reach", PROMPTS)
async def test_a_restart_keeps_the_prompt_its_clock_and_its_buttons(harness, reach):
    person = await reach(harness)
    await harness.wait(4)
    before, left, click = harness.table, harness.time_left(), harness.click(person)
    await harness.restart(downtime=3600)
    assert harness.table is not before
    assert (harness.state, harness.table.log, harness.table.words) == (before.state, before.log, before.words)
    assert harness.time_left() == left.expected
    await harness.do(*click)
    assert harness.table.game.moves_made == before.game.moves_made + 1


async def test_computers_that_were_about_to_move_do_so_after_a_restart(harness):
    await harness.restart(pace=5)
    await harness.start(people=1)
    await harness.move(MIKA)
    await harness.restart()
    assert harness.table.game.view().turn == 2


async def test_a_card_locked_in_before_leaving_is_still_revealed(harness):
    await harness.start(people=2)
    card = harness.table.game.view(1).hand[5]
    await harness.move(JO, f"play {card}")
    await harness.do(seating.leave, JO)
    await harness.move(MIKA)
    assert harness.table.game.view().reveals[0].cards[1] == card


async def test_a_newcomer_takes_over_and_nobody_ever_holds_a_second_seat(harness):
    await harness.start()
    await harness.do(seating.leave, JO)
    await harness.do(seating.join, NEWCOMER)
    assert (harness.state.seat_of(NEWCOMER.id), harness.state.seat_of(JO.id)) == (1, None)
    await harness.do(seating.leave, SAM)
    assert await harness.refused(seating.join, JO) is Why.SEAT_TAKEN
    await harness.do(seating.leave, NEWCOMER)
    await harness.do(seating.join, JO)
    assert harness.state.seat_of(JO.id) == 1
    assert await harness.refused(seating.join, NEWCOMER) is Why.SEAT_TAKEN


async def test_a_newcomer_gets_a_computers_seat_before_a_leavers_and_never_an_away_players(harness):
    await harness.start(people=3)
    await harness.do(seating.leave, JO)
    await harness.do(seating.join, NEWCOMER)
    assert harness.state.seat_of(NEWCOMER.id) == 3
    await harness.do(seating.join, JO)
    await harness.wait(240)
    assert await harness.refused(seating.join, AL) is Why.FULL


async def test_a_person_displaces_a_computer_from_a_full_lobby(harness):
    await harness.lobby(people=3)
    await harness.do(lobby.add_computer, MIKA)
    assert await harness.refused(lobby.add_computer, MIKA) is Why.FULL
    await harness.do(seating.join, AL)
    assert await harness.refused(seating.join, NEWCOMER) is Why.FULL


@pytest.mark.parametrize("started", [False, True])
async def test_hosting_passes_on_and_the_last_to_leave_closes_the_table(harness, started):
    await (harness.start if started else harness.lobby)(people=2)
    await harness.do(seating.leave, MIKA)
    assert harness.state.host == JO.id
    assert await harness.refused(seating.end, MIKA) is Why.HOST_ONLY
    await harness.do(seating.leave, JO)
    assert harness.state.status is Status.CLOSED
    assert harness.host.in_channel(CHANNEL) is None


async def test_a_removed_host_has_no_say_even_while_everyone_else_is_away(harness):
    await harness.start(people=2)
    for _ in range(2):
        await harness.move(MIKA)
        await harness.wait(120)
    await harness.do(seating.remove, MODERATOR, MIKA.id)
    assert await harness.refused(seating.end, MIKA) is Why.HOST_ONLY
    assert await harness.refused(clocks.pause, MIKA) is Why.HOST_ONLY


async def test_most_of_the_others_can_vote_someone_out_for_good(harness):
    await harness.start()
    await harness.do(seating.remove, JO, MIKA.id)
    assert await harness.refused(seating.remove, JO, MIKA.id) is Why.ALREADY_VOTED
    assert await harness.refused(seating.remove, NEWCOMER, MIKA.id) is Why.NOT_SEATED
    assert MIKA.id in harness.state.people
    await harness.do(seating.remove, SAM, MIKA.id)
    assert (harness.news(News.REMOVED), harness.state.host) == ([MIKA.id], JO.id)
    assert await harness.refused(seating.remove, AL, MIKA.id) is Why.THEY_ARE_NOT_SEATED
    assert await harness.refused(seating.join, MIKA) is Why.BARRED
    assert await harness.refused(lobby.invite, JO, MIKA.id) is Why.THEY_ARE_BARRED


async def test_one_person_cannot_vote_another_out_even_as_host(harness):
    await harness.start(people=2)
    assert await harness.refused(seating.remove, MIKA, JO.id) is Why.TOO_FEW_TO_VOTE


async def test_only_the_host_or_a_moderator_removes_someone_from_a_lobby(harness):
    await harness.lobby()
    assert await harness.refused(seating.remove, JO, SAM.id) is Why.HOST_ONLY
    await harness.do(seating.remove, MIKA, SAM.id)
    await harness.do(seating.remove, MODERATOR, MIKA.id)
    assert (harness.state.people, harness.state.host) == ([JO.id, AL.id], JO.id)


async def test_a_removal_carries_into_the_rematch(harness):
    await harness.start("anomie", people=2)
    await harness.do(seating.remove, MODERATOR, JO.id)
    await harness.play_out()
    old = harness.table
    assert await harness.at_once(harness.host.rematch(old, JO, old.state.setup)) == [Why.BARRED]
    harness.id = (await harness.host.rematch(old, MIKA, old.state.setup)).id
    assert await harness.refused(seating.join, JO) is Why.BARRED


async def test_an_invitation_only_table_admits_its_guests_and_its_founder(harness):
    await harness.lobby(people=1, invite_only=True)
    assert await harness.refused(seating.join, JO) is Why.NOT_INVITED
    assert await harness.refused(lobby.invite, JO, JO.id) is Why.HOST_ONLY
    await harness.do(lobby.invite, MIKA, JO.id)
    await harness.do(seating.join, JO)
    await harness.do(seating.leave, MIKA)
    await harness.do(seating.join, MIKA)
    await harness.do(lobby.start, JO)
    assert await harness.refused(seating.join, NEWCOMER) is Why.NOT_INVITED
