"""Hypothesis strategies for tables, positions and Joker effects."""

from functools import reduce
from operator import or_
from random import Random
from types import NoneType
from typing import Annotated, get_args, get_origin

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from msgspec.structs import fields

from bot.engine.anomie.game import Anomie
from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker.effects import Party, Take, Zone
from bot.engine.anomie.layout import full_deck
from bot.engine.cards import JOKER, Suit
from bot.history.record import Record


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
        players=_players(seats),
        options=draw(options(Anomie)) | {"decks": decks, "joker": "one_move", "joker_reach": "anything"},
        seed=rng.getrandbits(64),
        position={"hands": hands, "objectives": objectives, "deck": deck, "in": piles[0], "out": piles[1]},
    )


def _either(*values):
    return st.sampled_from(values)


_PUBLIC = [party for party in Party if party not in (*fx.BY_OWNER, *fx.BY_SCORE)]
_NAMED = [(0,), (1,), (3,), (2, 1), (0, 2, 3)]
players = _either(*_PUBLIC, *_NAMED)
anyone = _either(*_PUBLIC, *_NAMED, *fx.BY_SCORE)
suits = st.sampled_from(Suit)

plain_matches = st.one_of(
    st.just(fx.ANY),
    st.builds(fx.Match, suits=st.lists(suits, min_size=1, max_size=2).map(tuple)),
    st.builds(fx.Match, ranks=st.lists(st.integers(0, 13), min_size=1, max_size=5).map(tuple)),
    st.builds(fx.Match, face=st.sampled_from(fx.Face)),
)
_TABLE = (Zone.IN, Zone.OUT, Zone.PILES, Zone.BIGGER_PILE, Zone.SMALLER_PILE, Zone.DECK, Zone.GONE)


def _places(who, *zones):
    held = st.builds(fx.Place, _either(Zone.HAND, Zone.HAND, Zone.OBJECTIVES), who)
    return _either(*map(fx.Place, (*_TABLE, *zones))) | held


def _selections(places, takes, who):
    like = st.builds(fx.Match, like=st.sampled_from(fx.Aspect), whose=who)
    matches = st.booleans().flatmap(lambda sifted: plain_matches | like if sifted else st.just(fx.ANY))
    return st.builds(fx.Cards, places, takes, _either(1, 1, 2, 3, 20, fx.MAX_CARDS), matches, players)


def _transfers(cards, to):
    return st.builds(
        fx.Transfer,
        cards,
        to,
        _either(fx.Order.KEPT, *fx.Order),
        _either(fx.Landing.TOP, *fx.Landing),
        _either(None, None, *fx.Face),
        apiece=st.booleans(),
        copy=_either(False, False, False, True),
    )


_held = st.builds(fx.Place, st.sampled_from(fx.HELD), players)
_passed = st.builds(fx.Place, st.sampled_from(fx.HELD), st.sampled_from(fx.BY_OWNER))
transfers = st.one_of(
    _transfers(
        _selections(_places(anyone, Zone.ANYWHERE, Zone.NEW), st.sampled_from(Take), anyone),
        _places(anyone, Zone.BACK),
    ),
    _transfers(_selections(_held, st.sampled_from(Take), players), _passed | _places(players, Zone.BACK)),
)
card_moves = st.builds(fx.MoveCards, st.lists(transfers, min_size=1, max_size=fx.MAX_TRANSFERS).map(tuple))
_unpicked = _either(*(take for take in Take if take is not Take.PICKED))
_looked_at = _selections(_places(players, Zone.ANYWHERE), _unpicked, players)
shows = st.builds(fx.Show, _looked_at, players)
_BY_TYPE = {fx.Who: anyone | players, fx.Match: plain_matches, fx.Cards: _looked_at}


def _of(kind):
    """Values of a field's type, within its limits."""
    if kind in _BY_TYPE:
        return _BY_TYPE[kind]
    origin, args = get_origin(kind), get_args(kind)
    if origin is Annotated:
        inner, limits = args
        if inner is int:
            return st.integers(limits.ge, limits.le)
        return st.lists(_of(get_args(inner)[0]), min_size=limits.min_length, max_size=limits.max_length).map(tuple)
    if NoneType in args:
        return st.none() | _of(reduce(or_, (arg for arg in args if arg is not NoneType)))
    if isinstance(kind, type) and issubclass(kind, fx.Data):
        return st.builds(kind, *(_of(field.type) for field in fields(kind)))
    return st.from_type(kind)


other_effects = st.one_of([_of(kind) for kind in get_args(fx.Effect) if kind is not fx.MoveCards])
effect = st.booleans().flatmap(lambda moving: card_moves if moving else other_effects)
"""One well-typed effect for four or more seats. Most pass `check_effects`, and some do not."""
effects = st.lists(effect, min_size=1, max_size=fx.MAX_EFFECTS).map(tuple)
