"""Signals, Finish now and the night shift, through the buttons."""

from tests.engine.bleeder.support import case
from tests.play.club import buttons, open_club, text
from tests.play.positions import BLEEDER


async def test_a_heart_can_be_owned_up_to_after_it_is_locked_in(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, *_ = club.people
        await club.start("bleeder", people=2)
        heart = next(label for label in buttons(club.dm(mika)) if "♥" in label)
        await club.taps(mika, heart, "Lock in", "A heart")
        assert any("Mika" in line for line in text(club.dm(jo)).splitlines() if line.startswith("❤"))


async def test_a_hand_says_how_to_get_the_one_safe_heart_from_a_computer(tmp_path):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await club.start("bleeder", people=1, difficulty="serious")
        assert "ask for room" in text(club.dm(mika))
        await club.taps(mika, "A heart")
        assert "artery" not in text(club.dm(mika))


async def test_cards_played_after_finish_now_are_shown_and_blamed_on_nobody(tmp_path):
    async with open_club(tmp_path) as club:
        hands = [["2C", "2D"], ["2H", "3C"], ["4C", "5C"], ["6C", "7C"]]
        await club.start_from("bleeder", {"hands": hands}, people=1)
        await club.tap(club.people[0], club.board, "Finish now")
        ending = text(club.board)
        assert all(part in ending for part in ("Turn 1: 2", "Turn 2: 2", "Opened too late: 2♥"))
        assert "Mika wasted" not in ending


async def test_one_persons_finish_now_does_not_end_the_game_for_another(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, *_ = club.people
        await club.start_from("bleeder", {"hands": [["2C", "2D"], ["2H", "3C"], ["4C", "5C"], ["6C", "7C"]]}, people=2)
        await club.tap(mika, club.board, "Finish now")
        assert "Ready to finish: Mika" in text(club.board)
        await club.taps(jo, "Finish now")
        assert "The table agrees" in club.channel_text()


async def test_a_card_is_credited_and_blamed_on_whoever_played_it(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, *others = club.people
        sam = club.member("Newcomer")
        hands = [["7H", "3C", "4C"], ["7C", "7D", "4D"], ["5C", "5D", "5S"], ["6C", "6D", "6S"]]
        await club.start_from("bleeder", {"hands": hands}, wounds_to_close=1)
        await club.taps(jo, "A bandage", "7♣", "Lock in")
        await jo.slash(club.channel, "table leave")
        await club.tap(sam, club.board, "Table")
        await club.tap(sam, club.private(sam), "Take a seat")
        assert "A bandage: Jo" in text(club.board)
        club.people[1] = sam
        for person, card in zip((mika, *others), ("3♣", "5♣", "6♣"), strict=True):
            await club.taps(person, card, "Lock in")
        assert "Jo: 7♣ wasted" in text(club.board)
        await club.play_out()
        assert "Jo wasted 7♣ (turn 1)" in text(club.board)


async def test_the_shift_goes_on_from_the_furthest_patient_saved(tmp_path):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        with case(wounds_to_close=1):
            hands = [["7H", "2C"], ["3C", "7C"], ["4C", "7D"], ["5C", "6C"]]
            await club.start_from("bleeder", {"hands": hands}, people=1, patient=1)
            await club.taps(mika, "7♥", "Lock in", "2♣", "Lock in")
        assert "Next patient" in buttons(club.board)
        await club.lobby("bleeder", people=1)
        await club.tap(mika, club.board, "Night shift")
        assert "Patient 2: The Duchess" in text(club.board)


async def test_a_computer_that_covers_one_move_casts_no_vote_to_finish(tmp_path):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await club.start_from("bleeder", BLEEDER, people=2)
        await club.tap(mika, club.board, "Finish now")
        await club.taps(mika, "2♥", "Lock in")
        await club.env.advance_time(125)
        assert (club.table.game.turn, club.table.game.finishers) == (2, {0})


async def test_a_leaver_s_vote_to_finish_is_not_told_as_a_newcomer_s(tmp_path):
    async with open_club(tmp_path) as club:
        jo, nia = club.people[1], club.member("Nia")
        await club.start_from("bleeder", BLEEDER)
        await club.tap(jo, club.board, "Finish now")
        await jo.slash(club.channel, "table leave")
        await club.tap(nia, club.board, "Table")
        await club.tap(nia, club.private(nia), "Take a seat")
        assert "Ready to finish: Jo" in text(club.board)
