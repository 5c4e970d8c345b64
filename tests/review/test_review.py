"""Reviews, checked against trying every line of small deals in the engine."""

import pickle
from itertools import islice, pairwise, product
from unittest import mock

import pytest
from msgspec.structs import replace

from bot import review as analysis
from bot.domain.tables import Review
from bot.engine.bleeder.game import Bleeder
from bot.engine.bleeder.options import FINALE, PATIENTS, SAVE_RATES
from bot.engine.bleeder.patient import BLEEDING, Condition, count, treat
from bot.engine.cards import PACK, RANK_MARKS
from bot.engine.dice import Dice
from bot.lab.trial import Trial
from bot.players.bleeder import PLAYERS
from bot.review import odds, review, winnable
from tests.engine.bleeder.support import turn as play_turn
from tools.patients import MEASURE, candidates, in_order, kind, rate

HANDS = ["2H 3C 4C", "3H 2C 4D", "4H 2D 3D", "2S 3S 4S"]


def position(hands, **options):
    return Bleeder(4, options, position={"hands": [hand.split() for hand in hands]})


def plays(*turns):
    return [f"{seat} play {card}" for turn in turns for seat, card in enumerate(turn.split())]


def every_ending(game):
    """Each (won, closed) that the game can still come to."""
    known = {}

    def endings(hands, wounds, turn):
        """Each (closed, blood drained from here on)."""
        if not hands[0]:
            return {(count(wounds, Condition.CLOSED), 0)}
        key = hands, tuple((wound.condition, len(wound.bandages)) for wound in wounds.values())
        if key not in known:
            known[key] = set()
            for cards in product(*hands):
                after, _ = treat(wounds, cards, game.rules, turn)
                rest = tuple(hand - {card} for hand, card in zip(hands, cards, strict=True))
                known[key] |= {
                    (closed, lost + count(after, *BLEEDING)) for closed, lost in endings(rest, after, turn + 1)
                }
        return known[key]

    wounds = {rank: game.wounds[rank] for rank in range(1, 5)}
    return {
        (closed >= game.rules.wounds_to_close and game.drained + lost < (game.rules.blood or 99), closed)
        for closed, lost in endings(tuple(map(frozenset, game.hands)), wounds, game.turn)
    }


def small_game(seed, turns):
    """Three or four ranks, some cards missing, under any mixture of options."""
    dice = Dice(seed, "small")
    ranks = dice.choice([turns, 4])
    cards = dice.shuffled(card for card in PACK if card.rank <= ranks)[: 4 * turns]
    extras = {
        "blood": 2 + dice.below(5),
        "deep": RANK_MARKS[1 + dice.below(ranks)],
        "allergy": "spades",
        "urgent": dice.choice(["A", "A,2", "2,3"]),
        "same_turn_bandages": "on",
        "bandages_to_close": dice.choice([1, 1, 3]),
    }
    options = {name: value for name, value in extras.items() if dice.random() < (0.5 if name == "blood" else 0.25)}
    options |= {"safe_hearts": dice.choice([1, 1, 2, 3]), "wounds_to_close": 1 + dice.below(turns - 1)}
    hands = [" ".join(map(str, cards[seat::4])) for seat in range(4)]
    return position(hands, due=2 + dice.below(2), **options)


def winning_swaps(start, cards):
    for seat, hand in enumerate(start.hands):
        for card in hand:
            game = start.copy()
            play_turn(game, " ".join(map(str, (*cards[:seat], card, *cards[seat + 1 :]))))
            if max(every_ending(game))[0]:
                yield str(cards[seat]), str(card)


def check_against_every_line(start):
    trial = Trial(start.copy())
    trial.run(dict.fromkeys(range(4), PLAYERS["random"]))
    turns = [start, *(game.copy() for game in trial.replay() if not game.laid)]
    endings = [every_ending(game) for game in turns]
    can_win = [max(each)[0] for each in endings]
    slipped = can_win.index(False) if can_win[0] and not can_win[-1] else None
    par = max(max(endings[0])[1], trial.game.report()["closed"])
    expected = Review(par, True, slipped, 4 * (slipped - 1) if slipped else 0)
    found = review(start, [str(move) for move in trial.moves])
    assert replace(found, swap=None) == expected
    if slipped:
        swaps = set(winning_swaps(turns[slipped - 1], trial.game.reveals[slipped - 1].cards))
        assert found.swap in (swaps or {None})
    assert winnable(start) == can_win[0]
    return slipped


def test_small_deals_agree_with_trying_every_line():
    slips = [check_against_every_line(small_game(seed, turns=3)) for seed in range(40)]
    assert {None, 1, 2} <= set(slips)


def test_the_turning_point_counts_talk_and_survives_an_early_finish():
    start = position(HANDS, wounds_to_close=2, safe_hearts=1)
    moves = ["0 signal heart", *plays("2H 4D 3D 4S"), "1 signal heart", *plays("3C 3H 2D 2S")]
    assert review(start, [*moves, "0 finish", "1 finish", "2 finish"]) == Review(2, True, 2, 5, ("3C", "4C"))
    assert not start.moves_made


def test_a_win_has_no_turning_point_and_nor_has_a_deal_that_was_never_winnable():
    moves = plays("2H 3H 4H 4S", "3C 2C 2D 2S", "4C 4D 3D 3S")
    assert review(position(HANDS, wounds_to_close=3, safe_hearts=3), moves) == Review(3, True)
    assert review(position(HANDS, wounds_to_close=3, safe_hearts=1), moves).turning_point is None


def lost_game(**options):
    start = Bleeder(4, options, "lost")
    trial = Trial(start.copy())
    trial.run(dict.fromkeys(range(4), PLAYERS["casual"]))
    assert not trial.game.won
    return start, [str(move) for move in trial.moves]


def test_a_whole_game_can_be_tried_again_from_its_turning_point():
    start, moves = lost_game(patient=12)
    found = review(*pickle.loads(pickle.dumps((start, moves))))
    assert (found.par, found.proved) == (12, True)
    for move in moves[: found.moves_before]:
        start.play(start.parse_move(move))
    assert (start.turn, start.laid, start.signals) == (found.turning_point, {}, ())
    assert winnable(start)


def test_a_search_that_runs_out_of_steps_claims_nothing(monkeypatch):
    start, moves = lost_game(patient=12)
    monkeypatch.setattr(analysis, "STEPS", 4)
    found = review(start, moves)
    assert (found.proved, found.turning_point, winnable(start)) == (False, None, False)
    assert found.par < 12


def test_where_wounds_must_stay_open_it_slips_when_they_close():
    start = position(HANDS, win="as_printed")
    assert review(start, plays("3C 2C 2D 2S", "4C 4D 3D 3S", "2H 3H 4H 4S")).turning_point is None
    assert review(start, plays("2H 3H 3D 4S", "3C 2C 2D 3S", "4C 4D 4H 2S")).turning_point == 1


@pytest.mark.parametrize("options", [{}, {"difficulty": "critical"}, {"patient": 8}])
def test_only_a_patient_of_ones_own_needs_odds(options):
    assert odds(options) is None


def test_odds_fall_with_the_blood(monkeypatch):
    monkeypatch.setattr(analysis, "ODDS_GAMES", 8)
    assert odds({"blood": 99}) == 1
    assert odds({"blood": 12, "safe_hearts": 1}) == 0


def test_the_stored_save_rates_are_those_of_todays_computers():
    """If this fails, `sharp` has changed: run tools/patients.py, which measures every patient again."""
    number = min(SAVE_RATES, key=SAVE_RATES.get)
    assert round(rate(PATIENTS[number], *MEASURE), 2) == SAVE_RATES[number]


def test_the_generator_is_seeded_and_keeps_neighbours_apart():
    first, again = (list(islice(candidates(Dice("patients", 0)), 30)) for _ in range(2))
    assert first == again and all(map(kind, first))
    later = [options for number, options in PATIENTS.items() if number > FINALE]
    with mock.patch("tools.patients.rate", lambda options, *_: SAVE_RATES[FINALE + 1 + later.index(options)]):
        ordered = list(in_order(later[:8], PATIENTS[FINALE]))
    assert sorted(map(str, ordered)) == sorted(map(str, later[:8]))
    assert all(kind(one) != kind(other) for one, other in pairwise(ordered))
