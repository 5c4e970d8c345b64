import re

from bot.domain.refusals import Why
from bot.domain.results import Kind, Result
from bot.show.refusals import REFUSALS
from bot.store.results import recording
from tests.history.support import ONE_TURN, bleed, exported, joke
from tests.play.club import buttons, open_club, said, text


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


async def test_a_game_in_which_a_computer_held_a_seat_is_counted_apart(tmp_path):
    async with open_club(tmp_path) as club:
        await club.start_from("bleeder", ONE_TURN, people=3)
        late = club.people[3]
        await club.tap(late, club.board, "Table")
        await club.tap(late, club.private(late), "Take a seat")
        await club.play_out()
        assert [tally.kind for tally in await club.bot.store.results.tallies(club.guild.id)] == [Kind.COMPUTERS]


async def test_stats_show_the_ratings_that_stand(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo = club.people[:2]
        await bleed(club, 2)
        for person, label in ((mika, "Not fun"), (mika, "Fun"), (jo, "Fun")):
            await club.tap(person, club.board, label)
        own, server = said(await mika.slash(club.channel, "stats")).split("This server")
        assert "😄 2" in server and "🙁" not in server and "😄" not in own


async def test_no_page_of_stats_ends_on_a_heading(tmp_path):
    async with open_club(tmp_path) as club:
        jo, state = club.people[1], (await bleed(club)).state
        for wounds in range(1, 5):
            result = Result("bleeder", f"wounds_to_close={wounds}", Kind.PEOPLE, ("person",) * 4, (), (0,) * 4, 52)
            await club.bot.store.database.write(*list(recording(state, result, 0))[1:])
        await jo.slash(club.channel, "stats")
        await club.tap(jo, club.private(jo), "More")
        assert re.findall("### .*", text(club.private(jo))) == ["### This server: 5 games"]


async def test_the_leaderboard_is_for_wins_in_company_and_can_be_left(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo = club.people[:2]

        async def board_after_a_win(people):
            await club.start_from("bleeder", ONE_TURN, people, win="as_printed")
            assert (await club.play_out()).game.outcome().winners
            await mika.slash(club.channel, "stats")
            await club.tap(mika, club.private(mika), "Leaderboard")
            return text(club.private(mika))

        assert "Nobody" in await board_after_a_win(1)
        board = await board_after_a_win(2)
        assert all(f"🥇 {person.mention} · Won 1 of 1" in board for person in (mika, jo))

        await club.tap(mika, club.private(mika), "Leave me off")
        assert mika.mention not in text(club.private(mika)) and jo.mention in text(club.private(mika))
        await club.tap(mika, club.private(mika), "List me again")
        assert text(club.private(mika)) == board
