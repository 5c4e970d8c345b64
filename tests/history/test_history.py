import csv
import io
import json

import discord
import pytest
import simcord
from msgspec.structs import replace

from bot.domain.refusals import RefusedError, Why
from bot.domain.results import Kind, Result
from bot.domain.tables import Preferences, Setup, Standing
from bot.history import export
from bot.history.anonymous import Anonymiser
from bot.history.record import parse_record
from bot.history.replay import record_of, replay_at
from bot.host import seating
from bot.host.change import Change
from bot.show.detached_table import detached_table
from bot.show.refusals import REFUSALS
from bot.store.results import recording
from tests.play.club import buttons, menus, open_club, said, text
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


async def joke(club, words):
    """Mika's Joker is the whole game, and Jo allows it."""
    mika, jo = club.people[:2]
    await club.start_from("anomie", ONE_JOKER, 2)
    table = club.table.id
    await club.taps(mika, "Joker", "IN", "Make a free move")
    await club.type(mika, club.dm(mika), "Write your move", words)
    await club.taps(mika, "Propose")
    await club.taps(jo, "Allow")
    return await club.bot.host.table(table)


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


async def exported(club):
    manager = club.member("Boss", manage_guild=True)
    await manager.slash(club.channel, "export")
    return sheets(club, club.private(manager))


async def test_a_player_rates_changes_their_mind_and_comments(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo = club.people[:2]
        table = await bleed(club)
        assert said(await club.tap(jo, club.board, "Fun")) == REFUSALS[Why.DID_NOT_PLAY]
        assert "managers can export" in said(await club.tap(mika, club.board, "Fun"))
        await club.type(mika, club.private(mika), "Add a comment", "=1+1; -2;@SUM(A1)\nMika was **robbed**")
        await club.tap(mika, club.private(mika), "So-so")
        assert r"\*\*robbed" in text(club.private(mika))

        [rating] = (await exported(club))["ratings"]
        assert (rating["seat"], rating["rating"]) == ("1", "2")
        assert rating["comment"] == "'=1+1;' -2;[someone](A1) Seat 1 was **robbed**"

        await club.tap(mika, club.private(mika), "Remove it")
        [kept] = await club.bot.store.ratings.of(table.id)
        assert (kept.stars, kept.comment) == (2, None)


async def test_stats_count_computers_and_gifts_apart(tmp_path):
    async with open_club(tmp_path) as club:
        mika, _, sam, _ = club.people
        assert "No game" in said(await mika.slash(club.channel, "stats"))
        await bleed(club, 4)
        await bleed(club, 1)
        await joke(club, "I get 20 points")

        own, server = said(await mika.slash(club.channel, "stats")).split("This server")
        assert "3 games" in own and "3 games" in server
        assert all(kind in own for kind in ("people only", "with computers", "a Joker gave points"))
        assert "Won 1 of 1 where" in own and "15.0 points" in own
        theirs = said(await mika.slash(club.channel, "stats", player=sam)).split("This server")[0]
        assert f"{sam.mention}: 1 game" in theirs and "with computers" not in theirs


async def test_stats_page_through_every_variant(tmp_path):
    async with open_club(tmp_path) as club:
        mika, state = club.people[0], (await bleed(club)).state
        for wounds in range(1, 9):
            result = Result("bleeder", f"wounds_to_close={wounds}", Kind.PEOPLE, ("person",) * 4, (), (0,) * 4, 52)
            _, *tallies = recording(state, result, 0)
            await club.bot.store.database.write(*tallies)

        seen = said(await mika.slash(club.channel, "stats"))
        while "More" in buttons(club.private(mika)):
            await club.tap(mika, club.private(mika), "More")
            seen += text(club.private(mika))
        assert [seen.count(f": {wounds}\n") for wounds in range(1, 9)] == [2] * 8


async def test_replay_steps_through_a_game_and_gives_its_record(tmp_path):
    async with open_club(tmp_path) as club:
        jo = club.people[1]
        await club.start("bleeder", 1)
        table = await club.play_out()
        await jo.slash(club.channel, "replay")
        await club.choose(jo, club.private(jo), "Bleeder")
        deal = text(club.private(jo))
        assert all(f"{rank}{suit}" in deal for rank in [*"A23456789JQK", "10"] for suit in "♥♦♣♠")
        assert club.private(jo).attachments and "Back" not in buttons(club.private(jo))

        await club.bot.store.preferences.put(jo.id, Preferences(pictures=False))
        await club.restart()
        await club.choose(jo, club.private(jo), "5. ")
        for label, expected in (("Next", "**Turn 6."), ("Back", "**Turn 5."), ("Last", "ending"), ("First", "deal")):
            await club.tap(jo, club.private(jo), label)
            assert expected in text(club.private(jo)) and not club.private(jo).attachments

        await club.tap(jo, club.private(jo), "Get the record")
        [content] = files(club, club.private(jo)).values()
        record = parse_record(content)
        assert record.replay().report() == table.game.report() and "Mika" in record.players
        assert str(club.people[0].id).encode() not in content


async def test_replay_shows_face_down_cards_but_no_struck_words(tmp_path):
    async with open_club(tmp_path) as club:
        jo, table = club.people[1], await joke(club, "honk loudly")
        assert "(4♣)" in said(await club.tap(jo, club.board, "Replay"))
        assert list(record_of(table).words.values()) == ["honk loudly"]

        for standing in (Standing.HELD, Standing.STRUCK):
            [(move, words)] = table.words.items()
            table = await club.bot.host.apply(table.id, Change.set_words, move, replace(words, standing=standing))
            steps = [replay_at(club.bot.presenters["anomie"], table, step) for step in range(6)]
            assert "honk" not in repr(steps) + record_of(table).to_json().decode() + json.dumps(await exported(club))


async def test_a_live_or_abandoned_game_is_never_given_out(tmp_path):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await club.start("bleeder", 1)
        live = club.table
        await mika.slash(club.channel, "replay")
        assert not menus(club.private(mika))

        # Listing it falsely is a way to make a real click carry its id.
        listed, *_ = recording(live.state, Result("bleeder", "", Kind.PEOPLE, ("person",) * 4, (), (0,) * 4, 0), 0)
        await club.bot.store.database.write(listed)
        for action in (lambda change: None, seating.abandon):
            table = await club.bot.host.apply(live.id, action)
            await mika.slash(club.channel, "replay")
            await club.choose(mika, club.private(mika), "Bleeder")
            assert text(club.private(mika)) == REFUSALS[Why.NOT_OVER]
            with pytest.raises(RefusedError, match="NOT_OVER"):
                record_of(table)


async def test_a_private_thread_s_games_are_for_its_members(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo = club.people[:2]
        table = await bleed(club)
        thread = await club.bot.get_channel(club.channel.id).create_thread(name="secret")
        await thread.add_user(discord.Object(mika.id))
        await club.env.settle()
        await club.bot.store.database.write(
            ("UPDATE results SET channel_id = ? WHERE table_id = ?", (thread.id, table.id))
        )

        for person in (mika, jo):
            await person.slash(club.channel, "replay")
        assert menus(club.private(mika)) and not menus(club.private(jo))


async def test_replay_keeps_to_channels_that_the_asker_can_see(tmp_path):
    async with open_club(tmp_path) as club:
        jo, cards = club.people[1], club.channel
        await bleed(club)
        club.channel = club.guild.create_text_channel("chat")
        await jo.slash(club.channel, "replay")
        await club.choose(jo, club.private(jo), "Bleeder")

        member = discord.Object(jo.id, type=discord.Member)
        await club.bot.get_channel(cards.id).edit(overwrites={member: discord.PermissionOverwrite(view_channel=False)})
        await club.env.settle()
        assert said(await club.tap(jo, club.private(jo), "Get the record")) == REFUSALS[Why.OUT_OF_SIGHT]
        await jo.slash(club.channel, "replay")
        assert not menus(club.private(jo))

        elsewhere = club.env.create_guild()
        stranger = elsewhere.add_member(jo.user)
        assert "No game" in said(await stranger.slash(elsewhere.create_text_channel("cards"), "replay"))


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


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("take MIKA's hand, give mikas to @Big Al", "take Seat 1's hand, give Seat 1 to Seat 4"),
        ("Sammy, sam99, sam_99 and Al all lose", "Seat 3, Seat 3, Seat 3 and Seat 4 all lose"),
        ("the joker is for zoe, 𝐙𝐨ë or ZOË", "the joker is for Seat 2, Seat 2 or Seat 2"),
        ("太郎の手札", "Seat 5の手札"),
        ("<@2> <@&77> <:wave:88> @stranger 123456789012345678", "Seat 2" + " [someone]" * 4),
        ("café: move 3 cards to pile2", "café: move 3 cards to pile2"),
    ],
)
def test_names_become_seats(typed, kept):
    state = detached_table("anomie", ["Mika", "Zoë", "Sam_99", "Big Al", "太郎", "´", "(.*"], Setup())
    state.sat = {user: user - 1 for user in state.names}
    assert Anonymiser(state)(typed) == kept


async def test_an_export_leaves_out_a_name_that_was_changed_during_the_game(tmp_path):
    async with open_club(tmp_path, names=("Mika", "Zebedee")) as club:
        zebedee = club.people[1]
        await lay_joker(club)
        await propose(club, "Zebedee must honk")
        club.env.backend.edit_member(club.guild.id, zebedee.id, {"nick": "Goose"})
        await club.tap(zebedee, club.board, "Allow")
        table = await club.play_out()
        assert table.state.names[zebedee.id] == "Goose"
        assert Anonymiser(table.state)("Zebedee must honk") == Anonymiser(table.state)("Goose must honk")


async def test_a_game_in_which_a_computer_held_a_seat_is_counted_apart(tmp_path):
    async with open_club(tmp_path) as club:
        await club.start_from("bleeder", ONE_TURN, people=3)
        late = club.people[3]
        await club.tap(late, club.board, "Table")
        await club.tap(late, club.private(late), "Take a seat")
        await club.play_out()
        assert [tally.kind for tally in await club.bot.store.results.tallies(club.guild.id)] == [Kind.COMPUTERS]
