"""Removing names, mentions and ids from what was typed at a table."""

from bot.domain.tables import TableState
from bot.history.redaction import Redactor, names_at
from bot.show.names import seat_names


class Anonymiser(Redactor):
    """Turns the names of one table's players, computers included, into their seats."""

    def __init__(self, state: TableState) -> None:
        # Computers have no ids, so they are given ones that no user or forgotten person has.
        computers = {2**63 + n: n for n, seat in enumerate(state.seats) if seat.user is None}
        shown = seat_names(state)
        super().__init__([*names_at(state), *((key, shown[n]) for key, n in computers.items())], state.sat | computers)
