"""One registration gives a game its command, its rules page, records and the lab."""

import json

import pytest

from bot.domain.game_spec import GameSpec
from bot.games import GAMES, Registration
from bot.history.replay import record_of
from bot.players.contract import LEVELS
from tests.commands.support import freemove
from tests.play.club import open_club, said
from tests.third_game.cog import highest_first
from tests.third_game.game import Duel


@pytest.fixture(autouse=True)
def duel_registered(monkeypatch):
    spec = GameSpec(Duel, dict.fromkeys(LEVELS, highest_first))
    monkeypatch.setitem(GAMES, "duel", Registration(spec, "tests.third_game.face:DuelFace", "tests.third_game.cog"))


async def test_it_is_offered_by_rules_and_its_record_replays(tmp_path, capsys):
    async with open_club(tmp_path) as club:
        assert "most tricks wins" in said(await club.people[0].slash(club.channel, "rules", game="duel"))
        await club.start("duel", people=2, tricks=1)
        (tmp_path / "duel.json").write_bytes(record_of(await club.play_out()).to_json())

    assert "The duel is over" in (await freemove(capsys, "replay", tmp_path / "duel.json")).out


async def test_the_lab_measures_it(capsys):
    outcome = await freemove(capsys, "simulate", "duel", "--games", 6, "--json")
    assert sum(json.loads(outcome.out)["win_share"]) == pytest.approx(1)
