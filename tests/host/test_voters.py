"""Who votes on a Joker, as people come and go."""

from bot.host import seating
from tests.host.room import AL, MIKA, NEWCOMER, SAM, SWAP, adding


def awaited(room):
    return [prompt.seat for prompt in room.table.prompts()]


async def test_someone_who_sits_down_during_a_spree_votes_on_it(room):
    await room.lay_joker(people=1, joker="spree")
    await room.move(MIKA, "go")
    await room.do(seating.join, NEWCOMER)
    await room.move(MIKA, adding(SWAP))
    await room.move(MIKA, "stop")
    await room.restart()
    assert awaited(room) == [1]


async def test_someone_who_comes_back_during_a_vote_has_one(room):
    await room.lay_joker(people=3)
    await room.do(seating.leave, SAM)
    await room.propose()
    await room.do(seating.join, SAM)
    assert awaited(room) == [1, 2]


async def test_a_judge_who_leaves_does_not_pass_the_move_unseen(room):
    await room.lay_joker(joker_vote="moderator")
    await room.do(lambda change: setattr(change.state, "host", AL.id))
    await room.propose()
    await room.do(seating.leave, AL)
    assert (room.state.host, awaited(room)) == (MIKA.id, [1, 2])
