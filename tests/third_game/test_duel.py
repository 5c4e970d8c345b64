"""A game that the product has never heard of gets all that the others do."""

import pytest

from bot.domain.game_spec import GameSpec
from bot.games import GAMES, Registration
from tests.play.club import buttons, open_club, said, text
from tests.third_game.game import Duel


@pytest.fixture(autouse=True)
def duel_installed(monkeypatch):
    duel = Registration(GameSpec(Duel, {}), "tests.third_game.face:DuelFace", "tests.third_game.cog")
    monkeypatch.setitem(GAMES, "duel", duel)


async def test_it_is_played_through_a_restart_and_a_missed_turn_and_then_counted(tmp_path):
    async with open_club(tmp_path) as club:
        await club.start("duel", people=2, tricks=5)
        first, second = club.seated()
        await club.taps(first, next(iter(buttons(club.dm(first)))))
        await club.restart()
        await club.env.advance_time(121)
        assert club.table.game.moves_made == 2
        assert club.awaited() == [first]

        table = await club.play_out()

        assert sum(table.game.outcome().scores) == 5
        assert club.channel_text().count(" lays ") == 10
        assert "The duel is over" in text(club.board)
        assert "Duel" in said(await second.slash(club.channel, "stats"))
        assert "Duel" in said(await club.tap(second, club.board, "Replay"))


async def test_it_has_computers_rules_and_a_rematch(tmp_path):
    async with open_club(tmp_path) as club:
        await club.start("duel", people=1, tricks=1)
        [person] = filter(None, club.seated())
        assert "most tricks wins" in said(await club.tap(person, club.board, "Rules"))
        await club.play_out()

        await club.tap(person, club.board, "Rematch")

        assert "**Tricks:** 1" in text(club.board)
