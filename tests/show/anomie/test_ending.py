from bot.engine.anomie.game import Anomie
from bot.engine.anomie.joker import effects as fx
from bot.engine.cards import Suit
from tests.show.anomie.support import after_joker
from tests.show.support import text


def test_a_score_does_not_name_suits_once_one_counts_as_another():
    position = {"hands": [["JOKER"], [], [], []], "objectives": [["4S"], [], [], []], "out": ["2D", "3D"]}
    sitting = after_joker(Anomie(4, position=position), fx.CountAs(Suit.SPADES, Suit.HEARTS))
    assert "−2 in OUT (colour)" in text(sitting.presenter.details(sitting.scene()))
