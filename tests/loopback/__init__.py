"""A Discord on 127.0.0.1, for running the real bot process through faults, kills and load.

    from tests.loopback.messages import until
    from tests.loopback.runner import BotProcess
    from tests.loopback.server import Loopback

    async with Loopback(seed=1) as discord:
        guild = discord.world.add_guild()
        channel = discord.world.add_channel(guild)
        jo = discord.world.add_person("Jo", guild)
        async with BotProcess(discord, folder) as bot:
            asked = await discord.people.command(jo, channel, "group subcommand", option=3)
            lobby = await asked.reply()
            await bot.restart()
            clicked = await discord.people.click(jo, lobby, next(iter(lobby.controls)))
            dms = await until(jo.dm.history, jo.dm)
        assert clicked.acknowledged and not discord.violations

The parts of a `Loopback`:

    world         add_guild, add_channel, add_thread, add_to_thread, remove_from_thread, add_role,
                  delete_role, add_person, join, leave, set_thread, set_permissions,
                  set_bot_permissions, delete_channel, remove_bot, add_bot, emojis. Assign
                  `person.dm_refusal` and `channel.upload_refusal` (each a `Code`), `person.locale`,
                  and the nick, roles and timed_out_until of `guild.members[person.id]`.
    people        command, click, select, submit. Each returns an `Interaction`: delivered,
                  acknowledged, ack_seconds, modal, replies, `await reply()`. An action that
                  Discord's client would not offer raises `CannotAct`.
    messages      say, delete, create (as the bot), broken_pictures, nonce_seconds, editable_seconds,
                  link_seconds, and `observers`: functions called with each `Change`. Its
                  `message.only_for` is the one reader, or None for the guild.
    interactions  expire_tokens, ack_seconds, token_seconds.
    gateway       drop, go_down, come_back, `await connected.wait()`. With no bot connected, actions
                  are lost.
    limits        overall, channel, elsewhere, token, by_route (each a `Rate`), lift.
    faults        next, sprinkle, outage, clear.
    counts        against_global, by_route, uploads, throttled, refused, faults. Assign `Counts()` to reset.
    violations    Malformed requests and unknown routes. `validate=True` adds Discord's own schema,
                  which is slow, so leave it off under load; mark such tests `schema.needs_schema`.

A `Message` is a snapshot with text, controls, pictures, attachments, pinged and notified. Read a channel with
`channel.history(reader)`, and wait on some with `until(check, *channels)`. An exception in an
observer is raised when the `async with` ends.

`forked.ForkedBot` is a `BotProcess` that starts in a moment and retries sooner, for tests of faults.

For long runs, `keep_files=False` drops uploaded bytes, and `keep_messages=N` keeps each channel's N
most recently changed messages and N ephemeral ones. To the bot, the rest look deleted.

Not modelled: more than one shard, autocomplete, and channel permissions on interaction replies.

This file imports nothing, since the bot's process loads it on the way to `launch`.
"""
