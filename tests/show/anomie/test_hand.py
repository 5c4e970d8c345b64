import dataclasses

import pytest

from bot.domain.settings import Preferences
from bot.engine.anomie.game import Anomie
from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker import idioms
from bot.engine.anomie.moves import Add, House, Propose, Stop
from bot.engine.cards import PACK, Suit
from bot.show.cards import card_list, card_name
from bot.show.panel import panel
from bot.show.screen import Row
from tests.show.anomie.support import after_joker, anomie
from tests.show.support import Sitting, hand, played, text


def test_a_peek_at_a_full_table_shows_all_that_was_seen():
    game = anomie(12)
    theirs = [card for seat in range(1, 12) for card in game.view(seat).objectives]
    sitting = after_joker(game, fx.Show(fx.Cards(idioms.objectives(fx.Party.OTHERS))))
    shown = text(sitting.presenter.details(sitting.scene(0)))
    assert [card for card in theirs if f"objectives): {card_name(card)}" not in shown] == []


def test_the_scoring_is_quoted_as_jokers_have_left_it():
    assert "IN: +1 for hearts, +3 for any 6\n-# OUT: −1 for red cards, −3 for any 6" in text(hand(Sitting(anomie())))
    doubled = text(hand(after_joker(anomie(), fx.Worth(2, fx.Match((Suit.HEARTS,)))))).replace("\ufe0e", "")
    assert "IN: +2 for hearts, +3 for any 6, +3 for 6♥" in doubled and "OUT: −2 for hearts, −1 for diamonds" in doubled


@pytest.mark.parametrize(("objective", "suits"), [("5S", "black cards"), ("5D", "red cards")])
def test_an_objective_names_the_suits_of_its_colour(objective, suits):
    position = {"hands": [["2C"], ["3C"], ["4C"], ["6C"]], "objectives": [[objective], ["7C"], ["8C"], ["9C"]]}
    assert f"−1 for {suits}" in text(hand(Sitting(Anomie(4, position=position))))


def labels(blocks):
    return {b.label.replace("\ufe0e", ""): b for block in blocks if isinstance(block, Row) for b in block.buttons}


def test_an_idle_hand_is_its_cards_and_does_not_change_while_others_play():
    game = anomie()
    sitting = played(game, "0 play JH in")
    before = hand(sitting)
    game.play(game.parse_move("1 play 3H out"))
    assert hand(sitting) == before
    assert {label: button.disabled for label, button in labels(before).items()} == {"Joker": True, "Q♥": True}


@pytest.mark.parametrize("pictures", [True, False])
def test_own_cards_outlast_any_number_of_peeks(pictures):
    cards = [str(card) for card in PACK if card.suit] * 2
    hands = [["JOKER", *cards[:60]], *([card] for card in cards[60:63])]
    position = {"hands": hands, "objectives": [[card] for card in cards[63:67]], "deck": cards[67:]}
    game = Anomie(4, {"decks": 2, "joker": "spree"}, position=position)
    sitting = played(game, "0 play JOKER in free", "0 go")
    game.play(Add(0, (fx.Show(fx.Cards(fx.Place(fx.Zone.ANYWHERE))),) * fx.MAX_SPREE_EFFECTS))
    game.play(Stop(0))
    scene = dataclasses.replace(sitting.scene(0), preferences=Preferences(pictures=pictures))
    shown = text(panel(sitting.presenter, scene, detailed=True).blocks)
    assert card_list(scene.view.hand) in shown and "Seen (" in shown and len(shown) < 4000


def test_a_forbidden_card_or_pile_cannot_be_tapped():
    bans = (fx.Forbid(fx.Match(ranks=(11,))), fx.Forbid(fx.Match(ranks=(12,)), fx.Pile.IN), fx.ExtraTurns())
    sitting = played(anomie(), "0 play JOKER in free")
    sitting.game.play(Propose(0, bans))
    cards = labels(hand(sitting))
    piles = labels(hand(sitting, cards["Q♥"].tap.arg))
    rows = [[button.disabled for button in block.buttons] for block in hand(sitting) if isinstance(block, Row)]
    assert rows == [[True, True, True], [False, True, False]] and piles["IN"].disabled


def test_rules_in_force_stay_in_sight_while_a_pile_is_chosen():
    sitting = played(anomie(), "0 play JOKER in free")
    tax = fx.When((fx.Points(fx.Party.ACTOR, -4),), fx.Match(ranks=(12,)))
    sitting.game.play(Propose(0, (tax, fx.ExtraTurns())))
    assert "loses 4 points" in text(hand(sitting, labels(hand(sitting))["Q♥"].tap.arg))


def test_a_card_offers_the_power_that_it_has_now():
    sitting = played(anomie(), "0 play JOKER in free")
    sitting.game.play(Propose(0, (fx.Empower(fx.Match(ranks=(11,)), 0), fx.ExtraTurns())))
    step = labels(hand(sitting))["J♥"].tap.arg
    assert "free move" in text(hand(sitting, step))
    assert labels(hand(sitting, step))["IN"].tap.verb == "joker.lay"


def test_a_look_at_the_scores_is_private():
    sitting = after_joker(anomie(), fx.ShowScores())
    screens = [text(sitting.presenter.details(sitting.scene(seat))) for seat in (0, 1, None)]
    assert ["The scores were" in screen for screen in (text(hand(sitting)), *screens)] == [True, True, False, False]


def test_the_vote_says_that_it_is_a_show_of_hands_before_anyone_taps():
    sitting = after_joker(anomie(), fx.Reverse(), voters=(1,))
    for blocks in (sitting.presenter.hand(sitting.scene(1), ""), sitting.presenter.board(sitting.scene())):
        assert "the verdict names who objects" in text(blocks)


def test_a_hand_in_any_language_holds_the_boards_own_picture():
    sitting = after_joker(anomie(), fx.ClosePile(fx.Pile.IN))
    sitting.state.names = {}
    scene = dataclasses.replace(sitting.scene(1), preferences=Preferences(language="de"))
    [picture] = panel(sitting.presenter, scene).pictures
    assert picture.draws_like(sitting.presenter.board(sitting.scene())[0])


def test_a_rule_that_leaves_a_player_open_asks_which():
    sitting = after_joker(anomie(), fx.Skip(fx.Party.CHOSEN))
    choices = [sitting.presenter.moves(sitting.game.view(0), None, b.tap.arg)[0] for b in buttons_in(hand(sitting))]
    assert choices == list(sitting.game.legal_moves(0))


def buttons_in(blocks):
    return [button for block in blocks if isinstance(block, Row) for button in block.buttons]


def test_a_hand_that_would_overflow_a_phone_leaves_older_rules_to_details():
    def rules_shown(seats, size):
        game = Anomie(seats, {"missions": "all"})
        taxes = [fx.When((fx.Points(fx.Party.ACTOR, -rank),), fx.Match(ranks=(rank,))) for rank in (2, 3, 4)]
        sitting = played(game, *(str(House((effect,))) for effect in (fx.HandSize(size), *taxes)))
        assert "**Details** has" in text(hand(sitting))
        return text(hand(sitting)).count("Whenever")

    assert rules_shown(4, 3) == 2 > rules_shown(12, 6)
