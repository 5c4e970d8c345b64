"""The night shift: a ruling for each complication, and the patient option."""

import json
from hashlib import sha256
from itertools import product

import pytest
from msgspec.structs import replace

from bot.engine.bleeder.game import Bleeder
from bot.engine.bleeder.options import FINALE, PATIENTS, SAVE_RATES, Rules
from bot.engine.bleeder.patient import Condition, best_case, prognosis, unhurt
from bot.engine.bleeder.view import Certain
from bot.engine.cards import PACK, Suit
from bot.engine.errors import MalformedError
from tests.engine.bleeder.support import case, played, results, turn
from tests.engine.support import fouling, play


def test_ruling_a_deep_wound_needs_a_third_bandage():
    turns = "KH 7H 2D 3D", "KD KC 7D 7C", "KS 4D 5D 6D"
    with case(deep=(13,)):
        assert results(played(*turns, stop=2, patient=1)) == "bandaged bandaged bandaged closed"
        assert results(played(*turns, patient=1)) == "closed wasted wasted wasted"
        assert played("KD 2D 3D 4D", "KH 5D 6D 7D", "KC KS 8D 9D", stop=1, patient=1).prognosis.lost == {13}


def test_ruling_bandages_of_the_allergy_do_nothing_so_no_wound_has_a_spare():
    turns = "7H 8S 9D 2D", "7S 7D 8H 9H", "8D 8C 9C 9S", "7C 3D 4D 5D"
    with case(allergy=Suit.SPADES):
        assert played(*turns, stop=1, patient=1).prognosis.lost == {9}
        assert results(played(*turns, stop=2, patient=1)) == "rejected bandaged opened opened"
        assert played(*turns, patient=1).report()["closed"] == 2


@pytest.mark.parametrize(("due", "outcome", "won"), [(3, "closed", True), (2, "wasted", False)])
def test_ruling_an_urgent_wound_is_lost_unless_closed_by_the_end_of_its_turn(due, outcome, won):
    turns = "7H 2D 3D 4D", "7D 2C 3C 4C", "7C 2S 3S 4S"
    with case(urgent=(7,), due=due):
        game = played(*turns, stop=2, patient=1)
        assert game.prognosis.won is won
        turn(game, turns[2])
    assert (results(game).split()[0], game.report()["won"]) == (outcome, won)


def test_an_open_urgent_wound_is_not_sure_to_close():
    with case(urgent=(7,), due=2):
        assert played("7H 2D 3D 4D", "7D 7C 3C 4C", "5D 2S 3S 4S", stop=1, patient=1).prognosis.won is None


@pytest.mark.parametrize(("blood", "won"), [(5, True), (4, False)])
def test_ruling_each_open_wound_drains_blood_and_the_last_drop_is_fatal(blood, won):
    turns = "7H 8H 2D 3D", "7D 7C 8D 4D", "2C 3C 4C 5C", "8C 2S 3S 4S"
    with case(blood=blood):
        assert [played(*turns, stop=n, patient=1).view().drained for n in range(5)] == [0, 2, 3, 4, 4]
        game = played(*turns, stop=2, patient=1)
        assert (Certain(False) in turn(game, turns[2])) is not won
        turn(game, turns[3])
    assert (game.report()["closed"], game.report()["won"]) == (2, won)


def test_ruling_wounds_lost_to_an_artery_drain_blood_to_the_end():
    with case(blood=20):
        view = played("7H 8H 9H 2D", "7D 7C 8D 8C", patient=1).view()
    assert (view.wounds[7].condition, view.blood) == (Condition.SET_ASIDE, 14)


def test_ruling_nobody_signals_on_a_silent_turn():
    turns = "7H 2D 3D 4D", "7D 2C 3C 4C", "7C 2S 3S 4S"
    with case(silent=(2,)):
        with fouling("no signals"):
            play(played(*turns, stop=1, patient=1), "0 signal heart")
        assert play(played(*turns, stop=2, patient=1), "0 signal heart")


def test_option_patient_sets_every_other_option():
    game = Bleeder(4, {"patient": 2, "safe_hearts": 3, "wounds_to_close": 1, "win": "as_printed"})
    assert game.rules == Rules(1, 10, 2, False, False, patient=2)
    assert game.variant() == {"patient": 2}


@pytest.mark.parametrize("number", [0, len(PATIENTS) + 1])
def test_there_is_no_patient_past_the_last(number):
    with pytest.raises(MalformedError, match=f"from 1 to {len(PATIENTS)}"):
        Bleeder(4, {"patient": number})


def test_the_released_patients_have_not_changed():
    court, low = {"deep": (11, 12, 13)}, {"urgent": (1, 2, 3)}
    released = [
        (2, 11, {}),
        (1, 10, {}),
        (1, 10, low | {"due": 4}),
        (1, 10, {"blood": 26}),
        (1, 11, {"allergy": Suit.SPADES}),
        (1, 11, court),
        (1, 11, {"silent": (4, 8)}),
        (1, 11, court | {"blood": 26}),
        (1, 11, low | {"due": 5, "blood": 20}),
        (1, 11, {"allergy": Suit.DIAMONDS, "blood": 24}),
        (1, 11, low | {"allergy": Suit.CLUBS, "due": 6, "blood": 23}),
        (1, 12, court | {"urgent": (1, 2), "due": 5, "blood": 25, "silent": (8,)}),
    ]
    for number, (safe, goal, complications) in enumerate(released, 1):
        assert Rules.of({"patient": number}) == Rules(safe, goal, 2, False, False, number, **complications)


def test_the_generated_patients_have_not_changed():
    released = json.dumps([PATIENTS[number] for number in range(13, 51)])
    assert sha256(released.encode()).hexdigest()[:16] == "d7eb269f1ff6b709"


def test_generated_patients_are_hard_and_no_two_are_alike_in_a_row():
    for number in range(FINALE + 1, len(PATIENTS) + 1):
        assert 0.25 <= SAVE_RATES[number] <= 0.7
        assert Rules.of(PATIENTS[number]).complications != Rules.of(PATIENTS[number - 1]).complications
    assert len({Rules.of(options) for options in PATIENTS.values()}) == len(PATIENTS)


def test_a_patient_is_a_named_set_of_options_deal_for_deal():
    for number, options in PATIENTS.items():
        named, spelled = Bleeder(4, {"patient": number}, seed=number), Bleeder(4, options, seed=number)
        assert (spelled.options, spelled.rules, spelled.hands) == (
            options,
            replace(named.rules, patient=None),
            named.hands,
        )


@pytest.mark.parametrize(
    ("name", "typed", "kept"),
    [
        *(
            ("deep", typed, "J,Q,K")
            for typed in (
                "j q k",
                "K,Q,J",
                "jack, queen and kings",
                "11 12 13",
                "JQK",
                "J-K",
                "jack-king",
                ["J", 12, "k"],
            )
        ),
        ("urgent", "two ten", "2,10"),
        ("urgent", "A10J", "A,10,J"),
        ("silent", "4-6, 9", "4,5,6,9"),
        ("urgent", "ace; 10s 2 2", "A,2,10"),
        *(("allergy", typed, "spades") for typed in ("♠", "♠\ufe0f", "S", " Spade ", ":spades:")),
        ("silent", 8, "8"),
        ("silent", "12 4", "4,12"),
        ("deep", "", "none"),
    ],
)
def test_ranks_and_suits_are_taken_as_people_type_them(name, typed, kept):
    assert Bleeder(4, {name: typed}).options == {name: kept}


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("deep", "j x"),
        ("deep", "jqx"),
        ("deep", "j-a"),
        ("deep", "j-"),
        ("allergy", "♥"),
        ("allergy", "s c"),
        ("silent", "14"),
    ],
)
def test_a_bad_complication_is_refused_by_name(name, typed):
    with pytest.raises(MalformedError, match=f"The option {name} must be"):
        Bleeder(4, {name: typed})


@pytest.mark.parametrize("same_turn", [False, True])
def test_the_best_case_agrees_with_the_prognosis_at_the_deal(same_turn):
    for safe, needed in product((1, 2, 3), repeat=2):
        rules = Rules(safe, 9, needed, same_turn, False)
        assert best_case(rules)[0] == prognosis(unhurt(), PACK, rules).most


@pytest.mark.parametrize(
    ("options", "most", "drained"),
    [
        ({"safe_hearts": 1}, 12, 13),
        ({"deep": "9,10,J,Q,K", "allergy": "clubs"}, 8, 14),
        ({"safe_hearts": 1, "urgent": "A,2,3,4,5,6", "due": 3}, 9, 13),
        ({"same_turn_bandages": "on"}, 13, 0),
        ({"win": "as_printed"}, 13, 19),
    ],
)
def test_the_best_case_knows_the_complications(options, most, drained):
    assert best_case(Rules.of(options)) == (most, drained)


@pytest.mark.parametrize("number", PATIENTS)
def test_every_patient_can_be_saved_at_the_deal_and_counts_apart(number):
    game = Bleeder(4, {"patient": number})
    assert (game.prognosis.won, game.prognosis.lost, game.variant()) == (None, set(), {"patient": number})
