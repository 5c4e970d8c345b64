"""What every game promises, over generated options, seats and moves."""

from collections import defaultdict

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.engine.anomie import moves as mv
from bot.engine.anomie.events import Corrected, Decided
from bot.engine.anomie.game import Anomie
from bot.engine.anomie.joker import idioms
from bot.engine.anomie.joker.effects import Cards, Party, Take
from bot.engine.anomie.joker.free_move import Stage
from bot.engine.anomie.layout import full_deck
from bot.engine.anomie.moves import Summon
from bot.engine.bleeder.game import FINISHERS_NEEDED, Bleeder
from bot.engine.bleeder.moves import Finish, Play, Signal
from bot.engine.bleeder.patient import Reveal
from bot.engine.cards import JOKER, PACK
from bot.engine.errors import IllegalMoveError
from bot.games import GAMES
from bot.history.record import parse_record
from tests.engine import strategies
from tests.engine.support import (
    census,
    fouling,
    in_sight,
    next_move,
    redeal_anomie,
    redeal_bleeder,
    remembered,
    state_of,
    unlisted_move,
)

LONGEST_GAME = 5000
EVERYONE_PICKS = idioms.move(Cards(idioms.hand(Party.EACH), Take.PICKED, 2, picker=Party.OWNER), idioms.DECK)
"""Generated effects seldom make anyone pick."""


def for_every_game(count):
    """Run a test on generated tables of each game. It gets the table's record and a `Playout`."""

    def decorate(check):
        @pytest.mark.parametrize("kind", [game.spec.game for game in GAMES.values()], ids=GAMES)
        @strategies.examples(count)
        @given(data=st.data(), rng=strategies.rngs)
        def test(kind, data, rng):
            ideas = (*data.draw(strategies.effects), EVERYONE_PICKS) if kind is Anomie else ["talk"]
            check(Playout(data.draw(strategies.tables(kind)), rng, ideas))

        return test

    return decorate


class Playout:
    """Yields a legal move at a time until the game is over. The test makes each move."""

    def __init__(self, record, rng, ideas):
        self.record, self.game, self.rng, self.ideas = record, record.start(), rng, ideas

    def __iter__(self):
        while not self.game.over:
            assert self.game.moves_made < LONGEST_GAME
            yield next_move(self.game, self.rng, self.ideas)

    def someone(self):
        return self.rng.choice([None, *range(self.game.seats)])


@for_every_game(25)
def test_every_game_ends_with_its_cards_conserved(playout):
    game = playout.game
    pack = PACK if isinstance(game, Bleeder) else full_deck(game.state.rules.decks)
    for move in playout:
        assert game.outcome() is None
        game.play(move)
        cards = census(game)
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
        misdirected = replace(move, seat=rng.randrange(-1, game.seats + 1))
        for attempt in (stale, misdirected, unlisted_move(game, rng, playout.ideas)):
            if isinstance(attempt, mv.Ruling | mv.Correct) and attempt.seat is not None:
                continue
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
                twin.play(next_move(twin, playout.rng, playout.ideas))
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
        asks_everyone = any(isinstance(event, Reveal | Corrected | Decided) for event in events)
        after = game.prompts()
        assert len({prompt.seat for prompt in after}) == len(after)
        for prompt in after:
            answered = prompt.seat == move.seat and not isinstance(move, Signal | Finish | Summon)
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
    game = playout.game
    check = _check_bleeder_secrets if isinstance(game, Bleeder) else _check_anomie_secrets
    for move in playout:
        if getattr(game, "joker", None) or playout.rng.random() < 0.4:
            check(game, playout.someone(), move, playout.rng)
        game.play(move)


def _check_bleeder_secrets(game, seat, move, rng):
    twin, stand_in = redeal_bleeder(game, seat, rng)
    assert twin.view(seat) == game.view(seat)
    assert twin.legal_moves(seat) == game.legal_moves(seat)
    assert twin.prompts() == game.prompts()

    if isinstance(move, Play) and len(game.laid) == 3:
        twin, stand_in = redeal_bleeder(game, seat, rng, keep={move.card, *game.laid.values()})
    if isinstance(move, Finish) and len(game.finishers) == FINISHERS_NEEDED - 1:
        return  # The deciding vote turns every card over.
    twins_move = Play(move.seat, stand_in.get(move.card, move.card)) if isinstance(move, Play) else move
    assert twin.play(twins_move) == game.copy().play(move)


def _check_anomie_secrets(game, seat, move, rng):
    twin = redeal_anomie(game, seat, rng)
    twin.state.adjustments = ()
    twin.state.glimpses = tuple(glimpse for glimpse in game.state.glimpses if glimpse[0] == seat)
    if joker := twin.joker:
        joker.ballots = {voter: rng.choice(list(mv.Ballot)) for voter in joker.ballots}
        if joker.stage is Stage.SPREE and seat != joker.seat:
            joker.proposal = replace(joker.proposal, effects=())
    assert in_sight(twin, seat) == in_sight(game, seat)
    assert twin.prompts() == game.prompts()
    if game.state.rules.runs != "any":
        assert twin.legal_moves(seat) == game.legal_moves(seat)

    def keep(piece):
        """What the seat remembers, the card being laid, and what a King would pass over."""
        laid = isinstance(move, mv.Play) and piece.card == move.card
        return piece.known_to(seat) or laid or (isinstance(move, mv.Discard) and piece.card == JOKER)

    twin, original = redeal_anomie(game, seat, rng, keep), game.copy()
    assert twin.view(seat) == game.view(seat)
    if isinstance(move, mv.Pick):
        return
    for pile, pieces in original.state.layout.piles.items():
        # A Jack or Queen shows the face-up cards that it takes, even from a shuffled pile.
        if any(not piece.face_down and not piece.known_to(seat) for piece in pieces):
            twin.state.layout.piles[pile] = list(pieces)
    ours, theirs = _until_it_stands(original.play(move)), _until_it_stands(twin.play(move))
    assert ours == theirs
    if not game.joker and in_sight(original, seat) == in_sight(twin, seat):
        assert remembered(original, seat) == remembered(twin, seat)


def _until_it_stands(events):
    """What an allowed Joker then does is meant to depend on the cards."""
    for index, event in enumerate(events):
        if isinstance(event, Decided) and event.stands:
            return events[: index + 1]
    return events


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
