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
