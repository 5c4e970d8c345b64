"""Short games to look back at, and the files that come of them."""

import asyncio
import csv
import io
import sqlite3
from contextlib import closing
from unittest import mock

from msgspec.structs import replace

from bot.domain.results import Kind, Result, Share
from bot.domain.tables import Person, Words
from bot.engine.anomie.joker.effects import HouseRule
from bot.engine.anomie.moves import House
from bot.host import variants
from bot.store.totals import counting
from tests.play.club import leads_onwards, said, taps_in
from tests.play.positions import lay_joker, propose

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


async def joke(club, words, people=2):
    """Mika's Joker is the whole game, and Jo allows it unless the computers' votes have settled it."""
    await lay_joker(club, people, ONE_JOKER)
    table = club.table.id
    await propose(club, words)
    if club.table:
        await club.taps(club.people[1], "Allow")
    return await club.bot.host.table(table)


async def honour(club, rule, joker="I get 20 points"):
    """The same, under a house rule of Mika's that is kept on the players' honour."""
    mika, open_lobby = club.people[0], club.lobby

    async def lobby(*args):
        await open_lobby(*args)
        move = str(House(effects=(HouseRule(),)))
        await apply(club, club.table.id, variants.add_rule, Person(mika.id), move, Words(mika.id, rule))

    with mock.patch.object(club, "lobby", lobby):
        return await joke(club, joker)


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
    await settled(club.bot.host.apply(table_id, action, *args))


async def settled(work):
    """Work done behind Discord's back. simcord settles only the tasks that its own events started."""
    running = asyncio.all_tasks()
    await work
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
    """Tap the first card and, if asked, confirm it, turn after turn."""
    for _ in range(taps):
        hand = club.private(person)
        found = [tap for tap in taps_in(hand) if leads_onwards(replace(tap, verb=tap.verb.removeprefix("daily.")))]
        if not found:
            return
        await club.click(person, hand, found[0])


def rush(change):
    while not change.table.game.over:
        change.play(change.game.timeout_move(change.game.prompts()[0].seat))


async def rush_daily(club, person):
    """Play today's patient to the end without drawing a hand for every turn. Returns what the ending says."""
    await apply(club, (await begin_daily(club, person)).id, rush)
    return said(await person.slash(club.channel, "daily"))


async def count(club, state, variant="", winners=(), finished=0, game="bleeder", kind=Kind.PEOPLE):
    """Add a game to the totals, as if the people of this table had played it."""
    result = Result(game, variant, kind, ("person",) * 4, tuple(winners), (0,) * 4, 52)
    shares = [Share(user, seat in winners, 0) for user, seat in state.sat.items()]
    await club.bot.store.database.write(*counting(state, result, finished, shares))
