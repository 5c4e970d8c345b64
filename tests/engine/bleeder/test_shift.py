"""The night shift: a ruling for each complication, and the patient option."""

import pytest

from bot.engine.bleeder.game import Bleeder
from bot.engine.bleeder.options import Rules
from bot.engine.bleeder.patient import Condition
from bot.engine.bleeder.shift import PATIENTS
from bot.engine.bleeder.view import Certain
from bot.engine.cards import Suit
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


@pytest.mark.parametrize("number", [0, 13])
def test_there_are_twelve_patients(number):
    with pytest.raises(MalformedError, match="from 1 to 12"):
        Bleeder(4, {"patient": number})


@pytest.mark.parametrize("number", PATIENTS)
def test_every_patient_can_be_saved_at_the_deal_and_counts_apart(number):
    game = Bleeder(4, {"patient": number})
    assert (game.prognosis.won, game.prognosis.lost, game.variant()) == (None, set(), {"patient": number})
