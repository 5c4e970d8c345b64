from tests.play.club import buttons, open_club, text
from tests.play.positions import ANOMIE, details, lay_joker, propose

LONG_GAME = ANOMIE | {"hands": [["JOKER", "2C"], ["3C", "4C"], ["3D"], ["3H"]]}


def scores(club):
    return club.table.game.report()["scores"]


async def test_party_gives_everyone_a_joker_in_a_short_game(tmp_path):
    async with open_club(tmp_path) as club:
        await club.lobby("anomie")
        await club.tap(club.people[0], club.board, "Party")
        await club.tap(club.people[0], club.board, "Start")
        assert club.table.state.setup.options == {"joker_deal": "each", "length": "short"}
        assert all("JOKER" in hand for hand in club.table.game.report()["position"]["hands"])


async def test_a_dare_shows_its_author_and_pays_a_claim_that_the_table_allows(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, *_ = club.people
        await lay_joker(club, position=LONG_GAME)
        await propose(club, "first to post a cat pic gets 5 points")
        await club.taps(jo, "Allow")
        assert "**Mika:** “first to post a cat pic gets 5 points”" in text(club.board)
        before = scores(club)

        await club.tap(jo, club.board, "Claim")
        assert "Your claim goes to the table" in text(club.dm(jo))
        assert "Has Jo done the dare?" in text(club.dm(mika)) and "cat pic" in text(club.board)
        await club.taps(mika, "Allow")
        assert "Jo's claim stands" in text(club.board)
        assert scores(club) == [before[0], before[1] + 5, *before[2:]]
        assert "Claim" not in buttons(club.board) and club.awaited() == [jo]


async def test_a_forfeit_asks_who_failed(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, *_ = club.people
        await lay_joker(club, position=LONG_GAME)
        await propose(club, "talk like a pirate or lose a point")
        await club.taps(jo, "Allow")
        before = scores(club)
        await club.tap(mika, club.board, "Claim")
        await club.choose(mika, club.private(mika), "Jo")
        assert "Has Jo failed the dare?" in text(club.board)
        await club.taps(jo, "Allow")
        assert scores(club)[1] == before[1] - 1 and "Claim" in buttons(club.board)


async def test_a_rule_takes_one_line_and_the_story_says_when_it_fires(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, *_ = club.people
        await lay_joker(club, position=LONG_GAME)
        await propose(club, "every club costs its player 4")
        await club.taps(jo, "Allow", "3♣", "IN")
        assert "A rule fires: Jo loses 4 points" in club.channel_text()
        assert text(club.board).count("📜") == 1 and "lays a club" in await details(club, mika)


async def test_a_play_stays_credited_to_whoever_made_it(tmp_path):
    position = ANOMIE | {"hands": [["2C", "5C"], ["3C", "4C"], ["3D", "4D"], ["3H", "4H"]]}
    async with open_club(tmp_path) as club:
        mika, jo, sam, al = club.people
        await club.start_from("anomie", position)
        for person, card in ((mika, "2♣"), (jo, "3♣")):
            await club.taps(person, card, "IN")
        await jo.slash(club.channel, "table leave")
        await club.tap(ana := club.member("Ana"), club.board, "Table")
        await club.tap(ana, club.private(ana), "Take a seat")
        await sam.slash(club.channel, "table leave")
        await club.taps(al, "3♥", "IN")
        assert "**Jo** lays 3♣" in club.channel_text() and "**Sam\\_99 (computer)** lays" in club.channel_text()
        assert "Jo 3♣→IN, Sam\\_99 (computer) " in text(club.dm(mika))
