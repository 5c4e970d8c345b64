import pytest

from bot.engine.anomie.game import Anomie
from bot.engine.cards import parse_card
from bot.engine.contract import Company
from bot.show.anomie import turn
from bot.show.panel import panel
from bot.show.screen import Row
from tests.show.anomie.support import anomie
from tests.show.support import Sitting, hand, taps, text


@pytest.mark.parametrize(
    ("runs", "jack", "queen"),
    [("off", "top two", "top three"), ("fixed", "two adjacent", "three adjacent"), ("any", "run", "run")],
)
def test_a_power_is_explained_as_this_table_plays_it(runs, jack, queen):
    sitting = Sitting(anomie(runs=runs))
    for card, phrase in (("JH", jack), ("QH", queen)):
        index = sitting.game.view(0).hand.index(parse_card(card))
        assert phrase in text(hand(sitting, f"{index}......"))


@pytest.mark.parametrize(("pile", "two"), [("in", True), ("out", False)])
def test_a_jack_does_not_offer_two_cards_from_a_pile_of_one(pile, two):
    sitting = Sitting(anomie())
    index = sitting.game.view(0).hand.index(parse_card("JH"))
    assert ("top two" in text(hand(sitting, f"{index}.{pile}....."))) is two


def test_a_joker_is_given_no_score():
    sitting = Sitting(anomie())
    index = sitting.game.view(0).hand.index(parse_card("JOKER"))
    assert "for you" not in text(hand(sitting, f"{index}......"))


def last_hand(**options):
    objectives = [["7H"], ["9C"], ["4S"], ["10D"]]
    return Anomie(4, options, position={"hands": [["2H", "9S", "2C", "3C"], [], [], []], "objectives": objectives})


def test_a_last_hand_laid_to_suit_its_holder_gives_nothing_to_the_others():
    laid = [f"{move.card} {move.pile}" for move in turn.lay_out_all(last_hand().view(0), "best")]
    assert laid == ["2H in", "2C out", "3C out", "9S out"]


def test_a_last_hand_is_not_laid_for_points_when_a_mission_decides():
    blocks = hand(Sitting(last_hand(missions="all")))
    labels = [button.label for block in blocks if isinstance(block, Row) for button in block.buttons]
    assert "All on OUT" in labels
    assert "Each where it suits me" not in labels


@pytest.mark.parametrize("runs", ["off", "fixed", "any"])
def test_every_legal_play_can_be_tapped(runs):
    position = {
        "hands": [["JH", "QH", "KH", "AH", "JOKER", "2C"], ["3C"], [], ["4C"]],
        "objectives": [["5C"], ["6C"], ["7C"], ["8C"]],
        "in": ["2D", "3D*", "4D", "5D"],
        "out": ["2S", "3S"],
    }
    sitting = Sitting(Anomie(4, {"runs": runs}, position=position))
    scene, steps, seen, reached = sitting.scene(0), [""], {""}, set()
    while steps:
        for verb, arg in taps(panel(sitting.presenter, scene, steps.pop())):
            if verb in ("do", "joker.lay"):
                reached.update(sitting.presenter.moves(scene.view, Company(), arg))
            elif verb == "look" and arg not in seen:
                seen.add(arg)
                steps.append(arg)
    # Do nothing is the way to lay a Joker without its move.
    assert reached == {move for move in sitting.game.legal_moves(0) if move.power or move.card.suit}


def rows_of(blocks):
    rows = (block.buttons for block in blocks if isinstance(block, Row))
    return [[(b.label.replace("\ufe0e", ""), b.tap.verb, b.tone.name) for b in row] for row in rows]


def test_each_card_has_a_row_that_says_what_each_play_is_worth():
    position = {
        "hands": [["2H", "3S", "JC", "QD", "JOKER"], ["3C"], [], []],
        "objectives": [["7H"], [], [], []],
        "in": ["2S*"],
        "out": ["4H", "7D"],
    }
    assert [row[1:] for row in rows_of(hand(Sitting(Anomie(4, position=position))))] == [
        [("IN…", "joker.lay", "MAIN"), ("OUT…", "joker.lay", "MAIN")],
        [("IN +1", "do", "GOOD"), ("OUT −1", "do", "BAD")],
        [("IN 0", "do", "MAIN"), ("OUT 0", "do", "MAIN")],
        [("IN +9", "do", "GOOD"), ("OUT ?", "do", "MAIN")],
        [("IN 0…", "look", "GOOD"), ("OUT −1…", "look", "BAD")],
    ]


def test_an_ace_asks_only_for_its_target_and_a_queen_says_what_her_power_is_worth():
    position = {"hands": [["AH", "QH"], ["3C"], [], []], "objectives": [["7H"], [], [], []], "in": ["7S"]}
    sitting = Sitting(Anomie(4, position=position))
    [arg] = [arg for verb, arg in taps(panel(sitting.presenter, sitting.scene(0), "0.out.....")) if arg.endswith("x")]
    assert str(sitting.presenter.moves(sitting.game.view(0), Company(), arg)[0]) == "0 play AH out target 1 out"
    assert "−4 for you with the power · −1 for you with no power" in text(hand(sitting, "1.out....."))


def test_a_large_hand_takes_the_card_first():
    position = {"hands": [[f"{rank}H" for rank in range(2, 9)], ["3C"], [], []], "objectives": [["9H"], [], [], []]}
    assert {verb for row in rows_of(hand(Sitting(Anomie(4, position=position)))) for _, verb, _ in row} == {"look"}


@pytest.mark.parametrize(
    ("card", "steps", "choice", "played"),
    [
        ("JH", ["......", ".in....."], ".in.....x", "0 play JH in take"),
        ("QH", [".out....."], ".out.2....x", "0 play QH out target 2"),
        ("AH", [".in.....", ".in.3....x"], ".in.3.out...x", "0 play AH in target 3 out"),
        ("JOKER", [".in....."], ".in.....x", "0 play JOKER in free"),
        ("JOKER", [], ".out.....", "0 play JOKER out"),
    ],
)
def test_the_buttons_of_a_hand_sent_by_version_0_2_still_work(card, steps, choice, played):
    position = {"hands": [[card], ["2C"], ["3C"], ["4C"]], "objectives": [[]] * 4, "in": ["5C"], "out": ["6C"]}
    sitting = Sitting(Anomie(4, position=position))
    assert all(any(isinstance(block, Row) for block in hand(sitting, f"0{step}")) for step in steps)
    [move] = sitting.presenter.moves(sitting.game.view(0), Company(), f"0{choice}")
    assert str(move) == played and move in sitting.game.legal_moves(0)
