"""What every game promises, over generated options, seats and moves."""

from collections import defaultdict
from random import Random
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.engine.anomie.game import Anomie
from bot.engine.bleeder.game import Bleeder
from bot.engine.errors import IllegalMoveError
from bot.games import GAMES
from bot.history.record import parse_record
from bot.lab.experiment import Experiment, conduct
from bot.lab.report import as_data
from tests.duel import DUEL
from tests.engine import strategies
from tests.engine.probe import Probe, probe_for
from tests.engine.support import fouling, state_of
from tests.third_game.game import Duel

LONGEST_GAME = 5000
EVERY_GAME = GAMES | {"duel": DUEL}


@pytest.fixture(autouse=True, scope="module")
def duel_registered():
    with patch.dict(GAMES, EVERY_GAME):
        yield


def for_every_game(count):
    """Run a test on generated tables of each registered game. It gets a `Playout`."""

    def decorate(check):
        @pytest.mark.parametrize("name", EVERY_GAME)
        @strategies.examples(count)
        @given(data=st.data(), rng=strategies.rngs)
        def test(name, data, rng):
            probe = probe_for(name)(data.draw)
            check(Playout(data.draw(strategies.tables(GAMES[name].spec.game)), rng, probe))

        return test

    return decorate


class Playout:
    """Yields a legal move at a time until the game is over. The test makes each move."""

    def __init__(self, record, rng, probe):
        self.record, self.game, self.rng, self.probe = record, record.start(), rng, probe

    def __iter__(self):
        while not self.game.over:
            assert self.game.moves_made < LONGEST_GAME
            yield self.probe.next_move(self.game, self.rng)

    def someone(self):
        return self.rng.choice([None, *range(self.game.seats)])


@for_every_game(25)
def test_every_game_ends_with_its_cards_conserved(playout):
    game = playout.game
    pack = playout.probe.pack(game)
    for move in playout:
        assert game.outcome() is None
        game.play(move)
        cards = playout.probe.census(game)
        assert min(cards.values()) >= 0
        assert sorted(cards.elements()) == sorted(pack)
    assert len(game.outcome().scores) == game.seats
    assert not game.prompts()
    assert not any(game.legal_moves(seat) for seat in (None, *range(game.seats)))


@for_every_game(15)
def test_an_illegal_move_changes_nothing(playout):
    game, rng, earlier = playout.game, playout.rng, []
    refused = 0
    for move in playout:
        earlier.append(move)
        stale = rng.choice(earlier)
        seats = () if move.seat is None else (rng.randrange(-1, game.seats), game.seats)
        misdirected = [replace(move, seat=seat) for seat in seats]
        for attempt in (stale, *misdirected, *playout.probe.unlisted_moves(game, rng)):
            twin = game.copy()
            try:
                twin.play(attempt)
            except IllegalMoveError:
                refused += 1
                assert state_of(twin) == state_of(game)
        game.play(move)
    assert refused
    with fouling("The game is over"):
        game.play(earlier[-1])


@for_every_game(20)
def test_notation_and_replay_give_the_same_game(playout):
    game, log, events = playout.game, [], []
    for move in playout:
        assert game.parse_move(str(move)) == move
        log.append(str(move))
        events.append(game.play(move))
    record = parse_record(replace(playout.record, moves=log).to_json())
    again = record.start()
    assert list(record.play_out(again)) == events
    assert state_of(again) == state_of(game)


@for_every_game(15)
def test_a_copy_is_independent(playout):
    game, untouched = playout.game, playout.record.start()
    for move in playout:
        twin = game.copy()
        for _ in range(2):
            if not twin.over:
                twin.play(playout.probe.next_move(twin, playout.rng))
        assert state_of(game) == state_of(untouched)
        assert game.play(move) == untouched.play(move)


@for_every_game(25)
def test_a_prompt_id_changes_exactly_when_a_seat_is_asked_something_new(playout):
    game, used = playout.game, defaultdict(set)
    for move in playout:
        before = {prompt.seat: prompt.id for prompt in game.prompts()}
        for seat, prompt_id in before.items():
            used[seat].add(prompt_id)
        events = game.play(move)
        asks_everyone = any(isinstance(event, playout.probe.asks_everyone) for event in (move, *events))
        after = game.prompts()
        assert len({prompt.seat for prompt in after}) == len(after)
        for prompt in after:
            answered = prompt.seat == move.seat and not isinstance(move, playout.probe.talk)
            if prompt.seat in before and not answered and not asks_everyone:
                assert prompt.id == before[prompt.seat]
            else:
                assert prompt.id not in used[prompt.seat]


@for_every_game(12)
def test_only_awaited_seats_have_moves_and_their_time_out_moves_are_legal(playout):
    game = playout.game
    for move in playout:
        awaited = [prompt.seat for prompt in game.prompts()]
        for seat in (None, *range(game.seats)):
            if seat in awaited:
                game.copy().play(game.timeout_move(seat))
            else:
                assert not game.legal_moves(seat)
        game.play(move)


@for_every_game(10)
def test_time_outs_alone_end_a_game(playout):
    game, stop = playout.game, playout.rng.randrange(40)
    for move in playout:
        game.play(move if game.moves_made < stop else game.timeout_move(game.prompts()[0].seat))
    assert game.outcome() is not None


@for_every_game(25)
def test_redealing_what_a_seat_cannot_see_changes_nothing_for_it(playout):
    game, events = playout.game, []
    for move in playout:
        if playout.probe.eventful(game) or playout.rng.random() < 0.4:
            playout.probe.check_secrets(game, playout.someone(), move, playout.rng, events)
        events += game.play(move)


@pytest.mark.parametrize("leak", [lambda hands: tuple(hands[1]), lambda hands: sum(card.rank for card in hands[1])])
def test_the_redeal_check_catches_a_leak_in_a_game_that_it_knows_nothing_of(leak):
    class Leaky(Duel):
        def view(self, seat=None):
            return super().view(seat), leak(self.hands)

    with pytest.raises(AssertionError):
        for seed in range(3):
            Probe(None).check_secrets(Leaky(2), 0, None, Random(seed), [])


@pytest.mark.parametrize("name", EVERY_GAME)
def test_a_registered_game_runs_in_the_lab(name):
    players = ("random",) * GAMES[name].spec.game.seat_counts[0]
    assert as_data(conduct(Experiment(name, players, {}, 2, "0"), 1, lambda: None))["moves"] > 0


def test_a_game_keeps_the_version_of_the_rules_that_it_was_dealt_under():
    class Revised(Duel):
        rules_version = 2

    assert [Revised(2, rules=rules).copy().version for rules in (1, 2)] == [1, 2]


@pytest.mark.parametrize(
    ("game", "variant"),
    [
        (Anomie(4, {"decks": 1, "missions": "off"}), {}),
        (Anomie(4, {"spree_seconds": 30}), {}),
        (Bleeder(4, {"win": "as_printed", "wounds_to_close": 5}), {"win": "as_printed"}),
        (Anomie(6, {"decks": 1}), {"decks": 1}),
        (Anomie(4, {"open_piles": "on", "runs": "any"}), {"runs": "any"}),
        (Bleeder(4, {"difficulty": "serious", "safe_hearts": 1}), {"difficulty": "serious"}),
        (Bleeder(4, {"difficulty": "serious", "safe_hearts": 2}), {"difficulty": "serious", "safe_hearts": 2}),
    ],
)
def test_a_variant_is_named_by_the_options_that_make_a_difference(game, variant):
    assert game.variant() == variant
