from bot.engine.anomie.game import Anomie
from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.moves import Add, Stop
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


def test_the_ending_retells_a_whole_spree_totals_its_points_and_says_how_missions_came_out():
    position = {
        "hands": [["JOKER"], [], [], []],
        "objectives": [["4H"], [], [], []],
        "missions": ["alone_below_zero", "all_below_zero", "neighbour_last", "two_thirds"],
    }
    game = Anomie(4, {"joker": "spree", "missions": "classic"}, position=position)
    sitting = played(game, "0 play JOKER in free", "0 go")
    sitting.state.names = dict(enumerate(("Mika", "Jo", "Sam", "Al")))
    assert sitting.presenter.progress(game.view()) == "0 cards left to lay"
    for effect in (fx.Points(fx.Party.ME, -5), fx.Reverse(), fx.Points(fx.Party.EACH, 2)):
        game.play(Add(0, (effect,)))
    game.play(Stop(0))
    told = text(sitting.presenter.ending(sitting.scene()))
    assert all(move in told for move in ("loses 5 points", "order of play reverses", "gains 2 points"))
    assert "Mika −3, Jo +2, Sam +2, Al +2" in told
    assert "✅\xa0Mika · **Martyr:**" in told and "❌\xa0Jo · **Misery:**" in told
    assert sitting.presenter.progress(game.view()) == "Won with −3 points"
