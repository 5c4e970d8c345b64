import gettext
import random
import re
from contextlib import suppress
from itertools import combinations

import pytest
from msgspec.structs import replace

from benchmarks.reader_judge import is_same, position
from bot.engine.anomie.game import TURNS_PER_DECK
from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker.effects import Cards, Match, MoveCards, Party, Take, Transfer, Zone
from bot.engine.anomie.joker.idioms import (
    DECK,
    GONE,
    IN,
    LAID,
    OUT,
    after,
    hand,
    move,
    new_objective,
    objectives,
    pass_round,
    shuffle,
    swap,
    take_back,
    top,
)
from bot.engine.cards import RED, Suit
from bot.engine.errors import IllegalMoveError
from bot.reader import Doubt
from bot.show import language
from bot.show.anomie.effects import describe, explain, rule_line, short, tell, warnings
from bot.show.anomie.fouls import FOULS
from bot.show.anomie.rules import PAGES
from tests.engine.anomie import made_up
from tests.engine.support import anomie, free_move, play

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
        (
            move(Cards(IN, match=Match(RED, tuple(range(13)))), OUT),
            "Every red card other than Kings in the IN pile goes on top of the OUT pile.",
        ),
        (
            fx.CopyScore(Party.ME, (1, 2)),
            "Mika's final score becomes the same as the final score of the first of Jo and sam_99.",
        ),
        (fx.Skip((1,), 2), "Jo misses their next 2 turns."),
        (fx.HouseRule(), "This is a house rule, kept on the players' honour. The bot will not enforce it."),
        (
            fx.When((fx.Reverse(),), who=(1,), nth=2, times=1),
            "Once Jo has laid a card 2 times, the order of play reverses.",
        ),
    ],
)
def test_common_effects_read_naturally(effect, words):
    assert describe(effect, NAMES, 0) == words


def test_french_elides_before_a_name():
    with language.speaking("fr"):
        assert "main d’Ana" in describe(move(hand((1,)), GONE), ("Mika", "Ana"), 0)


def test_every_doubt_has_its_own_sentence():
    assert len({explain(doubt) for doubt in Doubt}) == len(Doubt)


QUEENS, ACTOR = Match(ranks=(12,)), Party.ACTOR
COST = (fx.Points(ACTOR, -4),)
MINE_IS_RED = fx.Has(Cards(objectives()), Match(RED))


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        (fx.When(COST, QUEENS), "Whenever anyone lays a Queen, that player loses 4 points."),
        (after(3, move(IN, GONE)), "In 3 turns, IN leaves the game."),
        (
            fx.When((move(LAID, GONE),), Match(ranks=(8,)), fx.Pile.IN, (1,), times=1),
            "The next time Jo lays an 8 on IN, that card leaves the game.",
        ),
        (
            fx.When((fx.Skip(Party.ACTORS_LEFT),), turns=5),
            "Whenever anyone lays a card (for 5 turns), the next player misses their next turn.",
        ),
        (
            fx.If(MINE_IS_RED, (swap(IN, OUT),), (fx.Reverse(),)),
            "If there is a red card in Mika's objectives, the IN and OUT piles swap. "
            "Otherwise, the order of play reverses.",
        ),
        (fx.Forbid(Match((Suit.HEARTS,)), fx.Pile.IN), "Nobody may lay hearts on IN."),
        (fx.Forbid(Match(RED), who=(1,), turns=1, only=True), "Jo may lay only red cards (on their next turn)."),
        (fx.Empower(Match(ranks=(13,)), 0), "Kings have the power of a Joker from now on."),
        (fx.Borrow(13, (1,)), "The power of a King is used against Jo."),
        (fx.SwapSeats(Party.ME, (1,)), "Mika and Jo swap seats."),
        (
            fx.When((fx.If(fx.Chance(), COST), fx.Reverse()), QUEENS),
            "Whenever anyone lays a Queen, (if a coin lands heads, that player loses 4 points); "
            "the order of play reverses.",
        ),
        (fx.SitOut((1,)), "Jo takes no more turns."),
        (take_back(), "The last card laid goes back to its player's hand."),
        (fx.ShowScores(), "The scores so far are shown to Mika only."),
        (fx.Dare((fx.Points(ACTOR, 5),)), "A dare: whoever does it gains 5 points."),
        (fx.Dare(COST, (1,), True, None), "A dare for Jo (every time): whoever breaks the rule loses 4 points."),
    ],
)
def test_rules_conditions_and_dares_have_short_words(effect, words):
    assert short(effect, NAMES, 0) == words


def test_a_rule_in_force_counts_down_and_the_story_says_when_it_fires():
    game = anomie("JOKER 2C | 3C | 4C | 5C")
    free_move(game, after(2, fx.If(fx.Has(Cards(LAID), Match(RED)), COST)), fx.Forbid(QUEENS, turns=1))
    play(game, "1 play 3C in")
    assert [rule_line(rule, NAMES) for rule in game.view().in_force] == [
        "After the next turn, if that card is a red card, that player loses 4 points.",
        "sam_99, Al {0} and Mika may not lay Queens (on their next turn).",
    ]
    assert [tell(event, NAMES) for event in play(game, "2 play 4C in")[1:]] == [
        "⚡ A rule fires: If that card is a red card, sam_99 loses 4 points.",
        "🔀 “If the last card laid is a red card”: no, so nothing happens.",
    ]


def test_the_preview_says_what_a_condition_would_give_away():
    assert warnings((fx.If(MINE_IS_RED, (fx.Reverse(),)), fx.If(fx.Chance(), COST)), NAMES, 0) == [
        "This would tell the table whether there is a red card in Mika's objectives."
    ]


def variants(part, dice):
    """The same thing with one field changed, for each of its fields."""
    other = made_up.of(type(part), dice, depth=1)
    for name in part.__struct_fields__:
        if name == "cards":
            yield from (replace(part, cards=cards) for cards in variants(part.cards, dice))
        else:
            yield replace(part, **{name: getattr(other, name)})


def families(count):
    dice = random.Random(0)
    for kind in [Transfer] * count + [kind for kind in made_up.KINDS if kind is not MoveCards] * 3:
        first = made_up.of(kind, dice, depth=1)
        family = dict.fromkeys([first, *variants(first, dice)])
        yield [MoveCards((part,)) if kind is Transfer else part for part in family]


def is_allowed(effect):
    with suppress(IllegalMoveError):
        return bool(position(4, 0).rehearse((effect,)))


def test_effects_that_do_different_things_read_differently():
    compared = 0
    for family in families(90):
        told = {effect: describe(effect, NAMES, 0) for effect in family if is_allowed(effect)}
        for effect, words in told.items():
            assert re.fullmatch(r"[^.]+\.( [^.]+\.)*", words) and not re.search(r",[,.;]|None|  |\{\D", words)
            assert len(short(effect, NAMES, 0)) <= len(words)
        for one, other in combinations(told, 2):
            compared += 1
            # No card has been laid in these positions, so the judge cannot try a move of the last one.
            if told[one] == told[other] and "last card laid" not in told[one]:
                assert is_same((one,), (other,), 4), (one, other)
    assert compared > 500


class Catalogue(gettext.NullTranslations):
    def __init__(self, entries):
        super().__init__()
        self.entries = entries

    def gettext(self, message):
        return self.entries.get(message, message)

    def ngettext(self, one, many, number):
        return self.gettext(one if number == 1 else many)

    def pgettext(self, context, message):
        return self.gettext(message)

    def npgettext(self, context, one, many, number):
        return self.ngettext(one, many, number)


GERMAN = {
    "King": "König",
    "Queen": "Dame|gender=2",
    "hand": "die Hand|dat=der Hand|gender=2",
    "the deck": "der Talon|acc=den Talon|dat=dem Talon",
    "{who}'s {head}": "{head} von {who:dat}",
    "every {head} {there}": "{head:jeder/jede} {head} {there}",
    "in {place}": "in {place:dat}",
    "{cards} goes on top of {place}{how}": "{cards} kommt auf {place:acc}{how}",
    "none": "in dem=im|von dem=vom",
}


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        (
            move(Cards(hand(), match=Match(ranks=(13,))), DECK),
            "Jeder König in der Hand von in dem kommt auf den Talon.",
        ),
        (move(Cards(DECK, match=QUEENS), DECK), "Jede Dame im Talon kommt auf den Talon."),
    ],
)
def test_a_translation_can_get_case_gender_and_contractions_right_and_names_stay_as_they_are(
    monkeypatch, effect, words
):
    monkeypatch.setattr(language, "_translations", lambda code: Catalogue(GERMAN))
    assert describe(effect, ("in dem",), 0) == words


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        (fx.CopyScore(Party.ME, (1,)), "Mika's final score becomes the same as Jo's final score."),
        (fx.CopyScore(Party.ME, (1,), True, 2), "Jo's final score divided by 2 is added to Mika's final score."),
        (fx.LimitScore(Party.ME), "Mika's final score cannot end below 0."),
        (fx.Repeal(QUEENS), "The newest rule about Queens is repealed."),
        (
            move(Cards(IN, fx.Take.TOP, 2, rest=True), GONE),
            "Every card in IN except the top 2 cards of IN leaves the game.",
        ),
        (
            fx.When((swap(hand(Party.ACTOR), hand(Party.CHOSEN)),), Match(ranks=(1, 9))),
            "Whenever anyone lays an Ace or a 9, that player and a player of their choice swap hands.",
        ),
        (
            fx.When((fx.Points(Party.ACTOR, 5),), occasion=fx.Occasion.LAST_OF_GAME),
            "Whenever anyone lays a card as the last of the game, that player gains 5 points.",
        ),
        (
            fx.ForEach((fx.If(fx.Has(Cards(hand(Party.ACTOR)), QUEENS), (fx.Points(Party.ACTOR, -2),)),)),
            "For everyone, one by one: if there is a Queen in that player's hand, that player loses 2 points.",
        ),
        (
            fx.Dare((fx.Points(Party.ACTOR, -2),), forfeit=True, times=None),
            "A dare (every time): whoever breaks the rule loses 2 points.",
        ),
    ],
)
def test_party_rules_and_scores_in_terms_of_others_have_words(effect, words):
    assert short(effect, NAMES, 0) == words


def test_the_limits_that_players_read_are_the_engines():
    def numbers(text):
        return [int(number) for number in re.findall(r"\d+", text)]

    pages = {page.title: page.text for page in PAGES}
    chains = [fx.MAX_EFFECTS, fx.MAX_SPREE_EFFECTS]
    sizes = [fx.MAX_POINTS, fx.MAX_FACTOR, fx.MAX_TURNS, fx.MAX_HAND_SIZE, fx.MAX_VALUES, fx.MAX_CARDS]
    assert numbers(pages["The Joker"]) == [fx.MAX_TEXT, *chains, *sizes]
    assert numbers(pages["Rules and dares"]) == [fx.MAX_STANDING]
    assert numbers(pages["Rulings"]) == [TURNS_PER_DECK, fx.MAX_STEPS]
    assert {foul.name: numbers(text) for foul, text in FOULS.items() if numbers(text)} == {
        "TOO_MANY_HOUSE_RULES": [fx.MAX_HOUSE_RULES],
        "CHAIN_TOO_LONG": [fx.MAX_EFFECTS],
        "SPREE_TOO_LONG": [fx.MAX_SPREE_EFFECTS],
        "NUMBER_TOO_BIG": [
            fx.MAX_POINTS,
            fx.MAX_FACTOR,
            fx.MAX_CARDS,
            fx.MAX_TURNS,
            fx.MAX_HAND_SIZE,
            fx.MAX_COUNTDOWN,
        ],
        "TOO_MANY_CARDS": [fx.MAX_CARDS],
        "TOO_MANY_VALUES": [fx.MAX_VALUES],
        "TOO_INVOLVED": [fx.MAX_NESTED - 1],
        "TOO_MANY_RULES": [fx.MAX_STANDING],
    }
