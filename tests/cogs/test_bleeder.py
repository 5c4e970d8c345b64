"""Playing, signals and Finish now, through the buttons."""

import re

import pytest

from bot.domain.settings import Preferences
from tests.play.club import open_club, text
from tests.play.positions import BLEEDER

HANDS = [["7H", "2H", "7C", "9C"], ["3H", "7D", "2C", "3C"], ["9H", "2D", "3D", "9D"], ["7S", "2S", "3S", "9S"]]


def plans(message):
    return [
        line
        for line in re.split("[\n\u2002]", text(message).replace("\xa0", " "))
        if line.startswith(("❤", "🩹 A ", "⏱️ A"))
    ]


async def test_picking_a_heart_signals_it_and_playing_a_bandage_takes_that_back(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, *_ = club.people
        await club.start_from("bleeder", {"hands": HANDS}, wounds_to_close=2)
        await club.taps(mika, "7♥")
        assert plans(club.dm(jo)) == ["❤️ A heart: Mika"]
        await club.taps(mika, "Back", "2♥", "Back", "9♣")
        assert "wasted" in text(club.dm(mika))
        await club.taps(mika, "Lock in")
        assert (plans(club.dm(jo)), plans(club.board)) == ([], ["🩹 A bandage: Mika"])


async def test_a_quiet_heart_is_not_signalled_and_can_be_owned_up_to(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, *_ = club.people
        await club.start_from("bleeder", {"hands": HANDS}, wounds_to_close=2)
        await club.taps(mika, "Keep quiet", "7♥", "Back", "2♥", "Lock in")
        assert list(club.table.lines[1:]) == ["0 play 2H"]
        await club.taps(mika, "A heart")
        assert plans(club.dm(jo)) == ["❤️ A heart: Mika"]


async def test_a_silent_turn_signals_nothing(tmp_path):
    async with open_club(tmp_path) as club:
        await club.start_from("bleeder", {"hands": HANDS}, wounds_to_close=2, silent="1", allergy="♠")
        await club.taps(club.people[0], "7♥", "Lock in")
        await club.taps(club.people[3], "7♠")
        assert list(club.table.lines[1:]) == ["0 play 7H", "3 play 7S"]


@pytest.mark.parametrize("confirm", [False, True])
async def test_a_harmless_card_plays_on_one_tap_unless_its_player_confirms_every_card(tmp_path, confirm):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await club.bot.store.preferences.put(mika.id, Preferences(confirm=confirm))
        await club.start_from("bleeder", {"hands": HANDS}, wounds_to_close=2, allergy="clubs")
        await club.taps(mika, "7♣")
        assert list(club.table.lines[1:]) == ([] if confirm else ["0 signal bandage", "0 play 7C"])


async def test_the_buttons_of_the_last_release_still_work(tmp_path):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await club.start_from("bleeder", {"hands": HANDS}, wounds_to_close=2)
        view, presenter = club.table.game.view(0), club.bot.presenters["bleeder"]
        made = [
            str(move) for arg in ("play.1", "say.heart.1", "say.heart") for move in presenter.moves(view, None, arg)
        ]
        assert made == ["0 play 7H", "0 signal heart", "0 signal heart"]
        await club.press(mika, club.dm(mika), "look", "2")
        assert "Play 7♣?" in text(club.dm(mika))


async def test_a_computer_makes_room_for_a_picked_heart(tmp_path):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await club.start("bleeder", people=1, difficulty="serious")
        assert "if a computer makes room" in text(club.dm(mika))
        await club.press(mika, club.dm(mika), "do", "say.heart")
        assert plans(club.dm(mika))[0] == "❤️ A heart: Mika"


async def test_a_heart_with_no_room_can_be_called_pressing(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, *_ = club.people
        await club.start_from("bleeder", {"hands": HANDS}, wounds_to_close=1, safe_hearts=1, urgent="7", due=2)
        await club.taps(jo, "3♥")
        await club.taps(mika, "7♥")
        assert "nicks an artery" in text(club.dm(mika))
        await club.press(mika, club.dm(mika), "do", "say.pressing")
        assert plans(club.dm(jo)) == ["⏱️ A pressing heart: Mika", "❤️ A heart: Jo"]


async def test_cards_played_after_finish_now_are_shown_and_blamed_on_nobody(tmp_path):
    async with open_club(tmp_path) as club:
        hands = [["2C", "2D"], ["2H", "3C"], ["4C", "5C"], ["6C", "7C"]]
        await club.start_from("bleeder", {"hands": hands}, people=1)
        await club.tap(club.people[0], club.board, "Finish now")
        ending = text(club.board)
        assert all(part in ending for part in ("Turn 1: ", "Turn 2: ", "finished early: 2♥"))
        assert "Mika wasted" not in ending


async def test_one_persons_finish_now_does_not_end_the_game_for_another(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, *_ = club.people
        await club.start_from("bleeder", {"hands": [["2C", "2D"], ["2H", "3C"], ["4C", "5C"], ["6C", "7C"]]}, people=2)
        await club.tap(mika, club.board, "Finish now")
        assert "Ready to finish: Mika" in text(club.board)
        await club.taps(jo, "Finish now")
        assert "The remaining turns" in club.channel_text()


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
            await club.taps(person, card)
        assert "Jo: 7♣ wasted" in text(club.board)
        await club.play_out()
        assert "Jo wasted 7♣ (turn 1)" in text(club.board)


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
