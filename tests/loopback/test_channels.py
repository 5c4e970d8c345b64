"""Messages, permissions, threads and DMs, as discord.py meets them."""

import asyncio
import io

import discord
import pytest
from discord import ui

from tests.loopback.errors import Code
from tests.loopback.messages import Upload, until
from tests.loopback.schema import needs_schema
from tests.loopback.server import Loopback
from tests.loopback.support import board, gallery, layout, picture, refused


async def test_a_message_is_created_edited_and_deleted_in_view_of_observers(server, channel, bot_channel):
    seen = []
    server.messages.observers.append(seen.append)
    sent = await bot_channel.send(view=board("One"))
    assert channel.history()[0].controls["go"]["id"] == 77
    await sent.edit(view=board("Two"))
    fetched = await bot_channel.fetch_message(sent.id)
    assert (fetched.components[0].content, fetched.components[0].id) == ("Two", 1)
    await sent.delete()
    assert [(each.kind, each.message.text) for each in seen] == [
        ("create", "One"),
        ("edit", "Two"),
        ("delete", "Two"),
    ]
    with refused(404, 10008):
        await sent.edit(view=board())
    assert not server.violations


async def test_an_edit_keeps_or_replaces_files(server, channel, bot_channel):
    sent = await bot_channel.send(view=gallery(), file=picture())
    [file] = channel.history()[0].attachments
    assert (file.data, file.description) == (b"\x89PNG\r\n", "A hand")
    assert sent.components[0].items[0].media.url == file.url
    await sent.edit(view=gallery())
    assert channel.history()[0].attachments == (file,)
    await sent.edit(view=gallery("new.png"), attachments=[picture("new.png")])
    assert [each.filename for each in channel.history()[0].attachments] == ["new.png"]
    assert not server.violations
    with refused(400, 50035):
        await sent.edit(view=gallery("hand.png"))


def text(content="x"):
    return {"type": 10, "content": content}


def row(*custom_ids):
    return {
        "type": 1,
        "components": [{"type": 2, "style": 1, "label": "x", "custom_id": i} for i in custom_ids],
    }


@pytest.mark.parametrize(
    ("most", "too_much"),
    [
        ([text()] * 38 + [row("a")], [text()] * 38 + [row("a", "b")]),
        ([text("x" * 2000)] * 2, [text("x" * 2000), text("x" * 2001)]),
        ([row("a"), row("b")], [row("a"), row("a")]),
    ],
    ids=["components", "characters", "custom ids"],
)
async def test_v2_limits(server, bot, channel, most, too_much):
    route = discord.http.Route("POST", "/channels/{channel_id}/messages", channel_id=channel.id)
    await bot.http.request(route, json={"flags": 32768, "components": most})
    with refused(400, 50035):
        await bot.http.request(route, json={"flags": 32768, "components": too_much})
    assert server.violations.total() == 1


@needs_schema
async def test_the_schema_catches_a_menu_without_options(server, bot_channel):
    await bot_channel.send(view=layout(ui.ActionRow(ui.Select(custom_id="a"))))
    assert server.violations.total() == 1


async def test_a_label_is_measured_in_utf_16_units(server, bot_channel):
    await bot_channel.send(view=layout(ui.ActionRow(ui.Button(label="🃏" * 40, custom_id="a"))))
    assert not server.violations
    with refused(400, 50035):
        await bot_channel.send(view=layout(ui.ActionRow(ui.Button(label="🃏" * 40 + "x", custom_id="a"))))
    assert server.violations


@pytest.mark.parametrize("megabytes", [11, 26], ids=["file", "request"])
async def test_too_large_an_upload_is_refused(bot_channel, megabytes):
    with refused(413, 40005):
        await bot_channel.send(file=discord.File(io.BytesIO(bytes(megabytes * 2**20)), "big.png"))


async def test_an_unknown_route_is_a_violation(server, bot_channel):
    with refused(404):
        await bot_channel.typing()
    assert server.violations.total() == 1


async def test_a_nonce_is_remembered_for_a_while_and_is_not_in_history(server, bot_channel):
    first = await bot_channel.send("a", nonce="n")
    assert (await bot_channel.send("b", nonce="n")).id == first.id
    await first.delete()
    with refused(404, 10008):
        await bot_channel.send("c", nonce="n")
    server.messages.nonce_seconds = 0
    await bot_channel.send("d", nonce="n")
    assert [(each.content, each.nonce) async for each in bot_channel.history()] == [("d", None)]


async def test_history_pages_both_ways(server, channel, bot_channel, jo):
    ids = [server.messages.say(jo, channel, "hi").id for _ in range(130)]
    assert [each.id async for each in bot_channel.history(limit=None)] == ids[::-1]
    assert [each.id async for each in bot_channel.history(limit=None, after=discord.Object(ids[4]))] == ids[5:]
    assert [each.id async for each in bot_channel.history(limit=3, around=discord.Object(ids[4]))] == ids[5:2:-1]


async def test_only_allowed_mentions_ping(channel, bot_channel, jo):
    await bot_channel.send(f"<@{jo.id}>", allowed_mentions=discord.AllowedMentions.none())
    await bot_channel.send(f"<@{jo.id}> <@5>", allowed_mentions=discord.AllowedMentions(users=[discord.Object(jo.id)]))
    assert [each.pinged for each in channel.history()] == [set(), {jo.id}]


async def test_permissions_are_taken_away_and_given_back(server, bot, channel, bot_channel):
    sent = await bot_channel.send("a")
    server.world.set_bot_permissions(channel, attach_files=False, read_message_history=False)
    _, cached = await bot.wait_for("guild_channel_update", timeout=5)
    may = cached.permissions_for(cached.guild.me)
    assert may.send_messages and not may.attach_files
    with refused(403, 50013):
        await bot_channel.send(file=picture())
    with refused(403, 50013):
        await sent.edit(attachments=[picture()])
    with refused(403, 50001):
        await bot_channel.fetch_message(sent.id)
    assert [each async for each in bot_channel.history()] == []
    server.world.set_bot_permissions(channel, attach_files=True)
    assert (await bot_channel.send(file=picture())).attachments
    server.world.set_bot_permissions(channel, send_messages=False)
    with refused(403, 50013):
        await bot_channel.send("b")
    server.world.set_bot_permissions(channel, view_channel=False)
    with refused(403, 50001):
        await bot_channel.send("b")


async def test_a_send_reopens_an_archived_thread_unless_it_is_locked(server, bot, channel):
    made = await bot.get_channel(channel.id).create_thread(name="Table", type=discord.ChannelType.public_thread)
    thread = server.world.channels[made.id]
    sent = await made.send("a")
    server.world.set_thread(thread, archived=True)
    assert (await bot.wait_for("raw_thread_update", timeout=5)).data["thread_metadata"]["archived"]
    with refused(400, 50083):
        await sent.edit(content="b")
    await made.send("c")
    assert not (await bot.fetch_channel(made.id)).archived
    server.world.set_thread(thread, archived=True, locked=True)
    with refused(403, 160005):
        await made.send("d")
    assert not server.violations


async def test_dms_close_in_three_ways(server, bot, guild, jo):
    jo.dm_refusal = Code.OPENING_DMS_TOO_FAST
    with refused(400, 40003):
        await bot.create_dm(discord.Object(jo.id))
    jo.dm_refusal = Code.DMS_CLOSED
    dm = await bot.create_dm(discord.Object(jo.id))
    with refused(403, 50007):
        await dm.send("a")
    jo.dm_refusal = None
    [message], _ = await asyncio.gather(until(jo.dm.history, jo.dm), dm.send("b"))
    assert (message.text, message.only_for, jo.dm.waiters) == ("b", jo, set())
    server.world.leave(guild, jo)
    with refused(403, 50278):
        await dm.send("c")


async def test_members_are_fetched_until_they_leave(server, bot, guild, jo):
    guild.members[jo.id].nick = "Joey"
    assert (await bot.get_guild(guild.id).fetch_member(jo.id)).display_name == "Joey"
    server.world.leave(guild, jo)
    with refused(404, 10007):
        await bot.get_guild(guild.id).fetch_member(jo.id)


async def test_chat_deletions_and_removal_reach_the_gateway(server, bot, guild, channel, bot_channel, jo):
    said = server.messages.say(jo, channel, "hello")
    heard = await bot.wait_for("message", timeout=5)
    assert (heard.author.id, heard.guild.id, heard.content) == (jo.id, guild.id, "")
    server.messages.delete(said)
    assert (await bot.wait_for("raw_message_delete", timeout=5)).message_id == said.id

    other = server.world.add_channel(guild)
    thread = server.world.add_thread(other)
    server.world.delete_channel(other)
    assert (await bot.wait_for("guild_channel_delete", timeout=5)).id == other.id
    with refused(404, 10003):
        await bot.fetch_channel(thread.id)

    server.world.remove_bot(guild)
    assert (await bot.wait_for("guild_remove", timeout=5)).id == guild.id
    with refused(403, 50001):
        await bot_channel.send("a")


def test_a_long_run_keeps_only_recently_changed_messages_and_no_bytes():
    server = Loopback(keep_messages=2, keep_files=False)
    channel = server.world.add_channel(server.world.add_guild())
    first = server.messages.create(channel, {"content": "a"}, [Upload(0, "a.png", b"123")])
    server.messages.create(channel, {"content": "b"})
    server.messages.edit(first, {"content": "A"})
    server.messages.create(channel, {"content": "c"})
    assert [each.text for each in channel.history()] == ["A", "c"]
    assert [(file.size, file.data) for file in first.attachments] == [(3, None)]
