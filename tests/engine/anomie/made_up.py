"""Random Joker effects, built from their fields' types, so that a new effect is tested without being listed here."""

from enum import Enum
from functools import cache
from types import NoneType
from typing import Annotated, Literal, get_args, get_origin

from msgspec.structs import fields, replace

from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker.effects import Party, Place, Take, Zone
from bot.engine.cards import BLACK, RED, Suit

KINDS = get_args(fx.Effect)
HOLDERS = (fx.When, fx.When, fx.If, fx.Dare)
PLAYERS = [party for party in Party if party not in (*fx.BY_OWNER, *fx.BY_SCORE)] + [
    (0,),
    (1,),
    (3,),
    (2, 1),
    (0, 2, 3),
]
_TABLE = (Zone.IN, Zone.OUT, Zone.PILES, Zone.BIGGER_PILE, Zone.SMALLER_PILE, Zone.DECK, Zone.GONE, Zone.ANYWHERE)
_fields = cache(fields)


def effect(rng, depth=2):
    """One well-typed effect for four or more seats. Most pass `check_effects`, and some do not."""
    return of(rng.choice(rng.choice([[fx.MoveCards], KINDS, HOLDERS][: 3 if depth else 2])), rng, depth)


def effects(rng):
    return tuple(effect(rng) for _ in range(rng.randint(1, fx.MAX_EFFECTS)))


def of(kind, rng, depth=2):
    """A value of this type, within its limits."""
    origin, args = get_origin(kind), get_args(kind)
    if kind == fx.Effects:
        return tuple(effect(rng, max(depth - 1, 0)) for _ in range(rng.choice((1, 1, 2))))
    if kind in _SPECIAL:
        return _SPECIAL[kind](rng)
    if origin is Annotated:
        inner, limits = args
        if inner is int:
            return rng.choice([n for n in (-3, 0, 1, 1, 2, 3, limits.ge, limits.le) if limits.ge <= n <= limits.le])
        size = rng.choice((1, 1, rng.randint(1, limits.max_length)))
        return tuple(of(get_args(inner)[0], rng, depth) for _ in range(size))
    if origin is Literal:
        return rng.choice(args)
    if NoneType in args and rng.random() < 0.6:
        return None
    if args:
        return of(fx.Who if Party in args else rng.choice([arg for arg in args if arg is not NoneType]), rng, depth)
    if issubclass(kind, Enum):
        return rng.choice(list(kind))
    if kind is bool:
        return rng.random() < 0.3
    return kind(*(of(field.type, rng, depth) for field in _fields(kind)))


def _who(rng):
    return rng.choice(fx.BY_SCORE if rng.random() < 0.08 else PLAYERS)


def _match(rng):
    suits = rng.choice([RED, BLACK, (rng.choice(list(Suit)),)])
    ranks = tuple(rng.sample(range(14), rng.choice((1, 5))))
    if rng.random() < 0.12:
        return rng.choice([fx.Match(face=of(fx.Face, rng)), fx.Match(like=of(fx.Aspect, rng), whose=_who(rng))])
    return rng.choice([fx.ANY, fx.ANY, fx.ANY, fx.Match(suits), fx.Match(ranks=ranks), fx.Match(suits, ranks)])


def _place(rng, *zones):
    if rng.random() < 0.4:
        return Place(rng.choice((Zone.HAND, *fx.HELD)), _who(rng))
    return Place(rng.choice(zones))


def _cards(rng, takes=tuple(take for take in Take if take is not Take.PICKED), zones=_TABLE):
    if rng.random() < 0.08:
        return fx.Cards(Place(Zone.LAID, rng.choice((None, None, (1,)))))
    count = rng.choice((1, 1, 2, 3, 20, fx.MAX_CARDS))
    take = rng.choice(takes)
    rest = take not in (Take.ALL, Take.HALF) and rng.random() < 0.1
    return fx.Cards(_place(rng, *zones), take, count, _match(rng), rng.choice(PLAYERS), rest)


def _transfer(rng):
    cards, to = _cards(rng, tuple(Take), (*_TABLE, Zone.NEW)), _place(rng, *_TABLE[:-1], Zone.BACK)
    if cards.place.zone in fx.HELD and rng.random() < 0.3:
        cards, to = replace(cards, picker=Party.OWNER), Place(rng.choice(fx.HELD), rng.choice(fx.BY_OWNER))
    order, landing = rng.choice((fx.Order.KEPT, *fx.Order)), rng.choice((fx.Landing.TOP, *fx.Landing))
    return fx.Transfer(cards, to, order, landing, of(fx.Face | None, rng), rng.random() < 0.5, rng.random() < 0.2)


_SPECIAL = {fx.Who: _who, fx.Match: _match, fx.Cards: _cards, fx.Transfer: _transfer}
