import pytest

from bot.engine.contract import Wait
from bot.host import play, seating
from bot.model import Draft, Person, Standing, Status, Words
from bot.refusals import Why
from bot.tempo import MINUTE
from tests.host.room import CHANNEL, JO, MIKA, MODERATOR, SWAP, adding

RUDE = "your mother was a hamster"
ADD = adding(SWAP)


def waits(room):
    return {prompt.wait for prompt in room.table.prompts()}


async def judge(room, move, standing):
    await room.do(play.judge_words, MODERATOR, [move], standing)


@pytest.mark.parametrize("standing", [Standing.SHOWN, Standing.STRUCK])
async def test_the_vote_opens_once_held_words_are_judged(room, standing):
    await room.lay_joker()
    await room.propose(held=True)
    assert room.time_left() == {None: MINUTE}
    await room.wait(50)
    await judge(room, 1, standing)
    assert room.time_left() == dict.fromkeys((1, 2, 3), MINUTE)


async def test_with_no_moderator_in_time_the_table_votes_without_the_words(room):
    await room.lay_joker()
    await room.propose(held=True)
    await room.wait(MINUTE)
    assert (waits(room), room.table.words[1].standing) == ({Wait.BALLOT}, Standing.HELD)


async def test_a_spree_with_no_typing_does_not_wait_for_a_moderator(room):
    await room.lay_joker(joker="spree")
    await room.move(MIKA, "go voters 1,2,3 held")
    await room.move(MIKA, ADD)
    await room.wait(10)
    assert waits(room) == {Wait.BALLOT}


async def test_a_spree_waits_until_all_of_its_words_are_judged(room):
    await room.lay_joker(joker="spree")
    await room.move(MIKA, "go voters 1,2,3 held")
    for text in ("one", "two"):
        await room.move(MIKA, ADD, Words(MIKA.id, text, Standing.HELD))
    await room.move(MIKA, "stop")
    await judge(room, 2, Standing.SHOWN)
    assert waits(room) == {Wait.REVIEW}
    await judge(room, 3, Standing.STRUCK)
    assert waits(room) == {Wait.BALLOT}


async def test_only_another_moderator_judges_words_and_struck_ones_never_return(room):
    await room.lay_joker()
    await room.propose(held=True)
    assert await room.refused(play.judge_words, JO, [1], Standing.SHOWN) is Why.MODERATOR_ONLY
    assert await room.refused(play.judge_words, Person(MIKA.id, moderator=True), [1], Standing.SHOWN) is Why.OWN_MOVE
    await judge(room, 1, Standing.STRUCK)
    assert await room.refused(play.judge_words, MODERATOR, [1], Standing.SHOWN) is Why.STALE


@pytest.mark.parametrize(("drafted", "kept"), [(f"{RUDE}!", False), ("swap the piles", True)])
async def test_striking_reaches_repeats_and_drafts_of_the_same_words_and_the_files_on_disk(room, drafted, kept):
    await room.lay_joker(people=2)
    for _ in range(2):
        await room.propose(text=RUDE)
        await room.move(JO, "vote object")
    await room.do(play.keep_draft, MIKA, Draft(room.table.prompt_for(0).id, "", drafted))
    assert RUDE.encode() in room.on_disk()
    await judge(room, 1, Standing.STRUCK)
    assert RUDE.encode() not in room.on_disk()
    assert (MIKA.id in room.state.drafts) is kept


async def test_forgetting_erases_name_and_words_everywhere_and_leaves_the_games_whole(room):
    await room.lay_joker(people=2)
    await room.propose(text=RUDE)
    await room.play_out()
    finished = room.table
    await room.lay_joker(people=2, channel=CHANNEL + 1)
    await room.propose(text=RUDE, held=True)

    await room.host.forget(MIKA.id)
    await room.settle()
    assert RUDE.encode() not in room.on_disk()
    assert b"Mika" not in room.on_disk()
    assert await room.host.store.tables.mentioning(MIKA.id) == [room.table.id]
    assert (await room.host.table(finished.id)).game.outcome() == finished.game.outcome()
    assert (room.state.people, waits(room)) == ([JO.id], {Wait.BALLOT})
    await room.play_out()
    assert room.state.status is Status.OVER
    assert await room.host.store.tables.mentioning(MIKA.id) == []


async def test_forgetting_does_not_report_success_while_the_bot_is_stopping(room):
    await room.lobby()
    await room.do(seating.leave, JO)
    await room.host.close()
    assert await room.at_once(room.host.forget(JO.id)) == [Why.SHUTTING_DOWN]
