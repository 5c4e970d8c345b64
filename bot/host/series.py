"""The running score of a game and its rematches."""

from collections import Counter

from bot.domain.tables import Series
from bot.host.table import Table


def extended(table: Table) -> Series:
    """The series with this finished game in it."""
    state, outcome = table.state, table.game and table.game.outcome()
    winners = [user for user in state.holders if outcome and state.seat_of(user) in outcome.winners]
    series = state.series
    return Series(series.games + 1, series.won + bool(winners), dict(Counter(series.wins) + Counter(winners)))
