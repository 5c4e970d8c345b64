"""Short games to look back at, and the files that come of them."""

import asyncio
import csv
import io
import re
import sqlite3
from contextlib import closing

from tests.play.club import buttons, said
from tests.play.positions import propose

ONE_TURN = {"hands": [["7H"], ["2C"], ["3C"], ["4C"]]}
ONE_JOKER = {
    "hands": [["JOKER"], [], [], []],
    "objectives": [["7H"], ["9C"], ["4S"], ["10D"]],
    "in": ["4C*"],
    "out": ["8H", "7D"],
}


async def bleed(club, people=1):
    await club.start_from("bleeder", ONE_TURN, people)
    return await club.play_out()


async def joke(club, words):
    """Mika's Joker is the whole game, and Jo allows it."""
    mika, jo = club.people[:2]
    await club.start_from("anomie", ONE_JOKER, 2)
    table = club.table.id
    await club.taps(mika, "Joker", "IN", "Make a free move")
    await propose(club, words)
    await club.taps(jo, "Allow")
    return await club.bot.host.table(table)


def files(club, message):
    stored = club.env.backend.cdn
    return {file.filename: stored.get(file.url) for file in message.attachments}


def sheets(club, message):
    found = files(club, message)
    assert all(content.startswith(b"\xef\xbb\xbf") for content in found.values())
    return {
        name.removeprefix("freemove-").removesuffix(".csv"): list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
        for name, data in found.items()
    }


async def apply(club, table_id, action, *args):
    """A change made behind Discord's back. simcord settles only the tasks that its own events started."""
    running = asyncio.all_tasks()
    await club.bot.host.apply(table_id, action, *args)
    while started := asyncio.all_tasks() - running:
        await asyncio.wait(started)


async def exported(club):
    manager = club.member("Boss", manage_guild=True)
    await manager.slash(club.channel, "export")
    return sheets(club, club.private(manager))


SHORT = {
    "hands": [["JOKER"], ["2C"], ["3C"], ["4C"]],
    "objectives": [["7H"], ["9C"], ["4S"], ["10D"]],
    "in": ["7S"],
}


def stored(folder):
    with closing(sqlite3.connect(folder / "freemove.db")) as database:
        return "\n".join(line for line in database.iterdump() if line.startswith("INSERT"))


async def play_a_game(club):
    """A whole game in which Mika steps out and back in, and afterwards rates it."""
    mika = club.people[0]
    await club.start_from("anomie", SHORT, people=2)
    await mika.slash(club.channel, "table leave")
    await club.tap(mika, club.board, "Table")
    await club.tap(mika, club.private(mika), "Take my seat back")
    table = await club.play_out()
    await club.tap(mika, club.board, "Fun")
    return table


async def forget(club, person):
    assert "What is stored" in said(await person.slash(club.channel, "privacy"))
    for label in ("Forget me", "Erase them"):
        await club.tap(person, club.private(person), label)


async def begin_daily(club, person):
    await person.slash(club.channel, "daily")
    [game, *_] = await club.bot.store.dailies.games(club.guild.id, person.id)
    return await club.bot.host.table(game.table)


async def play_daily(club, person, taps=100):
    """Tap the first card and confirm it, turn after turn."""
    for _ in range(taps):
        found = buttons(club.private(person))
        moves = [label for label, key in found.items() if re.search(r"daily.do:.*:(?!say)[a-z]+[.\d]*$", key)]
        cards = [label for label, key in found.items() if re.search(r"daily.look:.*:\d+$", key)]
        if not moves + cards:
            return
        await club.tap(person, club.private(person), (moves + cards)[0])
