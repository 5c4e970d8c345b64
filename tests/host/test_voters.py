"""Who votes on a Joker, as people come and go."""

from bot.engine.anomie.joker.effects import HouseRule
from bot.host import seating
from tests.host.harness import AL, MIKA, NEWCOMER, SAM, SWAP, adding


def awaited(harness):
    return [prompt.seat for prompt in harness.table.prompts()]


async def test_someone_who_sits_down_during_a_spree_votes_on_it(harness):
    await harness.lay_joker(people=1, joker="spree")
    await harness.move(MIKA, "go")
    await harness.do(seating.join, NEWCOMER)
    await harness.move(MIKA, adding(SWAP))
    await harness.move(MIKA, "stop")
    await harness.restart()
    assert awaited(harness) == [1]


async def test_someone_who_comes_back_during_a_vote_has_one(harness):
    await harness.lay_joker(people=3)
    await harness.do(seating.leave, SAM)
    await harness.propose((HouseRule(),))
    await harness.do(seating.join, SAM)
    assert awaited(harness) == [1, 2]


async def test_a_judge_who_leaves_does_not_pass_the_move_unseen(harness):
    await harness.lay_joker(joker_vote="moderator")
    await harness.do(lambda change: setattr(change.state, "host", AL.id))
    await harness.propose()
    await harness.do(seating.leave, AL)
    assert (harness.state.host, awaited(harness)) == (MIKA.id, [1, 2])
