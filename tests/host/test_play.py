import pytest

from bot.domain.refusals import Why
from bot.domain.tables import Clearance, Draft, Person, Status, Words
from bot.domain.tempo import MINUTE
from bot.engine.anomie.joker.effects import HouseRule
from bot.engine.contract import Wait
from bot.host import play, seating
from tests.host.harness import CHANNEL, GUILD, JO, MIKA, MODERATOR, SWAP, adding

RUDE = "your mother was a hamster"
ADD = adding(SWAP)
HONOUR = (HouseRule(),)
"""Computers abstain on it, so one other person decides."""


def waits(harness):
    return {prompt.wait for prompt in harness.table.prompts()}


async def judge(harness, move, clearance):
    await harness.do(play.judge_words, MODERATOR, [move], clearance)


@pytest.mark.parametrize("clearance", [Clearance.SHOWN, Clearance.STRUCK])
async def test_the_vote_opens_once_held_words_are_judged(harness, clearance):
    await harness.lay_joker()
    await harness.propose(held=True)
    assert harness.time_left() == {None: MINUTE}
    await harness.wait(50)
    await judge(harness, 1, clearance)
    assert harness.time_left() == dict.fromkeys((1, 2, 3), MINUTE)


async def test_with_no_moderator_in_time_the_table_votes_without_the_words(harness):
    await harness.lay_joker()
    await harness.propose(held=True)
    await harness.wait(MINUTE)
    assert (waits(harness), harness.table.words[1].clearance) == ({Wait.BALLOT}, Clearance.HELD)


async def test_a_spree_with_no_typing_does_not_wait_for_a_moderator(harness):
    await harness.lay_joker(joker="spree")
    await harness.move(MIKA, "go voters 1,2,3 held")
    await harness.move(MIKA, ADD)
    await harness.wait(10)
    assert waits(harness) == {Wait.BALLOT}


async def test_a_spree_waits_until_all_of_its_words_are_judged(harness):
    await harness.lay_joker(joker="spree")
    await harness.move(MIKA, "go voters 1,2,3 held")
    for text in ("one", "two"):
        await harness.move(MIKA, ADD, Words(MIKA.id, text, Clearance.HELD))
    await harness.move(MIKA, "stop")
    await judge(harness, 2, Clearance.SHOWN)
    assert waits(harness) == {Wait.REVIEW}
    await judge(harness, 3, Clearance.STRUCK)
    assert waits(harness) == {Wait.BALLOT}


async def test_only_another_moderator_judges_words_and_struck_ones_never_return(harness):
    await harness.lay_joker()
    await harness.propose(held=True)
    assert await harness.refused(play.judge_words, JO, [1], Clearance.SHOWN) is Why.MODERATOR_ONLY
    author = Person(MIKA.id, moderator=True)
    assert await harness.refused(play.judge_words, author, [1], Clearance.STRUCK) is Why.OWN_MOVE
    await judge(harness, 1, Clearance.STRUCK)
    assert await harness.refused(play.judge_words, MODERATOR, [1], Clearance.SHOWN) is Why.STALE


@pytest.mark.parametrize(("drafted", "kept"), [(f"{RUDE}!", False), ("swap the piles", True)])
async def test_striking_reaches_repeats_and_drafts_of_the_same_words_and_the_files_on_disk(harness, drafted, kept):
    await harness.lay_joker(people=2)
    for _ in range(2):
        await harness.propose(HONOUR, text=RUDE)
        await harness.move(JO, "vote object")
    await harness.do(play.keep_draft, MIKA, Draft(harness.table.prompt_for(0).id, "", drafted))
    assert RUDE.encode() in harness.on_disk()
    await judge(harness, 1, Clearance.STRUCK)
    assert RUDE.encode() not in harness.on_disk()
    assert (MIKA.id in harness.state.drafts) is kept


async def test_forgetting_erases_name_and_words_everywhere_and_leaves_the_games_whole(harness):
    await harness.lay_joker(people=2)
    await harness.propose(HONOUR, text=RUDE)
    await harness.play_out()
    finished = harness.table
    await harness.lay_joker(people=2, channel=CHANNEL + 1)
    await harness.propose(HONOUR, text=RUDE, held=True)

    await harness.host.forget(MIKA.id)
    await harness.settle()
    assert RUDE.encode() not in harness.on_disk()
    assert b"Mika" not in harness.on_disk()
    assert await harness.host.store.tables.mentioning(MIKA.id) == [harness.table.id]
    assert (await harness.host.table(finished.id)).game.outcome() == finished.game.outcome()
    assert (harness.state.people, waits(harness)) == ([JO.id], {Wait.BALLOT})
    await harness.play_out()
    assert harness.state.status is Status.OVER
    assert await harness.host.store.tables.mentioning(MIKA.id) == []


async def test_forgetting_does_not_report_success_while_the_bot_is_stopping(harness):
    await harness.lobby()
    await harness.do(seating.leave, JO)
    await harness.host.close()
    assert await harness.at_once(harness.host.forget(JO.id)) == [Why.SHUTTING_DOWN]


async def test_a_lone_moderator_releases_their_own_words(harness):
    await harness.lay_joker()
    await harness.propose(held=True)
    await harness.do(play.judge_words, Person(MIKA.id, moderator=True), [1], Clearance.SHOWN)
    assert waits(harness) == {Wait.BALLOT}


async def test_no_longer_holding_words_releases_a_waiting_proposal_but_nothing_older(harness):
    await harness.lay_joker(people=2)
    await harness.propose(HONOUR, text=RUDE, held=True)
    await harness.wait(MINUTE + 1)
    await harness.move(JO, "vote object")
    await harness.propose(HONOUR, held=True)
    await harness.host.stop_holding(GUILD)
    assert [words.clearance for words in harness.table.words.values()] == [Clearance.HELD, Clearance.SHOWN]
    assert waits(harness) == {Wait.BALLOT}


async def test_no_longer_holding_words_releases_a_spree_under_way(harness):
    await harness.lay_joker(joker="spree")
    await harness.move(MIKA, "go voters 1,2,3 held")
    await harness.move(MIKA, ADD, Words(MIKA.id, "swap", Clearance.HELD))
    await harness.host.stop_holding(GUILD)
    await harness.move(MIKA, "stop")
    assert waits(harness) == {Wait.BALLOT}
