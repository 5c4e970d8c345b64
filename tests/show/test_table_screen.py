import pytest

from bot.domain.tables import Counts, Status
from bot.show.screen import Menu
from bot.show.table_screen import confirmation, table_screen
from tests.show.anomie.support import anomie
from tests.show.support import Sitting, text


@pytest.mark.parametrize(
    ("status", "user", "moderator", "offered"),
    [
        (Status.LOBBY, 0, False, ["Remove a player"]),
        (Status.LOBBY, 1, False, []),
        (Status.LOBBY, 9, True, ["Remove a player"]),
        (Status.PLAYING, 0, False, ["Vote to remove a player"]),
        (Status.PLAYING, 9, False, []),
        (Status.PLAYING, 9, True, ["Remove a player"]),
    ],
)
def test_removing_a_player_is_called_a_vote_only_where_it_is_one(status, user, moderator, offered):
    sitting = Sitting(anomie())
    sitting.state.status = status
    screen = table_screen(sitting.presenter, sitting.scene(), user, moderator)
    assert [block.prompt for block in screen.blocks if isinstance(block, Menu)] == offered


@pytest.mark.parametrize("status", [Status.LOBBY, Status.PLAYING])
def test_leaving_gives_cards_to_a_computer_only_once_they_are_dealt(status):
    sitting = Sitting(anomie())
    sitting.state.status = status
    assert ("your cards" in text(confirmation(sitting.scene(), "leave", Counts.NOTHING).blocks)) is (
        status is Status.PLAYING
    )
