"""Whether there is room for one more table, one more seat or one more tap."""

from collections import Counter
from collections.abc import Collection
from time import monotonic

from bot.domain.limits import CLICK_SECONDS, CLICKS, TABLES_PER_PERSON, TABLES_PER_SERVER
from bot.domain.refusals import RefusedError, Why
from bot.domain.tables import Status
from bot.host.table import Table


def check_new_table(live: Collection[Table], guild: int, host: int) -> None:
    here = [table.state for table in live if table.state.guild == guild]
    for state in here:
        # A lobby that gathers for next week must not stop its host from playing tonight.
        if state.status is Status.LOBBY and state.host == host and state.starts is None:
            raise RefusedError(Why.LOBBY_OPEN, state)
    if len(here) >= TABLES_PER_SERVER:
        raise RefusedError(Why.SERVER_FULL)
    check_new_seat(live, host)


def check_new_seat(live: Collection[Table], user: int) -> None:
    theirs = [table.state for table in live if table.state.includes(user)]
    if len(theirs) >= TABLES_PER_PERSON:
        raise RefusedError(Why.TOO_MANY_TABLES, min(theirs, key=lambda state: state.touched))


class ClickQuota:
    """Counted in a fixed window. discord.py's cooldowns would scan every recent user on each click."""

    def __init__(self) -> None:
        self._clicks: Counter[int] = Counter()
        self._counted_until = 0.0

    def spend(self, user: int) -> None:
        if (now := monotonic()) >= self._counted_until:
            self._clicks, self._counted_until = Counter(), now + CLICK_SECONDS
        self._clicks[user] += 1
        if self._clicks[user] > CLICKS:
            raise RefusedError(Why.TOO_FAST)
