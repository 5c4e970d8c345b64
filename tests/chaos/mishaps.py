"""What goes wrong at one table."""

import asyncio
import time
from contextlib import suppress

from tests.chaos.screens import board_in
from tests.loopback.errors import CannotAct, Code
from tests.loopback.faults import Fault

SPELL = 2
"""How many seconds a passing trouble lasts."""


async def befall(venue):
    chance = venue.chance
    await asyncio.sleep(chance.uniform(0, 4))
    for mishap in [chance.choice((channel_deleted, bot_removed))] if venue.doomed else chance.sample(MISHAPS, 4):
        await _happen(venue, mishap)
        await asyncio.sleep(chance.uniform(0, 3))


async def _happen(venue, mishap):
    """A mishap returns False if it cannot happen at this table."""
    with suppress(CannotAct):
        if await mishap(venue, venue.discord) is not False:
            venue.tally[mishap.__name__.replace("_", " ")] += 1


async def channel_deleted(venue, discord):
    discord.world.delete_channel(venue.channel.parent or venue.channel)


async def bot_removed(venue, discord):
    discord.world.remove_bot(venue.guild)


async def board_deleted(venue, discord):
    board = board_in(venue.channel)
    return bool(board) and discord.messages.delete(board)


async def letter_deleted(venue, discord):
    letters = venue.chance.choice(venue.players).person.dm.history()
    return bool(letters) and discord.messages.delete(letters[-1])


async def dms_closed_in_play(venue, discord):
    person = venue.chance.choice(venue.players).person
    person.dm_refusal = Code.DMS_CLOSED
    for letter in person.dm.history():
        discord.messages.delete(letter)


async def board_buried(venue, discord):
    for _ in range(10):
        discord.messages.say(venue.moderator.person, venue.channel, "Who is winning?")


async def thread_archived(venue, discord):
    return bool(venue.channel.parent) and discord.world.set_thread(venue.channel, archived=True)


async def thread_locked(venue, discord):
    if not venue.channel.parent:
        return False
    discord.world.set_thread(venue.channel, archived=True, locked=True)
    await asyncio.sleep(SPELL)
    return discord.world.set_thread(venue.channel, archived=False)


async def permission_taken(venue, discord):
    taken = venue.chance.choice((["view_channel"], ["send_messages", "send_messages_in_threads"], ["attach_files"]))
    discord.world.set_bot_permissions(venue.channel, **dict.fromkeys(taken, False))
    await asyncio.sleep(SPELL)
    discord.world.set_bot_permissions(venue.channel, **{name: name != "attach_files" for name in taken})


async def channel_outage(venue, discord):
    discord.faults.outage(SPELL, venue.chance.choice(list(Fault)), channel=venue.channel)


async def player_went_quiet(venue, discord):
    if not venue.timed:
        return False
    venue.chance.choice(venue.players).quiet_until = time.monotonic() + venue.chance.uniform(5, 20)
    return True


async def player_left_the_server(venue, discord):
    if not venue.timed or len(venue.players) < 2:
        return False
    return discord.world.leave(venue.guild, venue.players.pop().person)


async def player_left_and_came_back(venue, discord):
    if len(venue.players) < 2:
        return False
    player = venue.players[-1]
    player.seated = False
    with suppress(CannotAct):
        await player.command("table leave")
    await asyncio.sleep(SPELL)
    return venue.begin(player.sit_down())


async def newcomer_took_a_seat(venue, discord):
    if len(venue.players) > 2:
        return False
    newcomer = venue.newcomer("Noor")
    newcomer.seated = False
    await newcomer.choose_preferences()
    venue.begin(newcomer.sit_down())
    return venue.begin(newcomer.play())


MISHAPS = (
    *(board_deleted, letter_deleted, dms_closed_in_play, board_buried, thread_archived, thread_locked),
    *(permission_taken, channel_outage),
    *(player_went_quiet, player_left_the_server, player_left_and_came_back, newcomer_took_a_seat),
)
