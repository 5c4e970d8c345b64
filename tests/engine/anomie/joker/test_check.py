"""Generated effects on generated positions."""

from collections import Counter
from itertools import chain

from hypothesis import assume, given

from bot.engine.anomie import moves as mv
from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker.check import check_effects, gives_away_objective
from bot.engine.anomie.joker.conditions import given_away
from bot.engine.anomie.layout import EVERYONE, Piece
from bot.engine.cards import JOKER, PACK
from bot.engine.errors import IllegalMoveError
from tests.engine.anomie import made_up
from tests.engine.anomie.probe import census, in_sight, next_move, out_of_sight, redeal_anomie, remembered
from tests.engine.strategies import card_moves, effects, examples, joker_positions, rngs, shows
from tests.engine.support import is_legal, play


def joker_laid(record):
    game = record.start()
    play(game, "0 play JOKER in free")
    return game


def carry_out(game, proposed, rng):
    events = game.play(mv.Propose(0, proposed))
    while game.joker:
        events += game.play(next_move(game, rng))
    return events


@examples(150)
@given(joker_positions(), effects, rngs)
def test_the_game_stays_playable_and_ends_with_every_card_accounted_for(record, proposed, rng):
    game = joker_laid(record)
    assume(is_legal(game, mv.Propose(0, proposed)))
    cards = census(game)
    carry_out(game, proposed, rng)

    layout = game.state.layout
    assert census(game) == cards
    assert len(list(layout.in_play())) <= fx.MAX_CARDS
    assert JOKER not in [piece.card for piece in chain(*layout.objectives)]
    assert not any(piece.face_down for piece in chain(*layout.hands, *layout.objectives, layout.deck))
    # It lands once the move is over, and so is out of reach of both the move and the draw.
    assert layout.piles[fx.Pile.IN][0] == Piece(JOKER, EVERYONE)

    while not game.over:
        assert game.moves_made < 3000
        game.play(next_move(game, rng))
    assert census(game) == cards
    assert game.outcome().scores == tuple(game.report()["scores"])


@examples(150)
@given(joker_positions(), rngs)
def test_ruling_conditions_on_hidden_cards_stay_hidden_or_else_the_preview_warns(record, rng):
    """With no warning, the table sees the same in every deal, whatever the answer."""
    visible = rng.random() < 0.5
    then = fx.Reverse() if visible else made_up.of(rng.choice([fx.Multiply, fx.SetScore, fx.Points]), rng)
    effect = fx.If(made_up.of(rng.choice([fx.Has, fx.Has, fx.Is]), rng), (then,))
    proposed = rng.choice([effect, fx.When((effect,)), fx.If(fx.Chance(), (effect,), (effect,))])
    game = joker_laid(record)
    assume(is_legal(game, mv.Propose(0, (proposed,))) and not list(given_away((proposed,))))

    def watched(world):
        world.seed = game.seed
        seen = [world.play(mv.Propose(0, (proposed,))), in_sight(world, None)]
        while world.joker:
            seen += world.play(world.timeout_move(world.prompts()[0].seat))
        if not world.over:
            # The next player is given the same card in every deal, and lays it.
            seat = world.state.order.seat
            world.state.layout.hands[seat][:1] = [Piece(PACK[0])]
            seen += [world.play(mv.Play(seat, PACK[0], fx.Pile.IN)), world.state.laws]
        return seen if not world.over else seen[:1]

    first = watched(game.copy())
    assert all(watched(redeal_anomie(game, None, rng)) == first for _ in range(4))


@examples(100)
@given(joker_positions(), effects, rngs)
def test_neither_preview_nor_refusal_depends_on_hidden_cards(record, proposed, rng):
    def reception(game):
        bounds = game.view().joker.bounds
        try:
            events = game.play(mv.Propose(0, proposed, mv.Panel((1,))))
        except IllegalMoveError as error:
            return str(error)
        check_effects(proposed, bounds)
        return events, gives_away_objective(proposed, bounds), in_sight(game, None)

    game = joker_laid(record)
    twin = redeal_anomie(game, None, rng)
    assert reception(twin) == reception(game)


@examples(150)
@given(joker_positions(), card_moves | shows, rngs)
def test_memory_holds_no_wrong_or_unseen_card(record, effect, rng):
    """In two worlds that look alike to a seat before and after a Joker, it must remember the same."""
    game = joker_laid(record)
    assume(is_legal(game, mv.Propose(0, (effect,))))
    seat = rng.randrange(1, game.seats)
    for pieces, depth in out_of_sight(game, seat):
        if rng.random() < 0.5:
            pieces[depth] = pieces[depth].seen_by(1 << seat)

    remembers = {}
    for _ in range(6):
        world = redeal_anomie(game, seat, rng, keep=lambda piece: piece.known_to(seat))
        seen = [world.play(mv.Propose(0, (effect,))), in_sight(world, seat)]
        while world.joker:
            seen += [world.play(world.timeout_move(world.prompts()[0].seat)), in_sight(world, seat)]
        _check_memory_is_true(world, seat)
        memory = remembered(world, seat)
        assert remembers.setdefault(repr(seen), memory) == memory


def _check_memory_is_true(game, seat):
    memory, layout = game.view(seat).memory, game.state.layout
    ordered = zip((*memory.piles.values(), memory.deck), (*layout.piles.values(), layout.deck), strict=True)
    for cards, pieces in ordered:
        assert all(card in (None, piece.card) for card, piece in zip(cards, pieces, strict=True))
    places = (*layout.piles.values(), layout.deck, *layout.hands, *layout.objectives, layout.gone)
    for cards, pieces in zip(remembered(game, seat), places, strict=True):
        assert cards <= Counter(piece.card for piece in pieces)
