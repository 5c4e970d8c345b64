"""The running score of a game and its rematches."""

from collections import Counter

from bot.domain.tables import Series
from bot.host.outcome import shares
from bot.host.table import Table


def extended(table: Table) -> Series:
    """The series with this finished game in it."""
    series, winners = table.state.series, [share.user for share in shares(table) if share.won]
    return Series(series.games + 1, series.won + bool(winners), dict(Counter(series.wins) + Counter(winners)))
