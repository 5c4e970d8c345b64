"""Check this channel, by the real process against the loopback server."""

from tests.loopback.errors import Code
from tests.loopback.messages import until


async def check(discord, manager, channel):
    """The lines of the report that say what failed."""

    def newest():
        return [message for message in channel.history(manager) if message.controls][-1:]

    await discord.people.command(manager, channel, "settings")
    [screen] = await until(lambda: [m for m in newest() if "Server settings" in m.text], channel)
    await discord.people.click(manager, screen, "fm:settings.check:0::")
    [report] = await until(lambda: [m for m in newest() if "Posting here" in m.text], channel)
    assert (channel.history(), manager.dm.history()) == ([], [])
    return [line for line in report.text.splitlines()[1:] if not line.startswith("✅")]


async def test_it_tries_each_request_tidies_up_and_names_each_cure(discord, bot):
    world = discord.world
    guild = world.add_guild()
    sound, mute, plain = (world.add_channel(guild) for _ in range(3))
    manager = world.add_person("Jo", guild)
    guild.members[manager.id].roles.append(world.add_role(guild, "Boss", manage_guild=True))
    world.set_bot_permissions(mute, send_messages=False)
    world.set_bot_permissions(plain, attach_files=False, read_message_history=False, create_public_threads=False)
    await bot.start()

    assert await check(discord, manager, sound) == []
    made = discord.counts.by_route
    assert [made[f"{method} /channels/{{channel_id}}/messages/{{message_id}}"] for method in ("PATCH", "DELETE")] == [
        3,
        2,
    ]

    failed, cure = await check(discord, manager, mute)
    assert "Posting here" in failed
    assert "**Send Messages**" in cure

    manager.dm_refusal = Code.DMS_CLOSED
    cures = (await check(discord, manager, plain))[1::2]
    for cure, name in zip(
        cures, ("Attach Files", "Read Message History", "Create Public Threads", "Privacy Settings"), strict=True
    ):
        assert name in cure
