import pytest

from bot.engine.anomie.game import Anomie
from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker import idioms
from bot.show.cards import card_name
from tests.show.anomie.support import after_joker, anomie
from tests.show.support import Sitting, hand, text


def test_a_peek_at_a_full_table_shows_all_that_was_seen():
    game = anomie(12)
    theirs = [card for seat in range(1, 12) for card in game.view(seat).objectives]
    sitting = after_joker(game, fx.Show(fx.Cards(idioms.objectives(fx.Party.OTHERS))))
    shown = text(sitting.presenter.details(sitting.scene(0)))
    assert [card for card in theirs if f"objectives): {card_name(card)}" not in shown] == []


def test_the_usual_scoring_is_not_quoted_once_a_joker_has_changed_it():
    assert "hearts +1" in text(hand(Sitting(anomie())))
    assert "hearts +1" not in text(hand(after_joker(anomie(), fx.Worth(times=2))))


@pytest.mark.parametrize(("objective", "suits"), [("5S", "clubs and spades"), ("5D", "hearts and diamonds")])
def test_an_objective_names_the_suits_of_its_colour(objective, suits):
    position = {"hands": [["2C"], ["3C"], ["4C"], ["6C"]], "objectives": [[objective], ["7C"], ["8C"], ["9C"]]}
    assert f"{suits} −1" in text(hand(Sitting(Anomie(4, position=position))))
