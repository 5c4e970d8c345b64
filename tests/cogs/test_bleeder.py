"""Signals and Finish now, through the buttons."""

from tests.play.club import buttons, open_club, text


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
        assert "make room" in text(club.dm(mika))
        await club.taps(mika, "A heart")
        assert "artery" not in text(club.dm(mika))


async def test_cards_played_after_finish_now_are_shown_and_blamed_on_nobody(tmp_path):
    async with open_club(tmp_path) as club:
        hands = [["2C", "2D"], ["2H", "3C"], ["4C", "5C"], ["6C", "7C"]]
        await club.start_from("bleeder", {"hands": hands}, people=1)
        await club.tap(club.people[0], club.board, "Finish now")
        ending = text(club.board)
        assert all(part in ending for part in ("Turn 1: 2", "Turn 2: 2", "(after Finish now)"))
        assert "Mika's" not in ending
