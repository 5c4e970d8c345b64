from concurrent.futures import ThreadPoolExecutor

import pytest

from bot.engine.anomie.joker.effects import MAX_CARDS, MAX_TEXT, Cards, Party, Points, Skip, Take, Zone
from bot.engine.anomie.joker.idioms import DECK, GONE, IN, OUT, hand, move, swap, top
from bot.reader import Doubt, Seating, read
from tests.reader.support import EXAMPLES

TABLE = Seating(("Mika", "Jo", "Sam_99", "Big Al"), 0, {"123": 2})
TEXTS = [example.text for example in EXAMPLES if example.names == TABLE.names][::40]


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Sam_99", "sam"),
        ("Sam_99", "@sam_99"),
        ("Sam_99", "sam99"),
        ("Sam_99", "sammy"),
        ("b0b42", "b0b"),
        ("Alexandra", "alex"),
        ("Alexandra", "alexnadra"),
        ("Jo", "joe"),
        ("Zoë", "zoe"),
        ("Yıldız", "Yildiz"),
        ("Łukasz", "lukasz"),
        ("Søren", "soeren"),
        ("Müller", "mueller"),
        ("Weiß", "weiss"),
        ("🔥 Blaze 🔥", "blaze"),
        ("🐸", "🐸"),
        ("𝓛𝓾𝓷𝓪", "luna"),
        ("小明", "小明"),
        ("DarkLordSteve", "steve"),
        ("Mary-Jane", "mary jane"),
        ("O'Neil", "o'neil"),
        ("Player 2", "player 2"),
        ("Will", "will"),
        ("May", "May"),
        ("King", "king"),
        ("Jack", "jack"),
        ("Nick", "nick"),
        ("Rob", "rob"),
        ("Red", "red"),
    ],
)
def test_names_are_found_however_they_are_typed(name, typed):
    table = Seating(("Mika", name, "Priya", "Tom"), 0)
    assert read(f"{typed} loses 5 points", table).effects == (Points((1,), -5),)
    assert read(f"swap hands with {typed}", table).effects == (swap(hand(), hand((1,))),)
    assert read(f"{typed} draws 2", table).effects == (move(top(DECK, 2), hand((1,))),)
    assert read(f"burn {typed}'s hand", table).effects == (move(hand((1,)), GONE),)


def test_a_name_that_is_a_word_is_still_that_word():
    table = Seating(("Mika", "Will", "Jack", "May"), 0)
    assert read("I will lose 5 points", table).effects == (Points(Party.ME, -5),)
    assert read("may I skip Will", table).effects == (Skip((1,)),)
    assert read("burn jacks hand", table).effects == (move(hand((2,)), GONE),)
    assert read("burn the jacks", table) == read("burn the jacks", TABLE)
    assert read("burn the jack of clubs", table) == read("burn the jack of clubs", TABLE)


def test_mentions_and_the_jokers_own_seat():
    assert read("skip <@123>", TABLE).effects == read("skip <@!123>", TABLE).effects == (Skip((2,)),)
    table = Seating(TABLE.names, 1)
    assert read("Jo takes Mika's hand", table).effects == (move(hand((0,)), hand()),)


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("swap the piles" + "!" * MAX_TEXT, Doubt.TOO_LONG),
        ("ﷺ" * 290, Doubt.TOO_LONG),
        ("take Dave's objective", Doubt.UNKNOWN_NAME),
        ("skip <@999>", Doubt.UNKNOWN_NAME),
        ("@dave draw 3", Doubt.UNKNOWN_NAME),
        ("Dave and Jo lose 5 points", Doubt.UNKNOWN_NAME),
        ("Dave, draw 2", Doubt.UNKNOWN_NAME),
        ("don't swap the piles", Doubt.NEGATION),
        ("swap the piles, jk", Doubt.UNDECIDED),
        ("i take my joker back", Doubt.JOKER_BACK),
        ("steal their hand", Doubt.INCOMPLETE),
        ("jo makes the tea", Doubt.NOT_UNDERSTOOD),
        ("", Doubt.NOT_UNDERSTOOD),
    ],
)
def test_doubts_say_why(text, doubt):
    reading = read(text, TABLE)
    assert (reading.effects, reading.doubt) == ((), doubt)


def test_a_short_name_that_fits_two_players_is_refused():
    table = Seating(("Mika", "Sam Hill", "Sam Lee", "Jo"), 0)
    assert read("skip sam", table).doubt is Doubt.AMBIGUOUS_NAME
    assert read("skip sam lee", table).effects == (Skip((2,)),)


@pytest.mark.parametrize(
    "text",
    [
        "Dave, draw 3",
        "if it rains, swap the piles",
        "skip Jo and Dave",
        "Jo loses 5 points and Dave too",
        "whenever someone plays a heart they draw 2 next turn",
        "burn OUT and juggle the deck",
        "juggle the deck, then burn OUT",
        "burn OUT and give the deck to Dave",
        "swap hands with Jo for one round",
        "swap the piles. no",
        "move the good cards from OUT to IN",
        "move the hearts in the top five of OUT to IN",
        "Jo gets 2 pints",
        "rearrange the deck chairs",
    ],
)
def test_words_that_could_change_a_move_are_never_dropped_unannounced(text):
    reading = read(text, TABLE)
    assert reading.unread or not reading.effects


@pytest.mark.parametrize("text", ["I give Jo a big hug", "everybody take a sip", "Al owes me a pint", "honk"])
def test_words_that_are_no_move_say_so(text):
    assert read(text, TABLE).no_move


def test_you_three_are_the_other_players():
    assert read("you three lose 2 each", TABLE).effects == (Points(Party.OTHERS, -2),)


def test_numbers_past_the_limits_are_left_for_the_engine_to_refuse():
    assert read("give me a million points", TABLE).effects == (Points(Party.ME, 1_000_000),)
    assert read("draw 9000", TABLE).effects == (move(top(DECK, MAX_CARDS), hand()),)


def test_a_new_hand_is_as_big_as_the_old():
    (effect,) = read("new hand for Jo", Seating(TABLE.names, 0, hand_sizes=(2, 7, 3, 3))).effects
    assert effect.transfers[1].cards == top(DECK, 7)


def test_half_a_pile_is_counted_from_its_present_size():
    table = Seating(TABLE.names, 0, pile_sizes={Zone.IN: 9, Zone.OUT: 1, Zone.DECK: 20})
    assert read("burn the top half of the deck", table).effects == (move(top(DECK, 10), GONE),)
    assert read("bottom half of IN goes to OUT", table).effects == (move(Cards(IN, Take.BOTTOM, 4), OUT),)
    for text, unsized in (("burn the top half of OUT", table), ("burn the top half of the deck", TABLE)):
        assert read(text, unsized).effects == () or read(text, unsized).unread


def test_threads_get_the_same_readings():
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(read, TEXTS, [TABLE] * len(TEXTS))) == [read(text, TABLE) for text in TEXTS]
