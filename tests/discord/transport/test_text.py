"""Commands can be tapped, and a push notification has no Markdown. The loopback server refuses either done wrong."""

import re

from bot.show.screen import Screen
from bot.show.text import escape
from tests.chaos.screens import offering
from tests.loopback.messages import until


async def test_commands_named_in_a_message_can_be_tapped_from_the_first_start_on(discord, bot, table):
    for _ in range(2):
        screen = await (await discord.people.command(table.person, table.channel, "help")).reply()
        assert {"bleeder", "anomie", "hand", "preferences"} <= set(re.findall(r"</(\w+):\d+>", screen.text))
        assert "`/table`" in screen.text
        await bot.restart()
    assert discord.counts.by_route["PUT /applications/{application_id}/commands"] == 1


async def test_a_subcommand_can_be_tapped_but_nothing_that_someone_typed(discord, local_bot):
    channel = discord.world.add_channel(discord.world.add_guild())
    screen = Screen(["`/table end`", escape("`/hand`"), "`/nothing`"])
    ours, typed, unknown = channel.find(await local_bot.sender.send(channel.id, screen)).text.splitlines()
    assert re.fullmatch(r"</table end:\d+>", ours)
    assert (typed, unknown) == (r"\`/hand\`", "`/nothing`")


async def test_a_call_to_the_role_names_the_host_in_plain_text(discord, table):
    guild, person = table.channel.guild, table.person
    role = discord.world.add_role(guild, "Players", manage_guild=True, mentionable=True)
    guild.members[person.id].roles.append(role)
    guild.members[person.id].nick = "Sam_99.example.com"
    await (await discord.people.command(person, table.channel, "settings", lobby_role=role)).reply()
    await table.open()
    gathering = await (await discord.people.command(person, table.channel, "table gather")).reply()
    await discord.people.click(person, gathering, *offering(gathering, "ping"))
    call = await until(lambda: next((each for each in table.channel.history() if each.content), None), table.channel)
    assert call.content.startswith("Bleeder: 📣 Sam_99.\u200bexample.\u200bcom is looking for players.")
    assert call.notified == {role.id}
