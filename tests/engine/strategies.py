"""Hypothesis strategies for tables, positions and Joker effects."""

from functools import partial
from random import Random

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from bot.engine.anomie.game import Anomie
from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.layout import full_deck
from bot.engine.cards import JOKER
from bot.history.record import Record
from tests.engine.anomie import made_up


def examples(count):
    return settings(
        max_examples=count,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=[HealthCheck.too_slow],
    )


rngs = st.integers(0, 2**32).map(Random)
"""For the thousands of small choices in a game, which Hypothesis would draw too slowly."""


def options(kind):
    chosen = {option.name: st.sampled_from(option.values) for option in kind.declared_options}
    return st.fixed_dictionaries({}, optional=chosen)


def _players(seats):
    return [f"Seat {seat}" for seat in range(seats)]


def tables(kind):
    """Records of games that have yet to start."""
    return st.builds(
        Record,
        game=st.just(kind.name),
        rules=st.integers(1, kind.rules_version),
        players=st.sampled_from(kind.seat_counts).map(_players),
        options=options(kind),
        seed=st.integers(0, 2**128),
    )


@st.composite
def joker_positions(draw):
    """Anomie records in which seat 0 holds a Joker, from a few cards to all of them."""
    rng = draw(rngs)
    seats, decks = rng.choice((4, 4, 5, 6, 12)), rng.choice((1, 2))
    cards = list(full_deck(decks))
    cards.remove(JOKER)
    rng.shuffle(cards)
    hands, objectives = [[] for _ in range(seats)], [[] for _ in range(seats)]
    deck, piles = [], ([], [])
    for card in cards[: rng.choice((3, 12, 30, 53, 107))]:
        place = rng.choice([deck, *piles, rng.choice(hands), rng.choice(hands), rng.choice(objectives)])
        if card == JOKER and any(place is held for held in objectives):
            place = deck
        face_down = any(place is pile for pile in piles) and rng.random() < 0.25
        place.append(f"{card}*" if face_down else str(card))
    hands[0].append("JOKER")
    return Record(
        game="anomie",
        rules=Anomie.rules_version,
        players=_players(seats),
        options=draw(options(Anomie))
        | {"decks": decks, "joker": "one_move", "joker_reach": "anything", "joker_deal": "deck"},
        seed=rng.getrandbits(64),
        position={"hands": hands, "objectives": objectives, "deck": deck, "in": piles[0], "out": piles[1]},
    )


effect = rngs.map(made_up.effect)
effects = rngs.map(made_up.effects)
card_moves = rngs.map(partial(made_up.of, fx.MoveCards))
shows = rngs.map(partial(made_up.of, fx.Show))
