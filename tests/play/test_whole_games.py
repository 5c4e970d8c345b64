import asyncio

import pytest

from tests.play.club import buttons, open_club, said
from tests.play.positions import alt_text


@pytest.mark.parametrize(("people", "by_dm"), [(4, False), (1, True), (1, False)])
async def test_bleeder_from_lobby_to_ending(tmp_path, people, by_dm):
    async with open_club(tmp_path) as club:
        await club.start("bleeder", people)
        table = await club.play_out(by_dm)

        assert f"{table.game.report()['closed']} closed" in alt_text(club.dm(club.people[0]))
        assert "Rematch" in buttons(club.board).keys() & buttons(club.dm(club.people[0]))
        assert [club.channel_text().count(f"**Turn {turn}.") for turn in range(1, 14)] == [1] * 13
        # A lost game's review comes from a thread, after the ending, and is then shown too.
        publisher = club.bot.get_cog("Router").publisher
        await club.bot.host.analysis.of(table.id)
        async with asyncio.timeout(20):
            while await club.bot.store.tables.active() or publisher.tables:
                await club.env.settle()


@pytest.mark.parametrize(
    ("people", "by_dm", "options"),
    [
        (4, False, {"runs": "any", "missions": "all"}),
        (1, True, {"joker": "spree", "spree_seconds": 120, "runs": "fixed", "computers": "sharp"}),
        (1, False, {"decks": 2, "computers": "random"}),
    ],
)
async def test_anomie_from_lobby_to_ending(tmp_path, people, by_dm, options):
    async with open_club(tmp_path) as club:
        await club.start("anomie", people, **options)
        table = await club.play_out(by_dm)

        details = said(await club.tap(club.people[0], club.board, "Details")).replace("−", "-").replace("\\", "")
        for person in club.people[:people]:
            score = table.game.outcome().scores[table.state.seat_of(person.id)]
            assert f"{person.name}: {score} point" in details
        assert "Rematch" in buttons(club.board)
