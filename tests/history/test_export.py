import asyncio
import json
from unittest import mock

import pytest
import simcord
from msgspec.structs import replace

from bot.engine.anomie.game import Anomie
from bot.games import GAMES
from bot.history import export
from bot.host import lobby
from bot.store.results import NEWEST
from tests.history.support import bleed, exported, joke, sheets
from tests.play.club import InOrder, buttons, open_club, rigged, said, text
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
        assert (joker["words"], joker["stood"], joker["kind"]) == ("Seat 2 loses 5 points", "1", "gifted")
        assert "Seat 2" in joker["effect"]
        assert not any(f"{secret}" in json.dumps(found) for secret in ("Mika", "Jo ", mika.id, jo.id))


@pytest.mark.parametrize(("limit", "value"), [("MOST_GAMES", 2), ("MOST_BYTES", 750)])
async def test_a_large_export_comes_in_parts(tmp_path, monkeypatch, limit, value):
    monkeypatch.setattr(export, "PAGE", 1)
    monkeypatch.setattr(export, limit, value)
    async with open_club(tmp_path) as club:
        first, *_ = [await bleed(club) for _ in range(3)]
        await club.bot.store.database.write(("UPDATE tables SET state = '{' WHERE id = ?", (first.id,)))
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
        await joke(club, "swap the piles")
        club.bot.host.offer(replace(GAMES["anomie"].spec, game=rigged(Anomie, ANOMIE)))
        await club.lobby("anomie", 2)
        await club.tap(mika, club.board, "House rules")
        await club.type(mika, club.private(mika), "Add a rule", "spades count double")
        with mock.patch.object(lobby, "Dice", InOrder):
            await club.tap(mika, club.board, "Start")
        await club.taps(mika, "Joker", "IN", "Make a free move")
        await propose(club, "first to post a cat pic gets 5 points")
        await club.taps(jo, "Allow")
        await club.tap(jo, club.board, "Claim")
        await club.taps(mika, "Allow")
        await club.play_out()

        house, dare, claim, _ = (await exported(club))["jokers"]
        assert [(row["form"], row["seat"], row["claimant"]) for row in (house, dare, claim)] == [
            ("house", "", ""),
            ("joker", "1", ""),
            ("claim", "1", "2"),
        ]
        assert house["words"] == "spades count double" and "house_rules=" in house["variant"]
        assert "cat pic" in claim["words"] and "Seat 2" in claim["effect"], claim
        own = said(await mika.slash(club.channel, "stats")).split("This server")[0]
        assert own.count("**Anomie**") == 2 and "Default rules" in own and "spade" in own.lower(), own
