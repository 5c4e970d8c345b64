import pytest

from benchmarks.pictures import played
from bot.engine.bleeder.game import Bleeder
from bot.engine.bleeder.patient import Condition, Result
from bot.engine.cards import Suit
from bot.show.bleeder.ending import Cause, blame
from tests.engine.bleeder import support
from tests.engine.support import play

game_of = support.played


def blamed(game):
    return {loss.heart.card.rank: loss.cause for loss in blame(game.view())}


def test_a_closed_wound_is_nobodys_fault():
    assert blamed(game_of("7H 7C 2C 2D", "7D 7S 3C 3D")) == {}


def test_an_artery_costs_all_of_its_hearts():
    assert blamed(game_of("7H 8H 2C 9H", "7C 7D 8C 8D", "9C 9D 3C 3D")) == dict.fromkeys((7, 8, 9), Cause.ARTERY)


def test_a_bandage_wasted_after_the_wound_was_past_saving_is_not_blamed():
    game = game_of("7C 2C 2D 2S", "3C 3D 7D 3S", "4C 7S 4D 4S", "5C 5D 5S 7H")
    assert (blamed(game), at_fault(game)) == ({7: Cause.TOO_EARLY}, {7: ["7D"]})
    heart = blame(game.view())[0].heart
    assert (heart.turn, heart.seat, str(heart.card)) == (4, 3, "7H")


def test_an_artery_is_not_blamed_for_a_wound_that_was_lost_already():
    causes = blamed(game_of("7C 7D 7S 2C", "7H 8H 3C 3D", "8C 8D 4C 4D", safe_hearts=1))
    assert causes == {7: Cause.UNLUCKY, 8: Cause.ARTERY}


def test_a_bandage_that_came_with_its_heart_was_too_early():
    turns = "7C 2C 2D 2S", "7H 7D 3C 3D", "7S 4C 4D 4S"
    assert blamed(game_of(*turns)) == {7: Cause.TOO_EARLY}
    assert blamed(game_of(*turns, same_turn_bandages="on")) == {}


def test_no_play_is_blamed_when_the_position_held_too_few_bandages():
    assert blamed(game_of("7H 2C 2D 2S", "7C 3C 3D 3S")) == {7: Cause.UNDEALT}


@pytest.mark.parametrize("needed", [1, 2, 3])
@pytest.mark.parametrize("same_turn", ["off", "on"])
def test_every_unclosed_wound_is_blamed_on_plays_that_did_harm(needed, same_turn):
    for seed in range(15):
        options = {"bandages_to_close": needed, "same_turn_bandages": same_turn}
        view = played(Bleeder(4, options, seed), seed=seed).view()
        losses = blame(view)
        unclosed = [wound for wound in view.wounds.values() if wound.condition is not Condition.CLOSED]
        for loss, wound in zip(losses, unclosed, strict=True):
            results = {view.reveals[each.turn - 1].results[each.seat] for each in loss.at_fault}
            assert loss.heart.card.rank == wound.rank
            if loss.cause is Cause.ARTERY:
                assert wound.condition is Condition.SET_ASIDE and results <= {Result.SET_ASIDE}
            else:
                assert len(wound.wasted) > 3 - needed and results <= {Result.WASTED}


def at_fault(game):
    return {loss.heart.card.rank: [str(each.card) for each in loss.at_fault] for loss in blame(game.view())}


def test_only_the_bandage_that_the_hints_warned_of_is_at_fault():
    assert at_fault(game_of("7C 2C 2D 2S", "3C 3D 7D 3S", "4C 7S 4D 7H")) == {7: ["7D"]}


def test_two_players_who_each_waste_a_spare_at_once_are_unlucky_not_at_fault():
    (loss,) = blame(game_of("7C 7D 2D 2S", "3C 3D 7H 3S", "4C 7S 4D 4S", "5C 5D 5S 6S").view())
    assert (loss.cause, loss.at_fault) == (Cause.UNLUCKY, ())


def test_a_player_with_no_better_bandage_is_not_at_fault():
    game = game_of("7C 8C 2D 2S", "3C 3D 7D 3S", "7H 8H 8D 4S", "7S 8S 9H 5S")
    assert at_fault(game)[7] == []


def test_an_artery_is_the_fault_of_whoever_gave_no_warning_and_had_a_choice():
    turns = "7H 8H 9H 2C", "7C 7D 3H 8D", "9C 9D 4H 8C"
    game = game_of(*turns, stop=0, wounds_to_close=1)
    play(game, "0 signal heart")
    for cards in turns:
        support.turn(game, cards)
    assert at_fault(game)[7] == ["8H"]


def test_on_a_silent_turn_the_rota_is_the_warning():
    with support.case(1, silent=(1,)):
        assert at_fault(game_of("7H 8H 2C 2D", "7C 7D 8C 8D", patient=1))[7] == ["8H"]


@pytest.mark.parametrize("second", ["7D 2C 3C 4C", "5C 2C 3C 4C"])
def test_an_urgent_wound_that_runs_out_of_time_is_overdue(second):
    with support.case(urgent=(7,), due=2):
        game = game_of("7H 2D 3D 4D", second, "7C 7S 3S 4S", patient=1)
    assert blamed(game) == {7: Cause.OVERDUE}


def test_the_allergy_is_not_counted_as_a_wasted_bandage():
    with support.case(allergy=Suit.SPADES):
        game = game_of("7S 2D 3D 4D", "7D 2C 3C 4C", "7H 2S 3S 4S", "7C 5C 5D 5S", patient=1)
    assert blamed(game) == {7: Cause.TOO_EARLY}
