import pytest

from bot.engine.anomie.joker.conditions import given_away
from bot.engine.anomie.joker.effects import Dare, Is, Match, Party, Points, When, Worth
from bot.engine.cards import QUEEN, Suit
from bot.reader import Doubt, Reading, is_allowed, read, read_rule
from tests.reader.support import BOUNDS, TABLE


@pytest.mark.parametrize(
    ("text", "plainly"),
    [
        ("I banish every seven in either pile", "burn the sevens in both piles"),
        ("Jo loses 4 points and shows us her objective", "Jo loses 4 points. Show everyone Jo's objective"),
        ("Sam, share your objective with the group", "show everyone Sam's objective"),
    ],
)
def test_a_move_is_read_like_its_plainer_wording(text, plainly):
    assert read(text, TABLE).effects == read(plainly, TABLE).effects != ()


def test_hands_that_go_round_a_ring_move_at_once():
    (ring,) = read("i get Jos hand and Jo gets Sams and Sam gets mine", TABLE).effects
    assert len(ring.transfers) == 3


def test_a_house_rule_is_read_with_nobody_seated():
    assert read_rule("spades count double").effects == (Worth(2, Match((Suit.SPADES,))),)
    assert read_rule("every queen costs its player 4").effects == (
        When((Points(Party.ACTOR, -4),), Match(ranks=(QUEEN,))),
    )


@pytest.mark.parametrize("text", ["I get 5 points", "whenever i play a red card i get 2 points", "draw 3"])
def test_a_house_rule_cannot_be_about_its_author(text):
    assert read_rule(text) == Reading(doubt=Doubt.PERSONAL)


@pytest.mark.parametrize(
    "text",
    [
        "last one to play a heart loses 3",
        "Anyone holding more than five cards loses a point per extra card",
        "9 is rhyme, go around til someone messes up and they lose 2",
    ],
)
def test_a_form_with_a_doubtful_part_is_not_read_outright(text):
    assert read(text, TABLE).effects == ()


def test_cards_for_the_leader_are_read_as_a_condition_that_the_preview_warns_of():
    effects = read("the leader draws 2 cards", TABLE).effects
    assert is_allowed(effects, BOUNDS)
    assert list(given_away(effects)) == [Is(Party.ACTOR, Party.MOST_POINTS)]


def test_a_ban_is_a_forfeit_every_time_and_a_race_is_a_prize_once():
    assert read("laughing costs 2 points", TABLE).effects == (
        Dare((Points(Party.ACTOR, -2),), forfeit=True, times=None),
    )
    assert read("first to post a cat pic gets 5 points", TABLE).effects == (Dare((Points(Party.ACTOR, 5),)),)
