"""Bleeder's screens say what is true of this table: its options and its stage."""

import dataclasses

import pytest
from msgspec.structs import replace

from bot.engine.bleeder.game import Bleeder
from bot.engine.cards import parse_card
from bot.show.bleeder.hints import hint
from bot.show.cards import MARK
from bot.show.panel import panel
from bot.show.scene import Awaited
from bot.show.screen import Row, Tone
from tests.show.support import Sitting, hand, played, text

SEVENS = [["7H", "2C"], ["2H", "7C"], ["3H", "7D"], ["4H", "7S"]]


WASTING_SEVENS = ("0 play 2C", "1 play 7C", "2 play 7D", "3 play 7S")


def test_a_heart_whose_bandages_are_gone_is_not_ready_to_be_bandaged():
    sitting = played(Bleeder(4, {}, position={"hands": SEVENS}), *WASTING_SEVENS)
    assert "no longer be closed" in hint(sitting.game.view(0), parse_card("7H"))[1]


@pytest.mark.parametrize(("win", "coloured"), [("closed", True), ("as_printed", False)])
def test_as_printed_a_hand_does_not_urge_closing_wounds(win, coloured):
    blocks = hand(Sitting(Bleeder(4, {"win": win}, seed=1)))
    tones = {button.tone for block in blocks if isinstance(block, Row) for button in block.buttons}
    assert (tones != {Tone.PLAIN}) is coloured


def test_as_printed_closing_every_wound_does_not_lose_the_patient():
    hands = [["7H", "7C"], ["2C", "7D"], ["3C", "7S"], ["4C", "5C"]]
    game = Bleeder(4, {"win": "as_printed"}, position={"hands": hands})
    sitting = played(game, *(f"{seat} play {cards[turn]}" for turn in (0, 1) for seat, cards in enumerate(hands)))
    assert "You lose, as printed" in text(sitting.presenter.ending(sitting.scene()))


@pytest.mark.parametrize(
    ("options", "offered"),
    [
        ({}, "serious"),
        ({"difficulty": "serious"}, "critical"),
        ({"wounds_to_close": 11}, "critical"),
        ({"difficulty": "critical"}, None),
        ({"wounds_to_close": 13}, None),
    ],
)
def test_the_next_difficulty_is_harder_than_the_game_just_won(options, offered):
    sitting = Sitting(Bleeder(4, options))
    view = sitting.game.view()
    challenge = sitting.presenter.next_challenge(replace(view, prognosis=replace(view.prognosis, won=True)), options)
    assert (challenge and challenge[1]["difficulty"]) == offered


def captioned(blocks):
    """Each card's button, with the caption that stands over it."""
    caption, found = None, {}
    for block in blocks:
        if isinstance(block, Row):
            found |= {b.label[:-1]: (caption, b.tone) for b in block.buttons if MARK.fullmatch(b.label)}
        elif isinstance(block, str):
            caption = block
    return found


GROUPED = [
    ["7H", "7C", "2H", "2C", "9C", "4S"],
    ["4H", "9D", "2D", "3C", "3D", "5C"],
    ["9S", "7D", "2S", "3S", "5D", "5S"],
    ["3H", "7S", "9H", "4C", "4D", "5H"],
]


@pytest.mark.parametrize(("signals", "heart", "tone"), [(1, "opens a wound", Tone.MAIN), (2, "artery", Tone.BAD)])
def test_each_card_stands_under_what_it_would_do(signals, heart, tone):
    game = Bleeder(4, {"wounds_to_close": 6}, position={"hands": GROUPED})
    said = [f"{seat} signal heart" for seat in (1, 3)[:signals]]
    sitting = played(game, "0 play 7H", "1 play 3C", "2 play 9S", "3 play 4C", *said)
    scene = dataclasses.replace(sitting.scene(0), awaited=[Awaited(game.prompts()[0], 1)])
    cards = captioned(panel(sitting.presenter, scene).blocks)
    for card, phrase, colour in (
        ("7♣", "bandages an open wound", Tone.GOOD),
        ("2♥", heart, tone),
        ("2♣", "wasted, but lose no wound", Tone.PLAIN),
        ("9♣", "wasted, and lose a wound", Tone.BAD),
        ("4♠", "wasted, and lose a wound", Tone.BAD),
    ):
        assert phrase in cards[card][0] and cards[card][1] is colour


def test_an_artery_says_what_caused_it():
    game = Bleeder(4, {"safe_hearts": 1}, position={"hands": SEVENS})
    sitting = played(game, "0 play 7H", "1 play 2H", "2 play 7D")
    events = game.play(game.parse_move("3 play 7S"))
    assert "2 hearts in one turn are too many." in sitting.presenter.narrate(sitting.scene(), events)


def test_a_win_that_is_certain_before_the_goal_says_why():
    game = Bleeder(
        4, {"wounds_to_close": 1}, position={"hands": [["7H", "2C"], ["3C", "7C"], ["4C", "7D"], ["5C", "6C"]]}
    )
    sitting = played(game, "0 play 7H", "1 play 3C", "2 play 4C", "3 play 5C")
    assert "will close enough wounds" in text(sitting.presenter.board(sitting.scene()))


def test_a_bandage_that_comes_with_its_heart_is_told_why_it_is_wasted():
    game = Bleeder(4, position={"hands": SEVENS})
    sitting = played(game, "0 play 7H", "1 play 7C", "2 play 3H")
    told = sitting.presenter.narrate(sitting.scene(), game.play(game.parse_move("3 play 7S")))
    assert sum("a turn too soon" in line for line in told) == 2


@pytest.mark.parametrize("same_turn", ["off", "on"])
def test_a_bandage_is_not_called_wasted_outright_if_its_heart_could_come_with_it(same_turn):
    sitting = Sitting(Bleeder(4, {"same_turn_bandages": same_turn}, seed=1))
    assert ("Unless" in text(hand(sitting))) is (same_turn == "on")
