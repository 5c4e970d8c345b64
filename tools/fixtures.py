"""Save what this version stores, for every later version to open: `python -m tools.fixtures NEW_FOLDER`."""

import argparse
import asyncio
import json
import random
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from bot.domain.settings import Preferences
from bot.domain.tables import Person
from bot.engine.contract import Company
from bot.history.replay import record_of
from bot.host import lobby, nights
from tests.history.support import apply, begin_daily, play_daily
from tests.play.club import buttons, open_club


async def play_until(club, done, chance):
    """Returns whether the game got there before it ended."""
    while club.table and not done():
        person = club.awaited()[0]
        if "Joker" in buttons(club.dm(person)):
            await club.taps(person, "Joker", "IN")
        else:
            await club.move(person, chance)
    return club.table is not None


async def draft_a_joker(club, words, chance):
    """Deal until a person has a Joker to type for. Returns that person."""
    while True:
        await club.start("anomie", people=3, missions="all", runs="fixed")
        if await play_until(club, lambda: "Write your move" in buttons(club.dm(club.awaited()[0])), chance):
            [person] = club.awaited()
            await club.type(person, club.dm(person), "Write your move", words)
            return person


async def have_a_game_night(club, tables):
    """A patient saved in company, a rematch that gathers every week, and two daily games. Returns what should last."""
    mika, jo, sam, _ = club.people
    club.channel, store = club.guild.create_text_channel("fourth"), club.bot.store
    club.people = [jo, sam]
    while not await store.results.furthest(jo.id, "bleeder", "patient"):
        await club.start("bleeder", people=2, patient=1, computers="sharp", language="en")
        table = club.table
        await apply(club, table.id, play_like_computers)
    tables["patient"] = await club.bot.host.table(table.id)
    await club.tap(jo, club.board, "Rematch")
    await apply(club, club.table.id, lobby.gather, Person(jo.id), 3600)
    await apply(club, club.table.id, nights.begin, Person(jo.id), ())
    tables["gathering"] = club.table
    await store.preferences.put(sam.id, Preferences(leaderboard=False, language="de"))
    await begin_daily(club, jo)
    await play_daily(club, jo)
    unfinished = await begin_daily(club, mika)
    await play_daily(club, mika, taps=2)
    return {"jo": jo.id, "sam": sam.id, "day": unfinished.state.daily, "seed": unfinished.seed}


async def play_in_teams(club):
    """Returns the split lobby, once its teams have finished."""
    club.channel = club.guild.create_text_channel("fifth")
    club.people = [club.member(name) for name in ("Nia", "Oz", "Pia", "Quin", "Raj")]
    await club.lobby("bleeder", people=5, language="en", deep="J,Q")
    split = club.table.id
    await club.press(club.people[0], club.board, "split")
    for team in (await club.bot.host.table(split)).state.teams:
        await apply(club, team.table, play_like_computers)
    return await club.bot.host.table(split)


def play_like_computers(change):
    """People who tap at random never save a patient."""
    game, sharp = change.game, change.table.spec.players["sharp"]
    while not game.over:
        moves = (sharp(game.view(p.seat), change.table.events(), Company(), game.dice()) for p in game.prompts())
        change.play(next(move for move in moves if move))


async def fill(club, folder):
    chance, mika, tables = random.Random(1), club.people[0], {}
    await club.member("Boss", manage_guild=True).slash(
        club.channel, "settings", moderator_role=club.guild.create_role("Mods")
    )
    await mika.slash(club.channel, "preferences")
    await club.tap(mika, club.private(mika), "Hints off")

    await club.start("bleeder", people=2, difficulty="serious")
    tables["bleeder"] = await club.play_out()
    await club.tap(mika, club.board, "Fun")
    await club.taps(await draft_a_joker(club, "everyone gives me a card ❤️", chance), "Propose")
    await club.taps(club.awaited()[0], "Allow")
    tables["anomie"] = await club.play_out()
    for name, table in tables.items():
        (folder / f"{name}.json").write_bytes(record_of(table).to_json() + b"\n")

    await draft_a_joker(club, "swap the piles", chance)
    tables["drafting"] = club.table
    club.channel = club.guild.create_text_channel("second")
    await club.start("bleeder", people=4, tempo="async")
    await play_until(club, lambda: club.table.game.moves_made == 10, chance)
    tables["locked in"] = club.table
    club.channel = club.guild.create_text_channel("third")
    await club.lobby("anomie", people=2, joker="spree")
    await club.tap(mika, club.board, "House rules")
    await club.type(mika, club.private(mika), "Add a rule", "spades count double")
    await club.type(mika, club.private(mika), "Save as a variant", "Royal tax")
    tables["lobby"] = club.table
    game_night = await have_a_game_night(club, tables)
    tables["teams"] = await play_in_teams(club)

    expected = {
        name: {
            "id": table.id,
            "status": table.state.status,
            "names": sorted(table.state.names.values()),
            "words": [words.text for words in table.words.values()],
            "drafts": [draft.words for draft in table.state.drafts.values()],
            "report": table.game and table.game.report(),
        }
        for name, table in tables.items()
    }
    facts = {"guild": club.guild.id, "mika": mika.id, "tables": expected, "game night": game_night}
    (folder / "expected.json").write_text(json.dumps(facts, ensure_ascii=False) + "\n", "utf-8")


async def main(folder):
    folder.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as scratch:
        async with open_club(Path(scratch)) as club:
            await fill(club, folder)
        with closing(sqlite3.connect(club.settings.database)) as database:
            database.execute("VACUUM INTO ?", [str(folder / "freemove.sqlite")])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    asyncio.run(main(parser.parse_args().folder))
