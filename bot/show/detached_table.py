"""A table that is in no channel, for games read from a file or played in a tutorial."""

from collections.abc import Sequence

from bot.domain.tables import Seat, Setup, Status, TableState


def detached_table(game: str, names: Sequence[str], setup: Setup) -> TableState:
    """Its users are numbered by seat, from 1, and are nobody in Discord."""
    users = dict(enumerate(names, 1))
    return TableState(
        id=0,
        guild=0,
        channel=0,
        game=game,
        rules=1,
        setup=setup,
        host=1,
        seats=[Seat(user, setup.level) for user in users],
        names=users,
        status=Status.PLAYING,
    )
