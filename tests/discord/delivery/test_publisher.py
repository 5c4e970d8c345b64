import pytest

from bot.domain.tables import Preferences
from tests.play.club import open_club


@pytest.mark.parametrize(("game", "limit"), [("bleeder", 1.25), ("anomie", 1.5)])
async def test_a_move_costs_little_of_the_global_limit(tmp_path, game, limit):
    async with open_club(tmp_path) as club:
        for person in club.people:
            await club.bot.store.preferences.put(person.id, Preferences(pictures=False))
        before = len(club.env.http_requests)
        await club.start(game)
        table = await club.play_out()
        paths = [request.path for request in club.env.http_requests[before:]]
        # A DM channel is opened once in a person's life, rather than once a game.
        counted = sum(not path.startswith(("/interactions", "/webhooks", "/users/@me/channels")) for path in paths)
        print(f"{game}: {counted / table.game.moves_made:.2f} requests a move")
        assert counted / table.game.moves_made < limit
