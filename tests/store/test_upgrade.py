"""The first release's database, under the whole bot. `format-1-taps.json` holds taps on that release's own buttons."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from statistics import fmean

import pytest
import simcord

from bot.domain.tables import Status
from bot.store.store import Store
from tests.play.club import said
from tests.store.old_server import old_server

HERE = Path(__file__).parent
FOLDER = HERE.parent / "fixtures" / "format-1"
TAPS = json.loads((HERE / "format-1-taps.json").read_bytes())
EXPECTED = json.loads((FOLDER / "expected.json").read_bytes())
IDS = {name: table["id"] for name, table in EXPECTED["tables"].items()}


async def tap_old_buttons(club, name):
    """Each is put on the message that held it, in place of whatever this version shows there."""
    people = {person.name: person for person in club.people}
    for who, place, custom_id in TAPS[name]:
        person, cursor = people[who], await club.bot.store.cursors.get(IDS[name])
        if place == "board":
            actor, channel, message = person, club.channel, cursor.board.message
        else:
            actor, channel, message = person.user, person.user.dm_channel, cursor.hands[person.id].message
        stored = club.env.backend.messages[channel.id][message]
        stored.components = [
            {"type": 1, "components": [{"type": 2, "style": 2, "custom_id": custom_id, "label": "Old"}]}
        ]
        result = await actor.click(simcord.results.to_discord_message(club.env, stored), custom_id=custom_id)
        assert result.acknowledged and not result.followups, (who, custom_id)


async def test_live_games_finish_through_their_old_buttons(tmp_path):
    async with old_server(tmp_path, FOLDER) as (club, channels):
        assert (await club.bot.store.servers.get(club.guild.id)).language == "en"

        club.channel = channels[IDS["locked in"]]
        await tap_old_buttons(club, "locked in")
        report = (await club.bot.host.table(IDS["locked in"])).game.report()
        assert (report["over"], report["closed"], report["open"]) == (True, 8, 5)
        # The club plays from each person's newest DM, which must now be the other game's.
        for sent in (await club.bot.store.cursors.get(IDS["locked in"])).hands.values():
            del club.env.backend.messages[sent.channel][sent.message]

        club.channel = channels[IDS["drafting"]]
        await tap_old_buttons(club, "drafting")
        assert [verdict.stands for verdict in club.table.game.view().verdicts] == [True]
        assert "swap the piles" in club.channel_text()
        await club.play_out()

        club.channel = channels[IDS["lobby"]]
        await tap_old_buttons(club, "lobby")
        assert (club.table.state.status, len(club.table.state.people)) == (Status.PLAYING, 3)

        mika = club.people[0]
        await mika.slash(club.channel, "stats")
        stats = said(await club.press(mika, club.private(mika), "stats"))
        assert await club.bot.store.totals.damaged() == []
        assert "This server: 5 games" in stats and stats.count("😄 1") == 2


async def test_the_migration_takes_computers_out_of_a_servers_average(tmp_path):
    store = Store(Path(shutil.copy(FOLDER / "freemove.sqlite", tmp_path)))
    await store.database.open()
    results = [finished.result async for finished in store.results.newest_first(EXPECTED["guild"])]
    totals = {total.game: total.points for total in await store.totals.of(EXPECTED["guild"])}
    await store.database.close()

    anomie = [result for result in results if result.game == "anomie"]
    people = [[score for score, who in zip(r.scores, r.players, strict=True) if who == "person"] for r in anomie]
    assert totals["anomie"] == pytest.approx(sum(map(fmean, people)))
    assert totals["anomie"] != pytest.approx(sum(fmean(result.scores) for result in anomie))


async def test_damaged_rows_do_not_stop_the_migration(tmp_path):
    path = Path(shutil.copy(FOLDER / "freemove.sqlite", tmp_path))
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE results SET result = substr(result, 1, 30) WHERE table_id = ?", [IDS["bleeder"]])
        database.execute("UPDATE documents SET body = CAST(x'7bff' AS TEXT) WHERE kind = 'server'")
    store = Store(path)
    await store.database.open()
    await store.ratings.rate(IDS["bleeder"], 0, 1, 2)
    games = {finished.result.game async for finished in store.results.newest_first(EXPECTED["guild"])}
    damaged = await store.damaged_documents()
    await store.database.close()
    assert (games, damaged) == ({"anomie"}, [("server", EXPECTED["guild"])])


def figures(totals):
    return [(total.variant, total.games, total.wins, total.points) for total in totals]


async def upgraded_totals(path, *changes):
    with (
        closing(sqlite3.connect(shutil.copy(FOLDER.parent / "format-2" / "freemove.sqlite", path))) as database,
        database,
    ):
        for change in changes:
            database.execute(change)
        [(guild,)] = database.execute("SELECT DISTINCT guild_id FROM results")
    store = Store(path)
    await store.database.open()
    try:
        totals = await store.totals.of(guild)
        await store.totals.rebuild(guild)
        assert figures(await store.totals.of(guild)) == figures(totals)
        return totals
    finally:
        await store.database.close()


async def test_totals_that_were_damaged_before_the_upgrade_are_rebuilt(tmp_path):
    damaged = await upgraded_totals(tmp_path / "damaged.db", "UPDATE tallies SET kind = CAST(x'70ff' AS TEXT) || kind")
    assert damaged == await upgraded_totals(tmp_path / "sound.db") != []


@pytest.mark.parametrize(
    "loss",
    [
        "DELETE FROM results WHERE id = 1",
        "UPDATE tables SET state = CAST(x'7bff' AS TEXT)",
        "UPDATE tables SET state = x'00'",
    ],
)
async def test_the_upgrade_keeps_games_that_only_the_totals_still_hold(tmp_path, loss):
    kept, sound = await upgraded_totals(tmp_path / "kept.db", loss), await upgraded_totals(tmp_path / "sound.db")
    assert figures(kept) == figures(sound)
