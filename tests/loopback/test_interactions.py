"""People's actions, and the rules for answering them."""

import asyncio
from datetime import timedelta
from typing import Literal

import discord
import pytest
from discord import app_commands, ui

from tests.loopback.errors import CannotAct
from tests.loopback.support import board, gallery, layout, picture, refused


@pytest.fixture
def click(server, bot, channel, jo):
    """Have Jo click, giving the bot's side of the interaction and a task for Jo's."""

    async def click(where=channel):
        await bot.get_partial_messageable(where.id).send(view=board())
        record = asyncio.create_task(server.people.click(jo, where.history()[-1], "go"))
        return await bot.wait_for("interaction", timeout=5), record

    return click


async def test_a_subcommand_gets_its_options_and_its_member(server, bot, guild, channel, jo):
    play = app_commands.Group(
        name="play",
        description="Play",
        guild_only=True,
        default_permissions=discord.Permissions(manage_guild=True),
    )

    @play.command()
    async def bleeder(
        interaction: discord.Interaction,
        pace: Literal["live"],
        rival: discord.Member,
        place: discord.TextChannel,
    ):
        may = interaction.permissions.manage_guild, interaction.app_permissions.attach_files
        facts = pace, rival.display_name, place.name, interaction.user.roles[-1].name, *may
        await interaction.response.send_message(" ".join(map(str, facts)))

    bot.tree.add_command(play)
    assert await bot.tree.sync() == await bot.tree.fetch_commands()
    options = {"pace": "live", "rival": server.world.add_person("Sam", guild), "place": channel}
    with pytest.raises(CannotAct, match="may not"):
        await server.people.command(jo, channel, "play bleeder", **options)
    guild.members[jo.id].roles.append(server.world.add_role(guild, "Mod", manage_guild=True))
    server.world.set_bot_permissions(channel, attach_files=False)

    record = await server.people.command(jo, channel, "play bleeder", **options)
    assert [each.text for each in record.replies] == ["live Sam cards Mod True False"]
    assert record.ack_seconds > 0
    assert not server.violations
    for where, name, given in [
        (jo.dm, "play bleeder", options),
        (channel, "play", {}),
        (channel, "play poker", {}),
        (channel, "play bleeder", {}),
        (channel, "play bleeder", options | {"pace": "slow"}),
    ]:
        with pytest.raises(CannotAct):
            await server.people.command(jo, where, name, **given)


async def test_an_ephemeral_reply_is_for_one_person(server, guild, channel, bot_channel, jo, click):
    interaction, record = await click()
    response = await interaction.response.send_message(view=board("Secret"), ephemeral=True)
    [reply] = (await record).replies
    assert (reply.id, reply.only_for) == (response.message_id, jo)
    sam = server.world.add_person("Sam", guild)
    assert reply in channel.history(jo) and reply not in channel.history(sam)
    with pytest.raises(CannotAct):
        await server.people.click(sam, reply, "go")
    with refused(404, 10008):
        await bot_channel.fetch_message(reply.id)
    assert (await interaction.original_response()).flags.ephemeral
    await interaction.delete_original_response()
    assert len(channel.history(jo)) == 1
    assert not server.violations


async def test_the_first_follow_up_replaces_thinking(server, jo, click):
    interaction, task = await click()
    await interaction.response.defer(thinking=True, ephemeral=True)
    record = await task
    assert record.acknowledged and not record.replies
    first, _ = await asyncio.gather(record.reply(), interaction.followup.send("One"))
    assert (first.id, first.only_for) == (record.original_id, jo)
    second = await interaction.followup.send("Two")
    await second.edit(content="Three")
    assert (await second.fetch()).content == "Three"
    assert [(each.text, each.only_for) for each in record.replies] == [("One", jo), ("Three", None)]
    await second.delete()
    assert record.replies == [first]
    assert not server.violations


async def test_a_dm_click_updates_its_message_outside_the_global_limit(server, jo, click):
    interaction, record = await click(jo.dm)
    assert (interaction.guild, interaction.user.id) == (None, jo.id)
    before = server.counts.against_global
    await interaction.response.edit_message(view=gallery(), attachments=[picture()])
    assert (await record).replies[0].attachments
    await interaction.edit_original_response(view=board("Later"), attachments=[])
    assert [(each.text, each.attachments) for each in jo.dm.history()] == [("Later", ())]
    assert server.counts.against_global == before
    assert not server.violations


async def test_a_late_acknowledgement_is_refused(server, click):
    server.interactions.ack_seconds = 0.02
    interaction, record = await click()
    assert (await record).delivered
    with refused(404, 10062):
        await interaction.response.defer()
    with refused(404, 10015):
        await interaction.followup.send("a")
    assert not (await record).acknowledged


@pytest.mark.parametrize("how", ["by age", "at once"])
async def test_an_interaction_is_acknowledged_once_and_its_token_expires(server, channel, click, how):
    interaction, record = await click()
    results = await asyncio.gather(*(interaction.response.defer() for _ in range(2)), return_exceptions=True)
    assert [each.code for each in results if isinstance(each, Exception)] == [40060]
    await record
    await interaction.edit_original_response(view=board("Edited"))
    assert channel.history()[0].text == "Edited"
    if how == "by age":
        server.interactions.token_seconds = 0
    else:
        server.interactions.expire_tokens()
    with refused(401, 50027):
        await interaction.edit_original_response(view=board())


async def test_a_form_is_shown_and_submitted(server, channel, click):
    class Joker(ui.Modal, title="Joker"):
        hint = ui.TextDisplay("Say it your way")
        move = ui.Label(text="Your move", component=ui.TextInput(custom_id="move", max_length=9))

        async def on_submit(self, interaction):
            await interaction.response.edit_message(view=board(self.move.component.value))

    interaction, task = await click()
    await interaction.response.send_modal(Joker())
    opener = await task
    assert opener.modal["title"] == "Joker"
    for answers in ({}, {"move": "x" * 10}, {"move": "x", "other": "y"}):
        with pytest.raises(CannotAct):
            await server.people.submit(opener, answers)
    await server.people.submit(opener, {"Your move": "swap ♥"})
    assert channel.history()[0].text == "swap ♥"
    assert not server.violations


async def test_selects_carry_values_and_people(server, channel, bot_channel, jo):
    cards = ui.Select(custom_id="cards", max_values=2, options=[discord.SelectOption(label=c) for c in "AKQ"])
    rival = ui.UserSelect(custom_id="rival")
    cards.callback = lambda interaction: interaction.response.send_message("".join(cards.values))
    rival.callback = lambda interaction: interaction.response.send_message(rival.values[0].display_name)
    await bot_channel.send(view=layout(ui.ActionRow(cards), ui.ActionRow(rival)))
    [message] = channel.history()
    assert (await server.people.select(jo, message, "cards", "A", "Q")).replies[0].text == "AQ"
    assert (await server.people.select(jo, message, "rival", jo)).replies[0].text == "Jo"
    for values in ("", "J", "AKQ"):
        with pytest.raises(CannotAct):
            await server.people.select(jo, message, "cards", *values)


async def test_the_timed_out_and_the_departed_cannot_click(server, guild, channel, bot_channel, jo):
    await bot_channel.send(view=board())
    guild.members[jo.id].timed_out_until = discord.utils.utcnow() + timedelta(minutes=1)
    with pytest.raises(CannotAct, match="timed out"):
        await server.people.click(jo, channel.history()[0], "go")
    server.world.leave(guild, jo)
    with pytest.raises(CannotAct, match="not in the guild"):
        await server.people.click(jo, channel.history()[0], "go")
