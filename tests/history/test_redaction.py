import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.history.redaction import Redactor

NAMES = dict(enumerate(["CardShark", "Will", "Theodore", "Funky Gamer", "Samantha", "Don"], 1))
SEATS = {user: user - 1 for user in NAMES}


@pytest.mark.parametrize(
    "typed",
    [
        "will play again, the cards ran out",
        "Will play again, the cards ran out",
        "Card was bad. Will you play?",
        "Card games are fun, and I will win the game",
        "the card is bad, don't play it",
        "das Spiel war gut, ich will mehr Karten",
    ],
)
def test_everyday_words_stay(typed):
    assert Redactor(NAMES.items(), SEATS)(typed) == typed


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("cardshark, shark and Card all lose", "Seat 1, Seat 1 and Seat 1 all lose"),
        ("Will was robbed, I blame Will", "Seat 2 was robbed, I blame Seat 2"),
        ("take will's hand, give will 5 points", "take Seat 2's hand, give Seat 2 5 points"),
        ("will loses, @will will pay", "Seat 2 loses, Seat 2 will pay"),
        ("theo, sam, funky and don", "Seat 3, Seat 5, Seat 4 and Seat 6"),
    ],
)
def test_names_and_short_forms_go(typed, kept):
    assert Redactor(NAMES.items(), SEATS)(typed) == kept


def test_erasing_one_person_leaves_the_others_and_untouched_text_as_typed():
    erase = Redactor(NAMES.items(), SEATS, only=5)
    assert erase("sam and <@5> beat Theodore and <@3>, @you") == "Seat 5 and Seat 5 beat Theodore and <@3>, @you"
    assert erase("𝐓heodore²  wins") == "𝐓heodore²  wins"


def test_a_decorated_name_s_short_form_goes():
    assert Redactor([(1, "xXZorblaxXx")], {1: 0})("zorblax cheated") == "Seat 1 cheated"


def test_a_name_with_letters_doubled_or_drawn_out_goes():
    erase = Redactor([(1, "Ana"), (2, "Matt")], {1: 0, 2: 1}, only=1)
    assert erase("Anna, Anaaa and AAANNA, an ant and Matt") == "Seat 1, Seat 1 and Seat 1, an ant and Matt"
    assert Redactor([(1, "Al"), (2, "God")], {1: 0, 2: 1})("all good") == "all good"


def test_a_name_that_two_people_share_points_at_neither():
    assert Redactor([(1, "Sam"), (2, "sam")], {1: 0, 2: 1}, only=1)("Sam wins") == "[someone] wins"


PIECES = [*NAMES.values(), "will", "card", "sam", "theo", "give", "the", "loses", "fun", "<@2>", "@Don", "shark's"]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=6).map(" ".join), st.sampled_from(list(NAMES)))
def test_an_export_is_the_same_after_someone_is_erased(typed, user):
    erased = Redactor(NAMES.items(), SEATS, only=user)(typed)
    others = [(key, name) for key, name in NAMES.items() if key != user]
    assert Redactor(others, SEATS)(erased) == Redactor(NAMES.items(), SEATS)(typed)
