"""Whether there is room for one more table, or one more seat."""

from collections.abc import Collection

from bot.domain.limits import TABLES_PER_PERSON, TABLES_PER_SERVER
from bot.domain.refusals import RefusedError, Why
from bot.domain.tables import Status
from bot.host.table import Table


def check_new_table(live: Collection[Table], guild: int, host: int) -> None:
    here = [table.state for table in live if table.state.guild == guild]
    if any(state.status is Status.LOBBY and state.host == host for state in here):
        raise RefusedError(Why.LOBBY_OPEN)
    if len(here) >= TABLES_PER_SERVER:
        raise RefusedError(Why.SERVER_FULL)
    check_new_seat(live, host)


def check_new_seat(live: Collection[Table], user: int) -> None:
    if sum(table.state.seat_of(user) is not None for table in live) >= TABLES_PER_PERSON:
        raise RefusedError(Why.TOO_MANY_TABLES)
