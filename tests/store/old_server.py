"""Putting a fixture's database under a running bot, in a simulated server that has the fixture's ids."""

import json
import shutil
import sqlite3
from contextlib import asynccontextmanager, closing
from unittest import mock

from simcord.backend.ops import base

from tests.play.club import open_club

V2 = 1 << 15


@asynccontextmanager
async def old_server(scratch, folder):
    """Yields a club, and the live tables' channels by table id. Their boards and DMs exist, but are blank."""
    # simcord gives out the same ids in every run. These have to be later than the fixture's.
    with mock.patch.object(base, "_DISCORD_EPOCH_MS", base._DISCORD_EPOCH_MS - 1000):
        # With clocks on, simcord would really wait for the idle tables' notifications.
        async with open_club(scratch, names=(), clocks=False) as club:
            yield club, await _move_in(club, folder)


async def _move_in(club, folder):
    with closing(sqlite3.connect(f"{(folder / 'freemove.sqlite').as_uri()}?immutable=1", uri=True)) as database:
        states = [json.loads(state) for (state,) in database.execute("SELECT state FROM tables WHERE active")]
        documents = {(kind, key): json.loads(body) for kind, key, body in database.execute("SELECT * FROM documents")}
    env, backend = club.env, club.env.backend

    def with_id(key, create, *args, **keywords):
        with mock.patch.object(backend, "snowflake", return_value=key):
            return create(*args, **keywords)

    club.guild, club.people, channels = env.create_guild(id=states[0]["guild"]), [], {}
    for user, name in sorted({user: name for state in states for user, name in state["names"].items()}.items()):
        club.people.append(club.guild.add_member(with_id(int(user), env.create_user, name)))
        with_id(documents["dm_channel", int(user)], backend.get_dm_channel, int(user))
    for state in states:
        channels[state["id"]] = with_id(state["channel"], club.guild.create_text_channel, f"table-{len(channels)}")
        cursor = documents["telling", state["id"]]
        for sent in ({"channel": state["channel"], **cursor["board"]}, *cursor["letters"].values()):
            blank = [{"type": 10, "content": "Sent by an earlier version"}]
            with_id(
                sent["message"], backend.create_message, sent["channel"], club.bot.user.id, components=blank, flags=V2
            )
    await env.settle()
    await club.bot.close()
    shutil.copy(folder / "freemove.sqlite", club.settings.database)
    await club.restart()
    return channels
