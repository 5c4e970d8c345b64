"""What every interaction has to pass before its handler sees it."""

from collections import Counter
from time import monotonic

from bot.domain.limits import CLICK_SECONDS, CLICKS
from bot.domain.refusals import RefusedError, Why
from bot.domain.tables import TableState
from bot.host.host import Host


class Admission:
    def __init__(self, host: Host, limit_clicks: bool) -> None:
        self._host = host
        self._limit_clicks = limit_clicks
        self._clicks: Counter[int] = Counter()
        self._counted_until = 0.0

    async def admit(self, user: int, guild: int | None, table_id: int) -> TableState | None:
        """Returns the table, if any. It is reached only from its own server, or by DM by someone who played at it."""
        if self._limit_clicks and self._count(user) > CLICKS:
            raise RefusedError(Why.TOO_FAST)
        if not table_id:
            return None
        state = (await self._host.table(table_id)).state
        if guild != state.guild and not (guild is None and user in state.sat):
            raise RefusedError(Why.NO_TABLE)
        return state

    def _count(self, user: int) -> int:
        """The user's clicks in this fixed window. discord.py's cooldowns would scan every recent user on each click."""
        if (now := monotonic()) >= self._counted_until:
            self._clicks, self._counted_until = Counter(), now + CLICK_SECONDS
        self._clicks[user] += 1
        return self._clicks[user]
