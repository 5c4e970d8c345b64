"""Places where a command works but the bot cannot post."""

import asyncio

import pytest

from bot.discord.access import Visibility
from tests.chaos.screens import offering
from tests.discord.loopback_player import LoopbackPlayer


def private_thread(world, table):
    table.channel = world.add_thread(table.channel.parent, private=True)
    world.add_to_thread(table.channel, table.person)
    return f"Mention <@{world.bot.id}>", lambda: world.add_to_thread(table.channel, world.bot)


def voice_channel(world, table):
    table.channel = world.add_channel(table.channel.guild, voice=True)
    world.set_bot_permissions(table.channel, connect=False)
    return "**Connect**", lambda: world.set_bot_permissions(table.channel, connect=True)


def without_the_bot_scope(world, table):
    guild = world.add_guild(commands_only=True)
    world.join(guild, table.person)
    table.channel = world.add_channel(guild)
    return f"client_id={world.bot.id}&scope=bot", lambda: world.add_bot(guild)


@pytest.mark.parametrize("place", [private_thread, voice_channel, without_the_bot_scope])
async def test_a_table_is_refused_with_the_cure_and_opens_once_cured(discord, table, place):
    cure, apply_cure = place(discord.world, table)
    asked = await discord.people.command(table.person, table.channel, "bleeder")
    refusal = await asked.reply()
    assert cure in refusal.text and refusal.ephemeral
    assert not table.channel.history()
    apply_cure()
    await table.start()


@pytest.mark.parametrize("place", [private_thread, voice_channel])
async def test_access_lost_in_a_lobby_stops_the_deal_and_in_a_game_only_delays_it(discord, table, place):
    world = discord.world
    _, apply_cure = place(world, table)

    def lose_access():
        if place is private_thread:
            world.remove_from_thread(table.channel, world.bot)
        else:
            world.set_bot_permissions(table.channel, connect=False)

    cure = f"<@{world.bot.id}>" if place is private_thread else "**Connect**"
    apply_cure()
    await table.open()
    lose_access()
    assert cure in (await (await table.tap(table.board, "Start")).reply()).text
    assert table.dm is None

    apply_cure()
    await table.tap(table.board, "Start")
    await table.until(lambda: offering(table.board, "hand"))
    await table.play()
    await table.revealed(1)
    lose_access()
    await table.play()
    await table.until(lambda: any(cure in dm.text for dm in table.person.dm.history()))
    apply_cure()
    await table.revealed(2)


async def test_replays_of_a_voice_channel_or_a_private_thread_are_for_those_who_can_enter(discord, local_bot):
    table, world = LoopbackPlayer(discord), discord.world
    guild, jo = table.channel.guild, table.person
    open_voice, closed_voice = (world.add_channel(guild, voice=True) for _ in range(2))
    world.set_permissions(closed_voice, jo, connect=False)
    joined, not_joined = (world.add_thread(table.channel.parent, private=True) for _ in range(2))
    for thread, person in ((joined, jo), (joined, world.bot), (not_joined, world.bot)):
        world.add_to_thread(thread, person)

    interaction, _ = await asyncio.gather(
        local_bot.wait_for("interaction"), discord.people.command(jo, table.channel, "replay")
    )
    visibility = Visibility(interaction)
    seen = [await visibility.reaches(channel.id) for channel in (open_voice, closed_voice, joined, not_joined)]
    assert seen == [True, False, True, False]
