"""A noun phrase as a set of features, merged from those of its words."""

from enum import StrEnum
from functools import cache, reduce

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.anomie.joker.effects import HELD, Aspect, Cards, Face, Party, Who, Zone
from bot.engine.cards import ACE, BLACK, JACK, JOKER_RANK, KING, QUEEN, RANKS, RED, Suit
from bot.reader.reading import UnreadableError, need


class Pronoun(StrEnum):
    THEY = "they"
    YOU = "you"
    WE = "we"
    NEIGHBOURS = "neighbours"


class Thing(Struct, frozen=True, repr_omit_defaults=True):
    noun: str = ""
    """"card" for any cards or place, "player", "points" and so on. Empty as in "the top three"."""
    zone: Zone | None = None
    owner: Who | Pronoun | None = None
    count: int | None = None
    marks: frozenset[str] = frozenset()
    suits: tuple[Suit, ...] = ()
    ranks: tuple[int, ...] = ()
    face: Face | None = None
    like: Aspect | None = None
    whose: Who | Pronoun | None = None
    inside: "Thing | None" = None
    """What follows "of", "in" or "from". That word is among the marks."""
    excepted: tuple[Who | Pronoun, ...] = ()
    """The players left out of "everyone"."""
    known: Cards | None = None
    """What "it" or "them" stands for."""

    @property
    def filtered(self) -> bool:
        return bool(self.suits or self.ranks or self.face or self.like)

    def has(self, *marks: str) -> bool:
        return not self.marks.isdisjoint(marks)

    def marked(self, *marks: str) -> "Thing":
        return replace(self, marks=self.marks.union(marks))

    def without(self, *marks: str) -> "Thing":
        return replace(self, marks=self.marks.difference(marks))

    def sparing(self, kind: "Thing") -> "Thing":
        """As in "face cards except kings"."""
        suits = tuple(suit for suit in self.suits or Suit if suit not in kind.suits)
        ranks = tuple(rank for rank in self.ranks or (JOKER_RANK, *RANKS) if rank not in kind.ranks)
        need(bool(kind.suits) != bool(kind.ranks) and suits and ranks)
        return replace(self, suits=suits) if kind.suits else replace(self, ranks=ranks)


Phrase = tuple[Thing, ...]
"""Things joined by "and"."""

LINKS = ("of", "in", "from", "off", "that", "played", "out_of")
PLAIN = ("the", "all", "plural", *LINKS)
"""Marks that never narrow down what is meant."""

_RANKS = {
    "joker": (JOKER_RANK,),
    "ace": (ACE,),
    "jack": (JACK,),
    "queen": (QUEEN,),
    "king": (KING,),
    "court": (JACK, QUEEN, KING),
    "powers": (JOKER_RANK, ACE, JACK, QUEEN, KING),
    "numbers": tuple(range(2, 11)),
    "even": (2, 4, 6, 8, 10),
    "odd": (3, 5, 7, 9),
} | {str(rank): (rank,) for rank in range(2, 11)}
_SUITS = {suit.name.lower(): (suit,) for suit in Suit} | {"red": RED, "black": BLACK}
KINDS = (*_RANKS, *_SUITS)
_FEATURES = (
    {name: Thing("card", ranks=ranks) for name, ranks in _RANKS.items()}
    | {name: Thing("card", suits=suits) for name, suits in _SUITS.items()}
    | {zone.value: Thing("card", zone) for zone in Zone if zone not in (Zone.NEW, Zone.LAID)}
    | {aspect.value: Thing("card", like=aspect) for aspect in Aspect}
    | {face.value: Thing(face=face) for face in Face}
    | {mark: Thing(marks=frozenset({mark})) for mark in ("all", "this", "a", "other")}
    | {"objective": Thing("card", Zone.OBJECTIVES), "my": Thing(owner=Party.ME), "one": Thing()}
)


@cache
def thing_for(kind: str, value: str) -> Thing:
    """The features of one sense in the vocabulary."""
    if kind == "NUMBER":
        return Thing(count=int(value))
    if kind in ("PLAYER", "OWNER"):
        if value.startswith("nobody"):
            return Thing("player", owner=Party.EACH if value == "nobody" else Party.OTHERS).marked("not")
        owner = Pronoun(value) if value in tuple(Pronoun) else Party(value)
        return Thing("player" if kind == "PLAYER" else "", owner=owner)
    parts = (
        _FEATURES.get(name) or (Thing().marked(name) if kind == "QUALITY" else Thing(name)) for name in value.split()
    )
    return reduce(unify, parts)


def unify(one: Thing, other: Thing) -> Thing:
    """Both descriptions at once, unless they disagree."""
    features = {}
    for name in Thing.__struct_fields__:
        mine, theirs = getattr(one, name), getattr(other, name)
        if name == "marks":
            features[name] = mine | theirs
        elif theirs not in (None, "", ()):
            if mine not in (None, "", ()) and (mine != theirs or name == "count"):
                raise UnreadableError
            features[name] = theirs
    return replace(one, **features)


def flattened(thing: Thing) -> Thing:
    """Put "the top two of the hearts in OUT" as a single description."""
    if thing.zone in HELD and thing.owner is None and thing.inside is None and thing.has("all"):
        thing = replace(thing, owner=Party.EACH)
    if thing.inside is None:
        return thing
    inner = flattened(thing.inside)
    # "The hearts in the top five" are not the top five hearts.
    if inner.has("a", "not") or (thing.filtered and (inner.count or inner.has("top", "bottom", "half"))):
        raise UnreadableError
    if inner.noun == "player":
        inner = replace(inner, noun="")
    kept = ("plural",) if thing.noun else ()
    return unify(replace(thing, inside=None), inner.without("the", "all", *kept))
