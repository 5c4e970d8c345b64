"""The values that the builder's menus offer, each under its label."""

from collections.abc import Iterable, Sequence

from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker import idioms
from bot.engine.anomie.joker.effects import Aspect, Cards, Match, Party, Pile, Take, Who, Zone
from bot.engine.cards import ACE, BLACK, JACK, JOKER_RANK, KING, QUEEN, RED, Suit
from bot.show.cards import rank_name, suit_name
from bot.show.language import _
from bot.show.text import counted, listed, signed

Players = dict[str, Who]
POINTS = {signed(n): n for n in (1, 2, 3, 5, 10, 20, -1, -2, -3, -5, -10, -20, 4, -4)}
FACTORS = {f"×{n}".replace("-", "−"): n for n in (0, 2, 3, -1)}


def numbers(values: Iterable[int]) -> dict[str, int]:
    return {str(value): value for value in values}


def players(names: Sequence[str], seat: int) -> Players:
    # The space keeps a player who is called "me" apart.
    named: Players = {f"{name} ": (other,) for other, name in enumerate(names) if other != seat}
    return {_("me"): Party.ME, _("everyone"): Party.EACH, _("everyone else"): Party.OTHERS, **named}


def actors() -> Players:
    return {
        _("whoever sets it off"): Party.ACTOR,
        _("the player after them"): Party.ACTORS_LEFT,
        _("a player they choose"): Party.CHOSEN,
    }


def neighbours() -> Players:
    return {_("the holder's left"): Party.OWNERS_LEFT, _("the holder's right"): Party.OWNERS_RIGHT}


def zones() -> dict[str, Zone]:
    return {
        _("the IN pile"): Zone.IN,
        _("the OUT pile"): Zone.OUT,
        _("the deck"): Zone.DECK,
        _("a hand"): Zone.HAND,
        _("objectives"): Zone.OBJECTIVES,
        _("both piles"): Zone.PILES,
        _("out of the game"): Zone.GONE,
        _("the last card laid"): Zone.LAID,
    }


def piles() -> dict[str, Pile | None]:
    return {_("both piles"): None, **{pile.name: pile for pile in Pile}}


def amounts() -> dict[str, tuple[Take, int]]:
    return {
        _("All of them"): (Take.ALL, 1),
        **{counted(n, "The top card", "The top {n}"): (Take.TOP, n) for n in (1, 2, 3, 5, 10, 20)},
        **{counted(n, "The bottom card", "The bottom {n}"): (Take.BOTTOM, n) for n in (1, 3, 5)},
        **{counted(n, "{n} at random", "{n} at random"): (Take.RANDOM, n) for n in (1, 2, 3)},
        **{counted(n, "{n} that I pick", "{n} that I pick"): (Take.PICKED, n) for n in (1, 2, 3)},
        _("A random half"): (Take.HALF, 1),
    }


def suits() -> dict[str, Suit]:
    return {suit_name(suit): suit for suit in Suit}


def matches() -> dict[str, Match]:
    def ranks(*some: int) -> dict[str, Match]:
        return {listed([rank_name(rank) for rank in some], "or"): Match(ranks=some)}

    return {
        _("any"): fx.ANY,
        **{name: Match((suit,)) for name, suit in suits().items()},
        **{listed([suit_name(suit) for suit in colour]): Match(colour) for colour in (RED, BLACK)},
        **ranks(JACK, QUEEN, KING) | ranks(ACE) | ranks(JOKER_RANK),
        _("face down"): Match(face=fx.Face.DOWN),
        _("my objective's suit"): Match(like=Aspect.SUIT),
        _("my objective's colour"): Match(like=Aspect.COLOUR),
        _("my objective's rank"): Match(like=Aspect.RANK),
        **ranks(JACK) | ranks(QUEEN) | ranks(KING),
    }


def open_matches() -> dict[str, Match]:
    """Those that anyone can check as a card is laid."""
    shown = {label: match for label, match in matches().items() if not (match.like or match.face)}
    return shown | {rank_name(rank): Match(ranks=(rank,)) for rank in range(2, 11)}


def powers(joker: bool = True) -> dict[str, int]:
    return {rank_name(rank): rank for rank in (JACK, QUEEN, KING, ACE, *[JOKER_RANK] * joker)}


def spans() -> dict[str, int | None]:
    return {**numbers((1, 2, 3, 5)), _("for good"): None}


def repeats() -> dict[str, int | None]:
    return {**{counted(n, "once", "{n} times"): n for n in (1, 2, 3, 5)}, _("for good"): None}


def conditions() -> dict[str, fx.Condition]:
    return {
        _("a coin lands heads"): fx.Chance(),
        _("my objective is red"): fx.Has(Cards(idioms.objectives()), Match(RED)),
        _("my objective is black"): fx.Has(Cards(idioms.objectives()), Match(BLACK)),
        _("IN is the bigger pile"): fx.Has(Cards(idioms.IN), than=Cards(idioms.OUT)),
        _("OUT is the bigger pile"): fx.Has(Cards(idioms.OUT), than=Cards(idioms.IN)),
        _("I am winning"): fx.Is(Party.ME, Party.MOST_POINTS),
        _("I am losing"): fx.Is(Party.ME, Party.LEAST_POINTS),
    }


def alternatives() -> dict[str, fx.Effects]:
    return {
        _("nothing happens"): (),
        _("I lose 3 points"): (fx.Points(Party.ME, -3),),
        _("I miss a turn"): (fx.Skip(Party.ME),),
        _("Swap the piles"): (idioms.swap(idioms.IN, idioms.OUT),),
    }
