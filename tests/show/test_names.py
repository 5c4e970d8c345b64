import pytest

from bot.show.names import distinct


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (["Sam", "sam", "Jo"], ("Sam (1)", "sam (2)", "Jo")),
        (["\u3164", "\u200d\u2800 ", "Jo"], ("Seat 1", "Seat 2", "Jo")),
        (["Sam", "Sam", "Sam (2)"], ("Sam (1)", "Sam (2)", "Sam (2) (3)")),
    ],
)
def test_names_can_be_seen_and_told_apart(names, shown):
    assert distinct(names) == shown


@pytest.mark.parametrize("blank", ["\U0001d159", "\ufffc", "\U000e0fff\ufe0f", "\u2065"])
def test_a_name_that_is_drawn_as_nothing_gets_its_seat(blank):
    assert distinct(["Jo", blank]) == ("Jo", "Seat 2")


@pytest.mark.parametrize(
    "name",
    [
        "Everyone",
        "EVERYBODY else",
        "Each player",
        "Jo and Sam",
        "\uff25veryone",
        "You",
        "No one",
        "Seat 1",
        "Jo (computer)",
    ],
)
def test_a_name_that_reads_as_part_of_a_sentence_is_marked_as_a_name(name):
    assert distinct(["Allan", name]) == ("Allan", f"{name} (seat 2)")
