import pytest
from msgspec.structs import replace

from benchmarks.reader import verdict
from benchmarks.reader_labels import load
from bot.engine.anomie.joker.conditions import given_away
from bot.engine.anomie.joker.effects import Dare, Is, Match, Party, Points, Reverse, Skip, When, Worth
from bot.engine.anomie.joker.idioms import DECK, hand, move, top
from bot.engine.cards import QUEEN, Suit
from bot.reader import Doubt, Reading, is_allowed, read, read_rule, suggest
from bot.reader.repairs import repaired
from bot.reader.words import words_of
from tests.reader.support import BOUNDS, TABLE


@pytest.mark.parametrize(
    ("text", "plainly"),
    [
        ("I banish every seven in either pile", "burn the sevens in both piles"),
        ("Jo loses 4 points and shows us her objective", "Jo loses 4 points. Show everyone Jo's objective"),
    ],
)
def test_a_move_is_read_like_its_plainer_wording(text, plainly):
    assert read(text, TABLE).effects == read(plainly, TABLE).effects != ()


@pytest.mark.parametrize(
    "line",
    [
        "swap hands and scores with Sam :: hand:0 <> hand:2 ; swapscores 0 2",
        "I draw 4, keep one and give the rest to Al :: deck top 4 > hand:0 ; hand:0 picked 3 > hand:3",
        "Jo loses 2 points, Sam and Al too :: points 1,2,3 -2",
        "everyone draws 1 except Jo, she draws 4 :: deck top 1 > hand:0,2,3 apiece ; deck top 4 > hand:1",
        "Al takes a random card from everyone :: hand:0,1,2 random 1 > hand:3",
        "Sam, share your objective with the group :: show [obj:2] each",
        "whoever has a king loses 2, whoever has a queen gains 2 :: "
        "foreach { if has [hand:actor] ranks=K { points actor -2 } } ; "
        "foreach { if has [hand:actor] ranks=Q { points actor 2 } }",
        "put 1 card from my hand on top of the deck :: hand:0 picked 1 > deck",
        "Al goes next :: skip 1,2",
        "I get 2 points for each spade I hold :: points 0 2 per=[hand:0 suits=S]",
        "my score is double Sam's :: copyscore 0 2 ; multiply 0 2",
        "whoever has the most clubs loses 4 points :: "
        "foreach { if has [hand:actor] suits=C compare=most { points actor -4 } }",
        "everyone loses 3 points unless they have a king :: "
        "foreach { if has [hand:actor] ranks=K { } else { points actor -3 } }",
        "whoever has the fewest hearts loses 3 points :: "
        "foreach { if has [hand:actor] suits=H compare=fewest { points actor -3 } }",
        "Jo doesn't draw, I draw 2 :: deck top 2 > hand:0",
        "everyone draws 1 but Sam draws 3 :: deck top 1 > hand:0,1,3 apiece ; deck top 3 > hand:2",
        "Jo and Sam show each other their hands :: show [hand:1] 2 ; show [hand:2] 1",
        "look at the top 4, keep one and put the rest on OUT :: deck top 4 > hand:0 ; hand:0 picked 3 > out",
        "Al gives me a heart, if he can't he draws 2 :: "
        "if has [hand:3] suits=H { hand:3 picked 1 suits=H picker=owner > hand:0 } else { deck top 2 > hand:3 }",
        "my score goes up by 50% :: multiply 0 3 2",
        "before Jo draws 2, shuffle the deck :: deck > back shuffled ; deck top 2 > hand:1",
        "9s burn the pile :: when ranks=9 pile=in { in > gone } ; when ranks=9 pile=out { out > gone }",
    ],
)
def test_forms_that_compose_are_within_a_tap(tmp_path, line):
    (tmp_path / "set.txt").write_text(f"players: Mika, Jo, Sam, Al\n{line}\n", encoding="utf-8")
    (example,) = load(tmp_path / "set.txt")
    assert verdict(example) in ("outright", "suggested")


def test_words_that_are_all_padding_and_punctuation_are_no_clause():
    assert suggest("fine. FINE. swap the piles", TABLE, BOUNDS).best[0] == read("swap the piles", TABLE).effects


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


def test_nobody_picks_from_my_hand_when_a_rule_has_me_give_a_card():
    (rule,) = read("when someone plays a king I give them a card", TABLE).effects
    assert [each.cards.picker for each in rule.then[0].transfers] == [Party.ME]


@pytest.mark.parametrize(("order", "skipped"), [((1, 2, 3, 0), {1, 2}), ((2, 3, 1, 0), {2})])
def test_whoever_goes_next_is_reached_in_the_order_of_play(order, skipped):
    best = suggest(f"{TABLE.names[3]} goes next", replace(TABLE, round=order), replace(BOUNDS, round=order)).best[0]
    assert set(best[0].who) == skipped


def test_a_move_between_two_about_the_leader_is_done_once():
    moves = (move(top(DECK), hand(Party.MOST_POINTS)), Reverse(), Skip(Party.MOST_POINTS))
    each, between = repaired(moves, TABLE)
    assert (len(each.then[0].then), between) == (2, Reverse())


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("twenty five", [25]),
        ("two hundred and five", [205]),
        ("minus thirty two", [-32]),
        ("twenty and five", [20, 5]),
        ("five twenty", [5, 20]),
        ("Jo draws for cards", [4]),
        ("my hand for points", []),
    ],
)
def test_words_make_one_number_only_where_people_would_mean_one(text, numbers):
    assert [word.number for word in words_of(text, TABLE)[1] if word.kind == "NUMBER"] == numbers
