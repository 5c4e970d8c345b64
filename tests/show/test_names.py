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
