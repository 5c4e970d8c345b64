"""Hypothesis strategies for tables, positions and Joker effects."""

from random import Random

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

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
suits, piles, turns = st.sampled_from(Suit), st.sampled_from(fx.Pile), st.integers(1, fx.MAX_TURNS)
amounts = st.integers(-fx.MAX_POINTS, fx.MAX_POINTS)
factors = st.integers(-fx.MAX_FACTOR, fx.MAX_FACTOR)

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
other_effects = st.one_of(
    shows,
    st.builds(
        fx.Points,
        anyone,
        amounts,
        st.none() | anyone,
        _either(None, 6),
        st.booleans(),
        st.none() | _looked_at,
    ),
    st.builds(fx.Multiply, anyone, factors, st.integers(1, fx.MAX_FACTOR)),
    st.builds(fx.SetScore, anyone, amounts),
    st.builds(fx.SwapScores, anyone, anyone),
    st.builds(fx.PoolScores, anyone),
    st.builds(fx.Worth, factors, plain_matches, st.none() | piles, _either(None, *fx.Aspect), players),
    st.builds(fx.CountAs, suits, suits),
    st.builds(fx.Skip, players, turns),
    st.builds(fx.ExtraTurns, players, turns),
    st.builds(fx.ClosePile, piles, players, st.none() | turns),
    st.builds(fx.EndGame, st.none() | anyone),
    st.builds(fx.OpenHand, players),
    st.builds(fx.Protect, players),
    st.builds(fx.PowerOff, st.lists(_either(0, 1, 11, 12, 13), min_size=1, max_size=5).map(tuple)),
    st.builds(fx.HandSize, st.integers(1, fx.MAX_HAND_SIZE), players),
    _either(fx.Reverse(), fx.LowestWins(), fx.HouseRule()),
)
effect = st.booleans().flatmap(lambda moving: card_moves if moving else other_effects)
"""One well-typed effect for four or more seats. Most pass `check_effects`, and some do not."""
effects = st.lists(effect, min_size=1, max_size=fx.MAX_EFFECTS).map(tuple)
