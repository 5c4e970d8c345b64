"""Anomie's pictures."""

import pytest
from msgspec.structs import replace

from benchmarks.pictures import NAMES, RULES, after_spree, joker_laid, played
from bot.engine.anomie.game import Anomie
from bot.engine.anomie.joker import effects as do
from bot.show.anomie.board import drawn
from bot.show.anomie.ending import scoresheet
from tests.show.art.support import FOUR, after, assert_fits


@pytest.mark.parametrize("seats", range(4, 13))
def test_anomie_fits_at_every_size_of_table(seats):
    game, names = Anomie(seats, {"runs": "fixed", "missions": "classic"}, seats), ["W" * 32] * seats
    assert_fits(drawn(played(game, 20).view(), names, ["W" * 300]))
    assert_fits(scoresheet(played(game).view(), names))


@pytest.mark.parametrize("open_piles", ["off", "on"])
def test_an_anomie_board_hides_hands_objectives_the_deck_and_face_down_cards(open_piles):
    def game_with(suit):
        position = {
            "hands": [["AH"], [f"2{suit}", f"3{suit}"], [f"4{suit}"], [f"5{suit}"]],
            "objectives": [[f"{rank}{suit}"] for rank in range(6, 10)],
            "deck": [f"{rank}{suit}" for rank in ("10", "J", "Q", "K", "A")],
        }
        return after(Anomie(4, {"open_piles": open_piles}, position=position), "0 play AH in target 1 out")

    views = [game_with(suit).view(seat) for suit in "CD" for seat in (None, 0, 1)]
    assert views[0].piles[do.Pile.OUT].face_down == 2
    assert len({drawn(view, FOUR) for view in views}) == 1


def test_no_picture_reads_the_computers_memory():
    view = played(Anomie(4)).view(0)
    forgetful = replace(view, memory=None)
    assert drawn(forgetful, FOUR) == drawn(view, FOUR)
    assert scoresheet(forgetful, FOUR) == scoresheet(view, FOUR)


def test_what_a_joker_does_shows_on_the_board():
    effects = do.HouseRule(), do.Reverse(), do.OpenHand((2,)), do.Skip((5,)), do.ExtraTurns((5,))
    views = [joker_laid().view(), *(after_spree(effect).view() for effect in effects)]
    boards = {drawn(view, NAMES) for view in views} | {drawn(views[1], NAMES, RULES)}
    assert len(boards) == len(views) + 1
