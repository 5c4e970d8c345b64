"""Bleeder's prognosis against every way that the unplayed cards could fall."""

from itertools import combinations
from random import Random

from bot.engine.bleeder.game import Bleeder
from bot.engine.bleeder.patient import BLEEDING, Condition, count, treat
from bot.engine.cards import PACK


def endings(wounds, cards, rules):
    """Every number of closed wounds that the game could end with."""
    if not cards:
        return {count(wounds, Condition.CLOSED)}
    return {
        closed
        for reveal in combinations(cards, 4)
        for closed in endings(treat(wounds, reveal, rules)[0], [c for c in cards if c not in reveal], rules)
    }


def endgame(rng, turns_left, **fixed):
    """A short game among a few ranks, so that the last cards matter, with this many turns to go."""
    ranks = rng.randint(turns_left, turns_left + 3)
    cards = rng.sample([card for card in PACK if card.rank <= ranks], 4 * ranks)
    options = {
        "safe_hearts": rng.randint(1, 3),
        "wounds_to_close": rng.randint(1, 3),
        "bandages_to_close": rng.randint(1, 3),
        "same_turn_bandages": rng.choice(("off", "on")),
        "win": rng.choice(("closed", "closed", "as_printed")),
    }
    game = Bleeder(4, options | fixed, position={"hands": [list(map(str, cards[seat::4])) for seat in range(4)]})
    while len(game.view().unplayed) > 4 * turns_left:
        game.play(rng.choice(game.legal_moves(game.prompts()[0].seat)))
    return game.view()


def test_certain_is_never_wrong_and_the_best_case_is_exact():
    rng, verdicts = Random(1), set()
    for turns_left in [1] * 150 + [2] * 250:
        view = endgame(rng, turns_left)
        possible = endings(view.wounds, view.unplayed, view.rules)
        results = {view.rules.wins(closed, view.turns) for closed in possible}
        assert len(view.prognosis.sure) <= min(possible)
        assert view.prognosis.most == max(possible)
        assert view.prognosis.won is None or results == {view.prognosis.won}
        verdicts.add(view.prognosis.won)
    assert verdicts == {True, False, None}


def test_a_loss_is_certain_once_the_bandages_cannot_all_wait_for_their_hearts():
    # Closing two wounds takes four bandages in the last turn, which leaves three hearts for the first.
    hands = [["2H", "2D"], ["3H", "3D"], ["2C", "3C"], ["4H", "9S"]]
    prognosis = Bleeder(4, {"wounds_to_close": 2}, position={"hands": hands}).view().prognosis
    assert (prognosis.most, prognosis.won) == (1, False)


def verdicts(wounds, cards, rules, turn, drained):
    """Every result that a patient's game could end with."""
    if not cards:
        in_game = count(wounds, Condition.CLOSED, *BLEEDING)
        return {rules.wins(count(wounds, Condition.CLOSED), in_game) and drained < (rules.blood or 99)}
    found = set()
    for reveal in combinations(cards, 4):
        after, rest = treat(wounds, reveal, rules, turn)[0], [card for card in cards if card not in reveal]
        found |= verdicts(after, rest, rules, turn + 1, drained + count(after, *BLEEDING))
    return found


def test_certain_is_never_wrong_whatever_the_complications():
    rng, seen = Random(2), set()
    for turns_left in [1] * 200 + [2] * 400:
        complications = {
            "deep": rng.choice([(), (1,), (2, 3)]),
            "allergy": rng.choice(["none", "none", "spades"]),
            "blood": rng.choice([99, rng.randint(1, 12)]),
            "urgent": rng.choice([(), (1, 2)]),
            "due": rng.randint(1, 5),
        }
        view = endgame(rng, turns_left, **complications)
        possible = verdicts(view.wounds, view.unplayed, view.rules, view.turn, view.drained)
        assert view.prognosis.won is None or possible == {view.prognosis.won}
        seen.add(view.prognosis.won)
    assert seen == {True, False, None}
