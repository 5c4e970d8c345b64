"""Every level, at every kind of table: legal moves, an ending, and no use of hidden cards."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.engine.anomie.events import Proposed
from bot.engine.anomie.game import Anomie
from bot.engine.anomie.joker.effects import MoveCards
from bot.engine.bleeder.game import Bleeder
from bot.engine.cards import JOKER
from bot.engine.dice import Dice
from bot.games import GAMES
from bot.lab.trial import Trial
from bot.players.contract import LEVELS


def tables(game):
    values = {option.name: st.sampled_from(option.values) for option in game.declared_options}
    levels = st.sampled_from(game.seat_counts).flatmap(
        lambda seats: st.lists(st.sampled_from(LEVELS), min_size=seats, max_size=seats)
    )
    return given(options=st.fixed_dictionaries({}, optional=values), levels=levels, seed=st.integers(0, 999))


def played(game, levels):
    trial = Trial(game)
    trial.run({seat: GAMES[game.name].spec.players[level] for seat, level in enumerate(levels)})
    return trial


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@tables(Bleeder)
def test_bleeder_is_played_to_the_end(options, levels, seed):
    assert played(Bleeder(4, options, seed), levels).game.over


@settings(max_examples=5, derandomize=True, deadline=None, database=None)
@tables(Anomie)
def test_anomie_is_played_to_the_end_with_jokers_that_only_move_cards(options, levels, seed):
    trial = played(Anomie(len(levels), options, seed), levels)
    assert trial.game.over
    proposals = [event.proposal for event in trial.events if isinstance(event, Proposed)]
    assert all(isinstance(effect, MoveCards) for proposal in proposals for effect in proposal.effects)


def redeal_bleeder(game, seat, dice):
    others = [other for other in range(4) if other != seat]
    laid = [other for other in others if other in game.laid]
    cards = [card for other in others for card in game.hands[other]] + [game.laid[other] for other in laid]
    cards = dice.shuffled(cards)
    game.laid |= {other: cards.pop() for other in laid}
    for other in others:
        game.hands[other] = sorted(cards.pop() for _ in game.hands[other])


def redeal_anomie(game, seat, dice):
    layout = game.state.layout
    stacks = [*layout.hands, layout.deck, *layout.piles.values()]
    # Jokers cannot be objectives, so they sit out the second shuffle.
    for places, fixed in ((stacks, None), (stacks + layout.objectives, JOKER)):
        hidden = [
            (stack, depth)
            for stack in places
            for depth, piece in enumerate(stack)
            if not piece.known_to(seat) and piece.card != fixed
        ]
        cards = dice.shuffled(stack[depth].card for stack, depth in hidden)
        for (stack, depth), card in zip(hidden, cards, strict=True):
            stack[depth] = replace(stack[depth], card=card)
    if game.missions:
        others = dice.shuffled(game.missions[:seat] + game.missions[seat + 1 :])
        game.missions = (*others[:seat], game.missions[seat], *others[seat:])


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    ("kind", "options", "redeal"),
    [
        (Bleeder, {"difficulty": "critical"}, redeal_bleeder),
        (Anomie, {}, redeal_anomie),
        (Anomie, {"runs": "fixed", "joker": "spree", "missions": "all"}, redeal_anomie),
    ],
)
def test_redealing_hidden_cards_never_changes_a_choice(kind, options, redeal, level):
    trial = Trial(kind(4, options, "secrets"))
    computers = dict.fromkeys(range(4), GAMES[kind.name].spec.players[level])
    really_redealt = 0
    while (move := trial.next_move(computers)) is not None:
        twin = Trial(trial.game.copy(), events=trial.events)
        redeal(twin.game, move.seat, Dice("redeal", len(trial.moves)))
        assert twin.next_move({move.seat: computers[move.seat]}) == move
        really_redealt += any(twin.game.view(seat).hand != trial.game.view(seat).hand for seat in range(4))
        trial.play(move)
    assert really_redealt > len(trial.moves) / 2
