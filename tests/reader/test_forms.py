import pytest

from bot.engine.anomie.joker.effects import Match, Party, Points, When, Worth
from bot.engine.cards import QUEEN, Suit
from bot.reader import Doubt, Reading, read, read_rule
from tests.reader.support import TABLE


def test_a_house_rule_is_read_with_nobody_seated():
    assert read_rule("spades count double").effects == (Worth(2, Match((Suit.SPADES,))),)
    assert read_rule("every queen costs its player 4").effects == (
        When((Points(Party.ACTOR, -4),), Match(ranks=(QUEEN,))),
    )


@pytest.mark.parametrize("text", ["I get 5 points", "whenever a king is played I draw 2", "draw 3"])
def test_a_house_rule_cannot_be_about_its_author(text):
    assert read_rule(text) == Reading(doubt=Doubt.PERSONAL)


@pytest.mark.parametrize(
    "text",
    [
        "whenever Dave plays a king he loses 2",
        "last one to play a heart loses 3",
        "if it rains, swap the piles",
    ],
)
def test_a_form_with_a_doubtful_part_is_not_read_outright(text):
    assert read(text, TABLE).effects == ()
