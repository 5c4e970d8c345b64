import asyncio
import json
from unittest import mock

import pytest
import simcord

from bot.history import export
from bot.host import lobby
from bot.store.results import NEWEST
from tests.history.support import apply, bleed, exported, joke, rush, sheets
from tests.play.club import InOrder, buttons, open_club, said, text
from tests.play.positions import ANOMIE, propose


async def test_export_names_nobody(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo = club.people[:2]
        await bleed(club)
        await joke(club, f"{jo.mention} loses 5 points")
        with pytest.raises(simcord.SetupError):
            await jo.slash(club.channel, "export")
        found = await exported(club)

        anomie = [(row["seat"], row["player"], row["score"]) for row in found["results"] if row["game_number"] == "2"]
        assert anomie == [("1", "person", "-5"), ("2", "person", "-4"), ("3", "casual", "3"), ("4", "casual", "-2")]
        [joker] = found["jokers"]
        assert (joker["words"], joker["stood"], joker["kind"]) == ("Seat 2 loses 5 points", "1", "computers")
        assert "Seat 2" in joker["effect"]
        assert not any(f"{secret}" in json.dumps(found) for secret in ("Mika", "Jo ", mika.id, jo.id))


@pytest.mark.parametrize(
    ("limit", "value", "damage"),
    [
        ("MOST_GAMES", 2, "UPDATE tables SET state = '{' WHERE id = ?"),
        ("MOST_BYTES", 1100, "DELETE FROM log WHERE table_id = ? AND move LIKE '% play %'"),
    ],
)
async def test_a_large_export_comes_in_parts(tmp_path, monkeypatch, limit, value, damage):
    monkeypatch.setattr("bot.store.results.PAGE", 1)
    monkeypatch.setattr(export, limit, value)
    async with open_club(tmp_path) as club:
        first, *_ = [await bleed(club) for _ in range(3)]
        await club.bot.store.database.write((damage, (first.id,)))
        manager = club.member("Boss", manage_guild=True)
        await manager.slash(club.channel, "export")
        newer = club.private(manager)
        await club.tap(manager, newer, "Export older games")
        older = club.private(manager)

        parts = [[row["game_number"] for row in sheets(club, part)["results"]] for part in (newer, older)]
        assert parts == [[*"33332222"], [*"1111"]]
        assert "could not be read" in text(older) and not buttons(older)


async def test_one_servers_exports_neither_pile_up_nor_queue_anothers(tmp_path):
    async with open_club(tmp_path) as club:
        tables = [await bleed(club) for _ in range(3)]
        await club.bot.store.database.write(("UPDATE results SET guild_id = 1 WHERE table_id = ?", (tables[0].id,)))
        exporter, done = export.Exporter(club.bot.host, club.bot.presenters), []

        async def ask(guild):
            exported = await exporter.export(guild, NEWEST)
            done.append(exported and exported.games)

        await asyncio.gather(*map(ask, [club.guild.id] * 3 + [1]))
        assert done == [None, None, 1, 2]


async def test_house_rules_dares_and_claims_are_exported_and_their_variant_counted_apart(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo = club.people[:2]
        await club.start_from("anomie", ANOMIE, 2)
        await apply(club, club.table.id, rush)
        await club.lobby("anomie", 2)
        await club.tap(mika, club.board, "House rules")
        await club.type(mika, club.private(mika), "Add a rule", "spades count double")
        with mock.patch.object(lobby, "Dice", InOrder):
            await club.tap(mika, club.board, "Start")
        await club.taps(mika, "Joker", "IN")
        await propose(club, "first to post a cat pic gets 5 points")
        await club.taps(jo, "Allow")
        await club.press(jo, club.board, "dare")
        await club.taps(mika, "Allow")
        await club.play_out()

        house, dare, claim, *_ = (await exported(club))["jokers"]
        assert [(row["form"], row["seat"], row["claimant"]) for row in (house, dare, claim)] == [
            ("house", "", ""),
            ("joker", "1", ""),
            ("claim", "1", "2"),
        ]
        assert house["words"] == "spades count double" and "house_rules=" in house["variant"]
        assert "cat pic" in claim["words"] and "Seat 2" in claim["effect"], claim
        await mika.slash(club.channel, "stats")
        own = said(await club.press(mika, club.private(mika), "stats")).split("This server")[0]
        assert own.count("**Anomie**") == 2 and "Default rules" in own and "spade" in own.lower(), own


async def test_what_a_playtest_needs_comes_after_the_released_columns(tmp_path):
    async with open_club(tmp_path) as club:
        await club.start_from("bleeder", {"hands": [["7H"], ["8H"], ["9H"], ["4C"]]})
        await club.env.advance_time(20)
        await club.play_out()
        await joke(club, "swap the piles", people=1)
        anomie, *_, bleeder = (await exported(club))["results"]

        released = [
            "game_number",
            "date",
            "game",
            "variant",
            "kind",
            "seats",
            "seat",
            "player",
            "score",
            "won",
            "moves",
        ]
        added = ["seconds", "arteries", "wasted_bandages", "certain_after", "objective", "mission"]
        assert list(bleeder) == [*released, *added] and 20 <= int(bleeder["seconds"]) < 60
        assert [bleeder[name] for name in added[1:]] == ["1", "1", "0", "", ""]
        assert [anomie[name] for name in added[1:]] == ["", "", "", "7H", ""]
