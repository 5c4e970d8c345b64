"""What goes wrong at one table."""

import asyncio
import time
from contextlib import suppress

from tests.chaos.screens import board_in
from tests.loopback.errors import CannotAct, Code
from tests.loopback.faults import Fault
from tests.loopback.model import ChannelKind

FAULT_SECONDS = 2


async def inject(table):
    chance = table.chance
    await asyncio.sleep(chance.uniform(0, 4))
    for fault in [chance.choice((channel_deleted, bot_removed))] if table.loses_channel else chance.sample(FAULTS, 5):
        await _inject_one(table, fault)
        await asyncio.sleep(chance.uniform(0, 3))


async def _inject_one(table, fault):
    """A fault returns False if it cannot happen at this table."""
    with suppress(CannotAct):
        if await fault(table, table.discord) is not False:
            table.counts[fault.__name__.replace("_", " ")] += 1


async def channel_deleted(table, discord):
    discord.world.delete_channel(table.channel.parent or table.channel)


async def bot_removed(table, discord):
    discord.world.remove_bot(table.guild)


async def board_deleted(table, discord):
    board = board_in(table.channel)
    return bool(board) and discord.messages.delete(board)


async def dm_deleted(table, discord):
    dms = table.chance.choice(table.players).person.dm.history()
    return bool(dms) and discord.messages.delete(dms[-1])


async def dms_closed_in_play(table, discord):
    person = table.chance.choice(table.players).person
    person.dm_refusal = Code.DMS_CLOSED
    for dm in person.dm.history():
        discord.messages.delete(dm)


async def board_buried(table, discord):
    for _ in range(10):
        discord.messages.say(table.moderator.person, table.channel, "Who is winning?")


async def thread_archived(table, discord):
    return bool(table.channel.parent) and discord.world.set_thread(table.channel, archived=True)


async def thread_locked(table, discord):
    if not table.channel.parent:
        return False
    discord.world.set_thread(table.channel, archived=True, locked=True)
    await asyncio.sleep(FAULT_SECONDS)
    return discord.world.set_thread(table.channel, archived=False)


async def permission_taken(table, discord):
    taken = table.chance.choice((["view_channel"], ["send_messages", "send_messages_in_threads"], ["attach_files"]))
    discord.world.set_bot_permissions(table.channel, **dict.fromkeys(taken, False))
    await asyncio.sleep(FAULT_SECONDS)
    discord.world.set_bot_permissions(table.channel, **{name: name != "attach_files" for name in taken})


async def removed_from_private_thread(table, discord):
    if table.channel.kind is not ChannelKind.PRIVATE_THREAD:
        return False
    discord.world.remove_from_thread(table.channel, discord.world.bot)
    await asyncio.sleep(FAULT_SECONDS)
    return discord.world.add_to_thread(table.channel, discord.world.bot)


async def connect_taken(table, discord):
    if table.channel.kind is not ChannelKind.VOICE:
        return False
    discord.world.set_bot_permissions(table.channel, connect=False)
    await asyncio.sleep(FAULT_SECONDS)
    return discord.world.set_bot_permissions(table.channel, connect=True)


async def pictures_refused(table, discord):
    refusal = table.chance.choice((Code.UPLOADS_RESTRICTED, Code.INVALID_FORM_BODY))
    for channel in (table.channel, *(player.person.dm for player in table.players)):
        channel.upload_refusal = refusal


async def channel_outage(table, discord):
    discord.faults.outage(FAULT_SECONDS, table.chance.choice(list(Fault)), channel=table.channel)


async def player_went_quiet(table, discord):
    if not table.timed:
        return False
    table.chance.choice(table.players).quiet_until = time.monotonic() + table.chance.uniform(5, 20)
    return True


async def player_left_the_server(table, discord):
    if not table.timed or len(table.players) < 2:
        return False
    return discord.world.leave(table.guild, table.players.pop().person)


async def player_left_and_came_back(table, discord):
    if len(table.players) < 2:
        return False
    player = table.players[-1]
    player.seated = False
    with suppress(CannotAct):
        await player.command("table leave")
    await asyncio.sleep(FAULT_SECONDS)
    return table.begin(player.sit_down())


async def newcomer_took_a_seat(table, discord):
    if len(table.players) > 2:
        return False
    newcomer = table.newcomer("Noor")
    newcomer.seated = False
    await newcomer.choose_preferences()
    table.begin(newcomer.sit_down())
    return table.begin(newcomer.play())


FAULTS = (
    *(board_deleted, dm_deleted, dms_closed_in_play, board_buried, thread_archived, thread_locked),
    *(permission_taken, removed_from_private_thread, connect_taken, pictures_refused, channel_outage),
    *(player_went_quiet, player_left_the_server, player_left_and_came_back, newcomer_took_a_seat),
)
