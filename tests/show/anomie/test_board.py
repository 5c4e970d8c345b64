from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.moves import Propose
from bot.show.posts import board_post
from tests.show.anomie.support import after_joker, anomie
from tests.show.support import Sitting, played, text


def test_a_closed_pile_is_in_the_picture():
    def picture(pile):
        sitting = after_joker(anomie(), fx.ClosePile(pile, fx.Party.EACH, turns=None))
        return sitting.presenter.board(sitting.scene())[0].draw()

    assert picture(fx.Pile.IN) != picture(fx.Pile.OUT)


def test_a_hand_size_that_has_been_replaced_is_not_in_force():
    sitting = played(anomie(), "0 play JOKER in free")
    sitting.game.play(Propose(0, (fx.HandSize(5), fx.HandSize(1))))
    board = text(sitting.presenter.board(sitting.scene()))
    assert ("up to 5" in board, "up to 1" in board) == (False, True)


def test_without_its_picture_the_board_has_the_table_in_words_and_each_rule_once():
    sitting = after_joker(anomie(), fx.HandSize(5))
    scene = sitting.scene()
    board = text(board_post(sitting.presenter, scene, len(scene.log), len(scene.log)).in_words().blocks)
    assert (board.count("up to 5"), board.count("**Deck:**")) == (1, 1)


def test_the_opening_says_who_wins_at_this_table():
    presenter = Sitting(anomie()).presenter
    assert "highest score" in presenter.opening_under({})
    assert "highest score" not in presenter.opening_under({"missions": "all"})
