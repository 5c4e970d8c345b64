import random
import re
from contextlib import suppress
from itertools import combinations

import pytest
from msgspec.structs import replace

from benchmarks.reader import positions, results
from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker.effects import Cards, Match, MoveCards, Party, Place, Take, Transfer, Zone
from bot.engine.anomie.joker.idioms import (
    DECK,
    GONE,
    IN,
    OUT,
    PILES,
    hand,
    move,
    new_objective,
    objectives,
    pass_round,
    shuffle,
    swap,
    top,
)
from bot.engine.cards import BLACK, RED, Suit
from bot.engine.errors import IllegalMoveError
from bot.reader import Doubt
from bot.show.anomie.effects import describe, explain

NAMES = ("Mika", "Jo", "sam_99", "Al {0}")


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        (swap(IN, OUT), "The IN and OUT piles swap."),
        (swap(hand(), hand((1,))), "Mika and Jo swap hands."),
        (pass_round(Zone.HAND), "Every hand passes one seat to the left."),
        (move(top(DECK, 4), hand((2,))), "sam_99 draws 4 cards from the deck."),
        (move(hand((3,)), GONE), "Al {0}'s hand leaves the game."),
        (move(objectives(), OUT), "Mika's objectives go on top of the OUT pile, face down."),
        (move(OUT, hand(Party.OTHERS)), "The OUT pile is dealt to everyone but Mika, one card at a time."),
        (move(Cards(OUT, match=Match(RED)), IN), "Every red card in the OUT pile goes on top of the IN pile."),
        (move(Cards(IN, Take.HALF), GONE), "A random half (rounded down) of the cards in the IN pile leaves the game."),
        (move(Cards(DECK, Take.PICKED), hand()), "One card from the deck, picked by Mika, goes into Mika's hand."),
        (new_objective((1,)), "Jo draws a new objective from the deck. Old ones leave the game."),
        (shuffle(DECK), "The deck is shuffled."),
        (fx.Points((1, 2), -3), "Jo and sam_99 lose 3 points each."),
        (fx.Points(Party.MOST_POINTS, -10), "Whoever has the most points loses 10 points."),
        (fx.Multiply((1,), 1, 2), "Jo's final score is halved, rounding towards zero."),
        (fx.Worth(2, Match((Suit.SPADES,))), "Spades in both piles score double."),
        (fx.Skip((1,), 2), "Jo misses their next 2 turns."),
        (fx.HouseRule(), "This is a house rule, kept on the players' honour. The bot will move no cards."),
    ],
)
def test_common_effects_read_naturally(effect, words):
    assert describe(effect, NAMES, 0) == words


def test_every_doubt_has_its_own_sentence():
    assert len({explain(doubt) for doubt in Doubt}) == len(Doubt)


WHO = [*Party, (1,), (2,), (1, 3)]
PLACES = [Place(zone) for zone in Zone if zone not in fx.HELD] * 2 + [Place(z, w) for z in fx.HELD for w in WHO]
MATCHES = [Match()] * 4 + [Match(RED), Match(BLACK, (7, 12)), Match((Suit.CLUBS,)), Match(face=fx.Face.DOWN)]
MATCHES += [Match(like=aspect, whose=who) for aspect in fx.Aspect for who in (Party.ME, (1,))]
CHOICES = {
    **dict.fromkeys(("who", "picker", "other"), WHO),
    **dict.fromkeys(("payer", "winner"), (None, *WHO)),
    **dict.fromkeys(("count", "turns", "over", "size"), (1, 2)),
    **dict.fromkeys(("amount", "times", "score"), (-1, 0, 1, 2, 3)),
    **dict.fromkeys(("apiece", "copy", "coin"), (False, False, True)),
    **dict.fromkeys(("suit", "counts_as"), tuple(Suit)),
    "place": PLACES,
    "to": PLACES,
    "take": list(Take),
    "match": MATCHES,
    "order": [fx.Order.KEPT, *fx.Order],
    "landing": [fx.Landing.TOP, *fx.Landing],
    "face": [None, None, *fx.Face],
    "die": [None, 6, 20],
    "per": [None, Cards(IN), Cards(PILES, match=Match(RED))],
    "pile": list(fx.Pile),
    "line": [None, *fx.Aspect],
    "ranks": [(1,), (12, 13)],
}


def made_up(kind, dice):
    def value(name):
        if name == "cards":
            return made_up(Cards, dice)
        return dice.choice(WHO if (kind, name) == (fx.Show, "to") else CHOICES[name])

    return kind(*map(value, kind.__struct_fields__))


def variants(part, dice):
    """The same thing with one field changed, for each of its fields."""
    for name in part.__struct_fields__:
        if name == "cards":
            yield from (replace(part, cards=cards) for cards in variants(part.cards, dice))
        else:
            yield replace(part, **{name: getattr(made_up(type(part), dice), name)})


def families(count):
    dice = random.Random(0)
    others = [kind for kind in fx.Operation.__subclasses__() if kind is not MoveCards]
    for kind in [Transfer] * count + others * 3:
        first = made_up(kind, dice)
        family = {first, *variants(first, dice)}
        yield [MoveCards((part,)) if kind is Transfer else part for part in family]


def is_allowed(effect):
    with suppress(IllegalMoveError):
        return bool(positions(4)[0].rehearse((effect,)))


def test_effects_that_do_different_things_read_differently():
    compared = 0
    for family in families(90):
        told = {effect: describe(effect, NAMES, 0) for effect in family if is_allowed(effect)}
        for words in told.values():
            assert re.fullmatch(r"[^.]+\.( [^.]+\.)?", words) and not re.search(r",[,.;]|None|  ", words)
        for one, other in combinations(told, 2):
            compared += 1
            if told[one] == told[other]:
                assert results((one,), 4) == results((other,), 4), (one, other)
    assert compared > 500
