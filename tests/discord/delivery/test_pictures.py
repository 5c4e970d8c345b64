"""A hand shows the table's picture from the board's own file, and never from one that has gone."""

import pytest

from benchmarks.load.party import Party
from benchmarks.load.rig import Rig
from benchmarks.load.screens import controls, find, newest
from tests.loopback.errors import Code


@pytest.fixture
async def party(discord, bot):
    # On a busy machine, a hand would give up waiting for the board's picture.
    bot.upload_seconds = 30
    await bot.start()
    return Party(Rig(discord, bot), "bleeder")


def hands(party):
    return [newest(person.dm) for person in party.people]


async def all_link_to_the_board(party):
    def linked():
        board = newest(party.channel)
        return board.pictures and all(hand.pictures == board.pictures and not hand.attachments for hand in hands(party))

    await party.until(linked, seconds=10)


async def all_have_their_own(party):
    await party.until(lambda: all(hand.attachments for hand in hands(party)), seconds=10)
    assert not any(map(party.rig.discord.messages.broken_pictures, hands(party)))


async def test_a_reveal_is_uploaded_once_and_the_last_dm_has_the_ending_for_good(discord, party):
    await party.deal()
    for turn in range(1, 4):
        await all_link_to_the_board(party)
        assert discord.counts.uploads == turn
        for _ in party.people:
            await party.move()
        await party.channel_caught_up()
    while await party.move():
        pass
    await party.until(lambda: all(find(controls(hand), "rematch") for hand in hands(party)))
    await all_have_their_own(party)
    assert len({message.attachments[0].data for message in (newest(party.channel), *hands(party))}) == 1


@pytest.mark.parametrize("loss", ["shrunk", "deleted", "restart"])
async def test_hands_follow_the_picture_to_its_new_post_or_file(discord, bot, party, loss):
    await party.deal()
    await all_link_to_the_board(party)
    old = newest(party.channel)
    if loss == "shrunk":
        await discord.people.command(party.people[0], party.channel, "table show")
    elif loss == "deleted":
        discord.messages.delete(old)
    else:
        await bot.restart()
    await party.until(lambda: newest(party.channel).pictures not in ([], old.pictures))
    await all_link_to_the_board(party)


async def test_a_hand_whose_link_expires_gets_a_file_of_its_own(discord, party):
    discord.messages.link_seconds = 2
    await party.deal()
    discord.messages.link_seconds = 1000
    await all_have_their_own(party)


@pytest.mark.parametrize("obstacle", ["no permission", "uploads refused", "outage"])
async def test_hands_have_the_picture_though_the_channel_cannot(discord, party, obstacle):
    if obstacle == "no permission":
        discord.world.set_bot_permissions(party.channel, attach_files=False)
    party.channel.upload_refusal = Code.UPLOADS_RESTRICTED if obstacle == "uploads refused" else None
    await party.deal()
    if obstacle == "outage":
        discord.faults.outage(60, channel=party.channel)
        discord.messages.delete(newest(party.channel))
    await all_have_their_own(party)
