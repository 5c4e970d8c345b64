import pytest

from benchmarks.pictures import played
from bot.engine.bleeder.game import Bleeder
from bot.engine.bleeder.patient import Condition, Result
from bot.show.bleeder.blame import Cause, blame


def game_of(*turns, **options):
    """A finished game in which these cards were revealed, a turn to each string."""
    reveals = [turn.split() for turn in turns]
    game = Bleeder(4, options, position={"hands": [list(hand) for hand in zip(*reveals, strict=True)]})
    for cards in reveals:
        for seat, card in enumerate(cards):
            game.play(game.parse_move(f"{seat} play {card}"))
    return game


def blamed(game):
    return {
        loss.rank: (loss.cause, [(play.turn, play.seat, str(play.card)) for play in loss.plays])
        for loss in blame(game.view())
    }


def test_a_closed_wound_is_nobodys_fault():
    assert blamed(game_of("7H 7C 2C 2D", "7D 7S 3C 3D")) == {}


def test_an_artery_is_blamed_on_all_of_its_hearts():
    hearts = (Cause.ARTERY, [(1, 0, "7H"), (1, 1, "8H"), (1, 3, "9H")])
    game = game_of("7H 8H 2C 9H", "7C 7D 8C 8D", "9C 9D 3C 3D")
    assert blamed(game) == {7: hearts, 8: hearts, 9: hearts}


def test_a_bandage_wasted_after_the_wound_was_past_saving_is_not_blamed():
    game = game_of("7C 2C 2D 2S", "3C 3D 7D 3S", "4C 7S 4D 4S", "5C 5D 5S 7H")
    assert blamed(game) == {7: (Cause.TOO_EARLY, [(1, 0, "7C"), (2, 2, "7D")])}
    heart = blame(game.view())[0].heart
    assert (heart.turn, heart.seat, str(heart.card)) == (4, 3, "7H")


def test_an_artery_is_not_blamed_for_a_wound_that_was_lost_already():
    causes = blamed(game_of("7C 7D 7S 2C", "7H 8H 3C 3D", "8C 8D 4C 4D", safe_hearts=1))
    assert causes[7][0] is Cause.TOO_EARLY
    assert causes[8] == (Cause.ARTERY, [(2, 0, "7H"), (2, 1, "8H")])


def test_a_bandage_that_came_with_its_heart_is_told_apart():
    turns = "7C 2C 2D 2S", "7H 7D 3C 3D", "7S 4C 4D 4S"
    assert blamed(game_of(*turns)) == {7: (Cause.SAME_TURN, [(1, 0, "7C"), (2, 1, "7D")])}
    assert blamed(game_of(*turns, same_turn_bandages="on")) == {}


def test_no_play_is_blamed_when_the_position_held_too_few_bandages():
    assert blamed(game_of("7H 2C 2D 2S", "7C 3C 3D 3S")) == {7: (Cause.UNDEALT, [])}


@pytest.mark.parametrize("needed", [1, 2, 3])
@pytest.mark.parametrize("same_turn", ["off", "on"])
def test_every_unclosed_wound_is_blamed_on_plays_that_did_harm(needed, same_turn):
    for seed in range(15):
        options = {"bandages_to_close": needed, "same_turn_bandages": same_turn}
        view = played(Bleeder(4, options, seed), seed=seed).view()
        losses = blame(view)
        unclosed = [rank for rank, wound in view.wounds.items() if wound.condition is not Condition.CLOSED]
        assert [loss.rank for loss in losses] == unclosed
        for loss in losses:
            results = [view.reveals[play.turn - 1].results[play.seat] for play in loss.plays]
            if loss.cause is Cause.ARTERY:
                assert results.count(Result.SET_ASIDE) == len(results) > view.rules.safe_hearts
            else:
                assert results.count(Result.WASTED) == len(results) > 3 - needed
