"""Opening a table, against the real process, since simcord has neither races nor locales."""

import asyncio
import json
import sqlite3
from contextlib import closing

from tests.loopback.messages import until


def tables(folder):
    with closing(sqlite3.connect(next(folder.rglob("*.db")))) as database:
        return [json.loads(state) for (state,) in database.execute("SELECT state FROM tables")]


async def at_once(discord, channel, people, **options):
    asked = await asyncio.gather(*(discord.people.command(person, channel, "bleeder", **options) for person in people))
    await asyncio.gather(*(each.reply() for each in asked))


async def test_commands_at_once_make_one_table_a_person_and_no_empty_thread(discord, bot, tmp_path):
    guild = discord.world.add_guild()
    channel = discord.world.add_channel(guild)
    *others, jo = [discord.world.add_person(name, guild) for name in ("Mika", "Sam", "Al", "Jo")]
    await bot.start()
    await at_once(discord, channel, others)
    await at_once(discord, channel, [jo] * 10)
    threads = [each for each in discord.world.channels.values() if each.parent is channel]
    assert (len(tables(tmp_path)), len(threads)) == (4, 3)
    await until(lambda: all(thread.history() for thread in threads), *threads)


async def test_a_tables_language_is_the_argument_else_a_community_locale_else_its_hosts(discord, bot, tmp_path):
    cases = [("de", {"language": "pt-BR"}, "pt-BR"), ("de", {}, "de"), (None, {}, "es"), ("ja", {}, "es")]
    guilds = [discord.world.add_guild(locale=locale) for locale, _, _ in cases]
    channels = [discord.world.add_channel(guild) for guild in guilds]
    jo = discord.world.add_person("Jo", *guilds)
    jo.locale = "es-419"
    await bot.start()
    for channel, (_, options, _) in zip(channels, cases, strict=True):
        await at_once(discord, channel, [jo], **options)
    spoken = {table["channel"]: table["setup"]["language"] for table in tables(tmp_path)}
    assert [spoken[channel.id] for channel in channels] == [language for _, _, language in cases]
