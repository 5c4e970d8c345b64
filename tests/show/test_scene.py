import pytest

from bot.domain.tables import News, Notice, Presence, Seat, Setup, Sitting, Words, detached_table
from bot.show.scene import Scene

JO, NIA = 1, 3
LEFT = Notice(News.LEFT, JO)
BY_JO, FOR_JO, BY_NIA = Sitting(0, 0, JO, moves=1), Sitting(0, 1, JO, True, 1), Sitting(0, 2, NIA, moves=2)


def scene(seat, *sittings):
    state = detached_table("anomie", ["Jo", "Sam", "Nia"], Setup())
    state.seats, state.sittings, state.sat = [seat, state.seats[1]], list(sittings), {JO: 0, NIA: 0}
    return Scene(state, None, [("a",), LEFT, ("b",), ("c",), ("d",)], {0: Words(JO, "honk")})


def test_each_run_of_events_comes_with_the_names_of_its_time():
    whole = scene(Seat(NIA, "casual"), BY_JO, FOR_JO, BY_NIA)
    told = [(then.names[0], part) for then, part in whole.runs(0, 5) if part != LEFT]
    assert told == [("Jo", ["a"]), ("Jo (computer)", ["b"]), ("Nia", ["c", "d"])]
    assert [(then.names[0], part) for then, part in whole.runs(2, 3)] == [("Jo (computer)", ["b"])]


def test_words_name_their_author_only_under_another_name():
    whole = scene(Seat(NIA, "casual"), BY_JO, FOR_JO, BY_NIA)
    assert whole.at(0).quote(0, 99) == "“honk”"
    assert list(whole.quoted) == [0]
    assert whole.quote(0, 99) == "“honk” (typed by Jo)"


@pytest.mark.parametrize(
    ("seat", "sittings", "credit"),
    [
        (Seat(JO, "casual"), [BY_JO, FOR_JO], "Jo"),
        (Seat(JO, "casual", Presence.LEFT), [BY_JO, FOR_JO], "Jo, then a computer"),
        (Seat(JO, "casual", Presence.AWAY), [FOR_JO], "Jo (computer)"),
        (Seat(NIA, "casual"), [BY_JO, FOR_JO, BY_NIA], "Jo, then Nia"),
        (Seat(NIA, "casual"), [BY_JO, Sitting(0, 2, NIA)], "Jo"),
        (Seat(NIA, "casual"), [Sitting(0, 0, None, True, 2), BY_NIA], "Sprocket, then Nia"),
    ],
)
def test_a_seats_result_is_credited_to_those_who_played_it(seat, sittings, credit):
    assert scene(seat, *sittings).credits == (credit, "Sam")
