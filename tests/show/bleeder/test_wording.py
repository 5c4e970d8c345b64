"""Bleeder's screens say what is true of this table: its options and its stage."""

import dataclasses
import random
import re

import pytest
from msgspec.structs import replace

from bot.domain.tables import Review, Seat, Setup
from bot.engine.bleeder.game import Bleeder
from bot.engine.bleeder.options import PATIENTS, Rules
from bot.engine.cards import RANK_MARKS, Suit, parse_card
from bot.show.bleeder import shift
from bot.show.bleeder.hand import hint
from bot.show.cards import MARK
from bot.show.guide import rules_screen
from bot.show.panel import panel
from bot.show.scene import Awaited
from bot.show.screen import Row, Screen, Tone
from tests.engine.bleeder import support
from tests.show.support import Sitting, hand, played, taps, text

SEVENS = [["7H", "2C"], ["2H", "7C"], ["3H", "7D"], ["4H", "7S"]]


COMPLICATIONS = ("Urgent", "Blood", "Allergy", "Deep", "Silence")
WASTING_SEVENS = ("0 play 2C", "1 play 7C", "2 play 7D", "3 play 7S")


def test_a_heart_whose_bandages_are_gone_is_not_ready_to_be_bandaged():
    sitting = played(Bleeder(4, {}, position={"hands": SEVENS}), *WASTING_SEVENS)
    assert "no longer be closed" in hint(sitting.game.view(0), parse_card("7H"))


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
    ("options", "offered"), [({}, 1), ({"difficulty": "standard"}, 1), ({"difficulty": "serious"}, None)]
)
def test_the_usual_game_leads_to_the_first_patient(options, offered):
    sitting = Sitting(Bleeder(4, options))
    view = sitting.game.view()
    challenge = sitting.presenter.next_challenge(replace(view, prognosis=replace(view.prognosis, won=True)), options)
    assert (challenge and challenge[1]["patient"]) == offered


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


@pytest.mark.parametrize(("signals", "heart", "tone"), [(1, "Opens a wound", Tone.MAIN), (2, "artery", Tone.BAD)])
def test_each_card_stands_under_what_it_would_do(signals, heart, tone):
    game = Bleeder(4, {"wounds_to_close": 6}, position={"hands": GROUPED})
    said = [f"{seat} signal heart" for seat in (1, 3)[:signals]]
    sitting = played(game, "0 play 7H", "1 play 3C", "2 play 9S", "3 play 4C", *said)
    scene = dataclasses.replace(sitting.scene(0), awaited=[Awaited(game.prompts()[0], 1)])
    cards = captioned(panel(sitting.presenter, scene).blocks)
    for card, phrase, colour in (
        ("7♣", "Treats a wound", Tone.GOOD),
        ("2♥", heart, tone),
        ("2♣", "risky", Tone.PLAIN),
        ("9♣", "loses a wound", Tone.BAD),
        ("4♠", "loses a wound", Tone.BAD),
    ):
        assert phrase in cards[card][0] and cards[card][1] is colour


def test_an_artery_says_what_caused_it():
    game = Bleeder(4, {"safe_hearts": 1}, position={"hands": SEVENS})
    sitting = played(game, "0 play 7H", "1 play 2H", "2 play 7D")
    events = game.play(game.parse_move("3 play 7S"))
    assert "Too many hearts" in sitting.presenter.narrate(sitting.scene(), events)[0]


def test_a_win_that_is_certain_before_the_goal_says_why():
    game = Bleeder(
        4, {"wounds_to_close": 1}, position={"hands": [["7H", "2C"], ["3C", "7C"], ["4C", "7D"], ["5C", "6C"]]}
    )
    sitting = played(game, "0 play 7H", "1 play 3C", "2 play 4C", "3 play 5C")
    assert "will close enough wounds" in text(sitting.presenter.board_buttons(sitting.scene()))


def test_a_bandage_that_comes_with_its_heart_is_told_why_it_is_wasted():
    game = Bleeder(4, position={"hands": SEVENS})
    sitting = played(game, "0 play 7H", "1 play 7C", "2 play 3H")
    told = sitting.presenter.narrate(sitting.scene(), game.play(game.parse_move("3 play 7S")))
    assert sum("a turn too soon" in line for line in told) == 2


@pytest.mark.parametrize("same_turn", ["off", "on"])
def test_a_bandage_is_not_called_wasted_outright_if_its_heart_could_come_with_it(same_turn):
    sitting = Sitting(Bleeder(4, {"same_turn_bandages": same_turn, "bandages_to_close": 3}, seed=1))
    assert ("unless" in text(hand(sitting))) is (same_turn == "on")


@pytest.mark.parametrize(("rest", "promised"), [("7D 7S 3C 3D", False), ("7D 3C 3D 3S", False), ("3C 3D 3S 4C", True)])
def test_a_spare_is_promised_only_to_whoever_holds_the_rest_of_its_rank(rest, promised):
    mine = [card for card in ("7C", "7D", "7S") if card not in rest]
    others = [*rest.split(), "7H", "5C", "5D", "5S", "6C"]
    hands = [[*mine, "9C", "9D"][:3], others[:3], others[3:6], others[6:]]
    sentence = hint(Bleeder(4, position={"hands": hands}).view(0), parse_card("7C"))
    assert sentence.endswith("can spare it." if promised else "unless others waste theirs at the same time.")


@pytest.mark.parametrize(
    ("complication", "card", "phrase"),
    [
        ({"allergy": Suit.CLUBS}, "7C", "allergic"),
        ({"deep": (2,)}, "2C", "never be closed"),
        ({"deep": (2,)}, "2H", "deep wound"),
        ({"urgent": (7,), "due": 3}, "7C", "by turn 3"),
        ({"urgent": (7,), "due": 1}, "7C", "lost already"),
        ({"silent": (2,)}, "2H", "artery"),
    ],
)
def test_hints_know_the_complications(complication, card, phrase):
    with support.case(1, 3, **complication):
        game = Bleeder(4, {"patient": 1}, position={"hands": GROUPED})
    support.turn(game, "7H 3C 9S 4C")
    assert phrase in hint(game.view(0), parse_card(card))


def test_a_silent_turn_has_no_signal_buttons_and_says_whose_heart_it_is():
    with support.case(1, 3, silent=(1,)):
        sitting = Sitting(Bleeder(4, {"patient": 1}))
    scene = sitting.scene()
    assert sitting.presenter.board_buttons(scene) == []
    assert f"Leave the heart to {scene.names[0]}" in text(sitting.presenter.board(scene))


def test_every_statement_of_a_patients_rules_gives_the_engines_figures():
    for options in (*({"patient": number} for number in PATIENTS), PATIENTS[12]):
        sitting, rules = Sitting(Bleeder(4, options)), Rules.of(options)
        presenter = sitting.presenter
        this_table = rules_screen(presenter, 99, 1, Setup(options)).blocks
        for blocks in (this_table, [presenter.opening_under(options)], presenter.details(sitting.scene())):
            told = text(blocks)
            assert f"Close {rules.wounds_to_close} wounds. {rules.safe_hearts} heart" in told
            assert "standard" not in told.lower()
            stated = {name: "".join(re.findall(f"{name}: (.*)", told)) for name in COMPLICATIONS}
            figures = {name: re.findall(r"\d+|[AJQK](?=♥)|diamonds|clubs|spades|lost", stated[name]) for name in stated}
            assert figures == {
                "Urgent": [*(RANK_MARKS[rank] for rank in rules.urgent), *[str(rules.due)] * bool(rules.urgent)],
                "Blood": [str(rules.blood), "lost"] if rules.blood else [],
                "Allergy": [rules.allergy.name.lower()] if rules.allergy else [],
                "Deep": [RANK_MARKS[rank] for rank in rules.deep],
                "Silence": [str(turn) for turn in rules.silent],
            }


@pytest.mark.parametrize(
    ("patient", "won", "onwards"),
    [
        (3, True, ("Next patient", {"patient": 4})),
        (3, False, None),
        (len(PATIENTS), True, None),
    ],
)
def test_a_patients_ending_offers_the_next_once_saved(patient, won, onwards):
    sitting = Sitting(Bleeder(4, {"patient": patient}))
    view = sitting.game.view()
    view = replace(view, prognosis=replace(view.prognosis, won=won))
    assert sitting.presenter.next_challenge(view, sitting.game.options) == onwards


def test_a_result_to_share_names_no_card():
    game = support.played("7H 2D 3D 4D", "7D 7C 7S 5H", "8H 9H 6H 5C", wounds_to_close=1)
    assert shift.result_line(game.view()) == "🎉 1/1 🟨🟩🟥"


def test_a_hand_shows_the_boards_own_picture_the_last_reveal_and_a_deadline():
    sitting = Sitting(Bleeder(4, {"wounds_to_close": 3, "urgent": "2", "due": 4}, position={"hands": GROUPED}))
    assert "No wound is open yet" in text(hand(sitting))
    support.turn(sitting.game, "7H 3C 9S 4C")
    for step in ("", "0"):
        [picture] = Screen(hand(sitting, step)).pictures
        assert picture.draws_like(sitting.presenter.board(sitting.scene())[0])
        told = text(hand(sitting, step)).replace("\ufe0e", "")
        assert "7♥ opened" in told and "3♣ 9♠ 4♣ wasted" in told and "by turn 4" in told


def logged(*turns, computers=(), **options):
    sitting = Sitting(support.played(*turns, stop=0, **options))
    for seat in computers:
        sitting.state.seats[seat] = Seat(None, "casual")
    sitting.log += [tuple(support.turn(sitting.game, cards)) for cards in turns]
    return sitting


def story(sitting):
    return text(sitting.presenter.narrate(sitting.scene(), list(sitting.scene().events())))


SLIP = "7C 2C 2D 2S", "3C 3D 7D 3S", "4C 7H 4D 4S", "5C 5D 5S 7S"


@pytest.mark.parametrize(
    ("turns", "options", "certain", "ended"),
    [
        (SLIP, {}, "At best 0 close, of 1 needed", "Too few wounds were closed: 0 of the 1"),
        (("7H 2D 3D 4D", "7D 2C 3C 4C", "7C 2S 3S 4S"), {"blood": 2}, "blood has run out", "ran out on turn 2"),
    ],
)
def test_a_loss_says_why_when_it_becomes_certain_and_at_the_end(turns, options, certain, ended):
    sitting = logged(*turns, wounds_to_close=1, **options)
    assert certain in story(sitting)
    assert ended in text(sitting.presenter.ending(sitting.scene()))


@pytest.mark.parametrize(
    ("review", "daily", "phrases", "retry"),
    [
        (Review(1, True, 2), None, ["slipped on turn 2: 7♦\ufe0e was wasted, which cost 7♥\ufe0e.", "1 closed."], True),
        (Review(1, False, 1), None, ["slipped on turn 1: a team that saw", "(best found)"], True),
        (Review(1, True, 1, 0, ("2C", "7H")), None, ["turn 1: 7♥\ufe0e in place of 2♣\ufe0e would"], True),
        (Review(1, True, 2), 5, ["Par"], False),
        (Review(0, True), None, ["0 closed."], False),
    ],
)
def test_a_review_says_where_it_slipped(review, daily, phrases, retry):
    sitting = logged(*SLIP, wounds_to_close=1)
    sitting.state.review, sitting.state.daily = review, daily
    ending = sitting.presenter.ending(sitting.scene())
    assert all(phrase in text(ending) for phrase in phrases)
    assert (("retry", "") in taps(Screen(ending))) is retry


def test_after_finish_now_each_wound_is_listed_once_and_the_rest_is_nobodys_doing():
    for seed in range(30):
        sitting, chance = Sitting(Bleeder(4, {"patient": 12}, seed)), random.Random(seed)
        while not (closing := sitting.game.closing_moves()):
            sitting.step(chance)
        turn = sitting.game.turn
        sitting.log += [tuple(sitting.game.play(move)) for move in closing]
        costs = text(sitting.presenter.ending(sitting.scene())).partition("What cost wounds")[2]
        ranks = [mark[:-2] for mark in MARK.findall(costs)]
        assert len(set(ranks)) == 13 - sitting.game.view().closed
        assert len(hearts := [mark for mark in MARK.findall(costs) if "♥" in mark]) == len(set(hearts))
        assert all(int(blamed) < turn for blamed in re.findall(r"turn (\d+)", costs))


@pytest.mark.parametrize(("computers", "remarks"), [((), 0), ((1, 3), 2)])
def test_a_computer_remarks_on_the_first_artery_and_the_result(computers, remarks):
    turns = "2H 3H 9C 9D", "4H 5H 8C 8D", "7H 6C 6D 6S", "7C 7D 8S 9S"
    assert story(logged(*turns, computers=computers, safe_hearts=1, wounds_to_close=1)).count("🤖") == remarks


def test_an_export_counts_arteries_waste_and_the_turn_of_certainty():
    sitting = logged(*SLIP, wounds_to_close=1)
    facts = sitting.presenter.playtest_facts(sitting.game.view())
    assert facts == {"arteries": [0] * 4, "wasted_bandages": [14] * 4, "certain_after": [2] * 4}


@pytest.mark.parametrize(("odds", "words"), [(0.02, "almost never"), (0.58, "about 60%"), (0.99, "nearly always")])
def test_the_lobbys_odds_never_claim_certainty(odds, words):
    sitting = Sitting(Bleeder(4, {"blood": 20}))
    sitting.state.odds = odds
    assert words in text(sitting.presenter.lobby_lines(sitting.scene()))


def test_a_players_wasted_cards_are_told_in_the_order_played():
    sitting = logged("9C 2C 2D 2S", "7C 3C 3D 3S", "5C 7H 9H 4S", "5D 7D 9D 5S", wounds_to_close=2)
    assert re.search(r"wasted 9♣. \(turn 1\) and 7♣. \(turn 2\)", text(sitting.presenter.ending(sitting.scene())))


def test_a_slip_is_not_put_down_to_a_bandage_that_its_wound_could_spare():
    sitting = logged("7C 2C 2D 2S", "7H 7D 7S 3C", wounds_to_close=1)
    sitting.state.review = Review(1, True, 1)
    assert "slipped on turn 1: a team that saw" in text(sitting.presenter.ending(sitting.scene()))


def test_an_artery_that_cost_one_wound_does_not_read_as_one_heart():
    sitting = logged("7C 7D 7S 2C", "7H 8H 3C 3D", "8C 8D 4C 4D", safe_hearts=1)
    assert "Lost to the artery on turn 2: 8♥" in text(sitting.presenter.ending(sitting.scene()))
