from bot.engine.anomie.game import Anomie
from bot.engine.anomie.joker import effects as fx
from bot.engine.cards import Suit
from bot.show.screen import Picture
from tests.show.anomie.support import after_joker
from tests.show.support import played, text


def test_a_score_does_not_name_suits_once_one_counts_as_another():
    position = {"hands": [["JOKER"], [], [], []], "objectives": [["4S"], [], [], []], "out": ["2D", "3D"]}
    sitting = after_joker(Anomie(4, position=position), fx.CountAs(Suit.SPADES, Suit.HEARTS))
    assert "−2 in OUT (colour)" in text(sitting.presenter.details(sitting.scene()))


def test_the_ending_shows_every_card_in_the_piles():
    def ending(card):
        position = {"hands": [["2C"], [], [], []], "objectives": [["4H"], [], [], []], "in": [f"{card}*"]}
        sitting = played(Anomie(4, position=position), "0 play 2C in")
        [picture] = (block for block in sitting.presenter.ending(sitting.scene()) if isinstance(block, Picture))
        return picture.png(), text(sitting.presenter.details(sitting.scene()))

    (picture, words), (other, _) = ending("9S"), ending("10S")
    assert picture != other
    assert "**IN:** 2♣\ufe0e 9♠\ufe0e" in words
