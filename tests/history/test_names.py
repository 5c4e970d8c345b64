import pytest

from bot.domain.tables import Setup, detached_table
from bot.history.redaction import Redactor
from tests.play.club import open_club
from tests.play.positions import lay_joker, propose


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("take MIKA's hand, give mikas to @Big Al", "take Seat 1's hand, give Seat 1 to Seat 4"),
        ("Sammy, sam99, sam_99 and Al all lose", "Seat 3, Seat 3, Seat 3 and Seat 4 all lose"),
        ("the joker is for zoe, 𝐙𝐨ë or ZOË", "the joker is for Seat 2, Seat 2 or Seat 2"),
        ("太郎の手札", "Seat 5の手札"),
        ("<@2> <@&77> <:wave:88> @stranger 123456789012345678", "Seat 2" + " [someone]" * 4),
        ("café: move 3 cards to pile2", "café: move 3 cards to pile2"),
    ],
)
def test_names_become_seats(typed, kept):
    state = detached_table("anomie", ["Mika", "Zoë", "Sam_99", "Big Al", "太郎", "´", "(.*"], Setup())
    state.sat = {user: user - 1 for user in state.names}
    assert Redactor.at(state)(typed) == kept


def test_the_caller_chooses_what_stands_for_a_name():
    state = detached_table("anomie", ["Mika", "Zoë Quinn", "Sam_99", "🐸"], Setup())
    state.sat = {user: user - 1 for user in state.names}
    redact = Redactor.at(state, lambda seat: "someone" if seat is None else f"Seat{seat + 1}")
    typed = "@Zoë Quinn's hand, sammy, <@3>, <@999999999999999999> 🐸 mikas d'Zoe Sam_99"
    assert redact(typed) == "Seat2's hand, Seat3, Seat3, someone Seat4 Seat1 d'Seat2 Seat3"


async def test_an_export_leaves_out_a_name_that_was_changed_during_the_game(tmp_path):
    async with open_club(tmp_path, names=("Mika", "Zebedee")) as club:
        zebedee = club.people[1]
        await lay_joker(club)
        await propose(club, "Zebedee must honk")
        club.env.backend.edit_member(club.guild.id, zebedee.id, {"nick": "Goose"})
        await club.tap(zebedee, club.board, "Allow")
        table = await club.play_out()
        assert table.state.names[zebedee.id] == "Goose"
        assert Redactor.at(table.state)("Zebedee must honk") == Redactor.at(table.state)("Goose must honk")
