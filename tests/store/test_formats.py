"""What earlier versions stored still opens, whole. `tools/fixtures.py` saves a folder for each new format."""

import json
import shutil
from pathlib import Path

import pytest

from bot.discord.delivery.scenes import scene_of
from bot.domain.tables import Person, Status
from bot.domain.tempo import DAY
from bot.games import GAMES
from bot.history.record import parse_record
from bot.host import outcome, play
from bot.host.host import Host
from bot.show import posts
from bot.show.panel import panel
from bot.store.database import migrations
from bot.store.store import Store

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture(params=sorted(FIXTURES.glob("format-*")), ids=lambda folder: folder.name)
def folder(request):
    return request.param


@pytest.fixture
def expected(folder):
    return json.loads((folder / "expected.json").read_bytes())


@pytest.fixture
async def host(folder, tmp_path):
    store = Store(Path(shutil.copy(folder / "freemove.sqlite", tmp_path)))
    host = Host(store, lambda: 0, pace=60, timed=False)
    for game in GAMES.values():
        host.offer(game.spec)
    await store.database.open()
    await host.start()
    yield host
    await host.close()
    await store.database.close()


def test_every_version_of_the_schema_has_a_fixture():
    versions = {int.from_bytes(path.read_bytes()[60:64]) for path in FIXTURES.glob("*/freemove.sqlite")}
    assert versions == set(range(1, len(migrations()) + 1))


@pytest.mark.parametrize("game", ["bleeder", "anomie"])
def test_records_replay_to_the_same_result(folder, expected, game):
    record = parse_record((folder / f"{game}.json").read_bytes())
    assert expected["tables"][game]["report"].items() <= record.replay().report().items()
    assert list(record.words.values()) == expected["tables"][game]["words"]


async def test_every_table_opens_and_can_be_shown(host, expected):
    for name, stored in expected["tables"].items():
        table = await host.table(stored["id"])
        state, presenter = table.state, GAMES[table.state.game].presenter
        assert state.status == stored["status"], name
        assert sorted(state.names.values()) == stored["names"]
        assert [words.text for words in table.words.values()] == stored["words"]
        assert (stored["report"] or {}).items() <= (table.game.report() if table.game else {}).items()

        board = (await host.store.cursors.get(table.id)).board
        assert posts.board_post(presenter, scene_of(host, table), board.first, board.end).blocks
        hands = str([panel(presenter, scene_of(host, table, user)).blocks for user in state.sat])
        assert all(words in hands for words in stored["drafts"])


async def test_results_ratings_and_preferences_are_kept(host, expected):
    store = host.store
    assert {tally.game for tally in await store.totals.of(expected["guild"], expected["mika"])} == set(GAMES)
    assert [rating.stars for rating in await store.ratings.of(expected["tables"]["bleeder"]["id"])] == [3]
    assert not (await store.preferences.get(expected["mika"])).hints


async def test_totals_can_be_rebuilt_as_they_were_from_a_share_for_each_game(host, expected):
    store, guild = host.store, expected["guild"]
    assert await store.totals.damaged() == []
    assert (await store.members.names(guild))[expected["mika"]] == "Mika"
    async for finished in store.results.newest_first(guild):
        query = "SELECT user_id, wins, points FROM shares WHERE table_id = ? AND user_id"
        shares = outcome.shares(await host.table(finished.table))
        assert set(await store.database.read(query, finished.table)) == {(s.user, s.won, s.score) for s in shares}


async def test_live_games_play_on_to_the_end(host):
    playing = [table for table in host.live.values() if table.state.status is Status.PLAYING]
    assert len(playing) == 2
    for table in playing:
        while table.state.live:
            prompt = table.prompts()[0]
            move, user = table.game.timeout_move(prompt.seat), table.state.seats[prompt.seat].user
            if user:
                table = await host.apply(table.id, play.move, Person(user), prompt.id, lambda *_, move=move: [move])
            else:
                table = await host.apply(table.id, lambda change, move=move: change.play(move))
        assert table.game.outcome()


@pytest.mark.parametrize("folder", sorted(FIXTURES.glob("format-*"))[1:], ids=lambda folder: folder.name)
async def test_a_game_night_is_kept(host, expected):
    store, guild, night = host.store, expected["guild"], expected["game night"]
    assert await store.results.furthest(night["jo"], "bleeder", "patient") == 1
    listed = {place.user for place in await store.totals.places(guild, "bleeder", 10, 0)}
    assert night["jo"] in listed and night["sam"] not in listed
    [variant] = await store.variants.of(guild, "anomie")
    assert (variant.name, variant.rules[0][1]) == ("Royal tax", "spades count double")
    gathering = (await host.table(expected["tables"]["gathering"]["id"])).state
    assert gathering.starts and gathering.series.wins[night["jo"]] == 1

    deal = await store.dailies.deal(guild, night["day"] * DAY)
    assert (deal.day, deal.seed, deal.ends) == (night["day"], night["seed"], (night["day"] + 1) * DAY)
    for user, finished in ((night["jo"], True), (expected["mika"], False)):
        [game] = await store.dailies.games(guild, user)
        assert game.finished == (await host.table(game.table)).game.over == finished
        assert await store.dailies.tried(guild, deal, user) and game.until == deal.ends


@pytest.mark.parametrize("folder", sorted(FIXTURES.glob("format-*"))[2:], ids=lambda folder: folder.name)
async def test_a_weekly_night_and_a_split_lobby_are_kept(host, expected):
    [night] = host.nights.values()
    assert night.state.weekly.lobby == expected["tables"]["gathering"]["id"]
    assert night.state.lineup == [expected["game night"]["jo"]]
    teams = (await host.table(expected["tables"]["teams"]["id"])).state.teams
    assert [team.score for team in teams] == [(await host.table(t.table)).game.outcome().scores[0] for t in teams]
    assert len(teams) == 2
