"""The record of who played each seat, and when."""

from bot.domain.tables import News, Notice, Sitting, TableState
from bot.engine.contract import Move
from bot.host.table import Table

_ARRIVALS = (News.TOOK_OVER, News.RETURNED)
_ABSENCES = (News.LEFT, News.REMOVED, News.AWAY, News.MISSED)


def record(table: Table) -> None:
    """Note who has each seat for the next move."""
    if table.game and not table.game.over:
        people = table.company().people
        for n, seat in enumerate(table.state.seats):
            _add(table.state.sittings, Sitting(n, table.game.moves_made, seat.user, computer=n not in people))


def count(state: TableState, move: Move, number: int) -> None:
    if move.seat is not None:
        state.sitting(move.seat, number).moves += 1


def derive(table: Table) -> None:
    """Work the record out from the notices of a table stored without one. A missed turn counts as one move."""
    state = table.state
    if state.sittings or not table.game:
        return
    first = {seat: user for user, seat in state.sat.items() if Notice(News.TOOK_OVER, user) not in table.lines}
    state.sittings = [Sitting(n, 0, first.get(n), computer=n not in first) for n in range(len(state.seats))]
    moves, missed = 0, dict[int | None, int]()
    for line in table.lines:
        if isinstance(line, str):
            move = table.game.parse_move(line)
            count(state, move, moves)
            moves += 1
            if user := missed.pop(move.seat, None):
                _add(state.sittings, Sitting(state.sat[user], moves, user))
        elif line.user in state.sat and line.news in (*_ARRIVALS, *_ABSENCES):
            seat = state.sat[line.user]
            _add(state.sittings, Sitting(seat, moves, line.user, computer=line.news in _ABSENCES))
            missed.pop(seat, None)
            if line.news is News.MISSED:
                missed[seat] = line.user


def _add(sittings: list[Sitting], new: Sitting) -> None:
    """A sitting during which no move was made is dropped, so coming and going cannot lengthen the record."""
    earlier = [each for each in sittings if each.seat == new.seat]
    if earlier and earlier[-1].since == new.since:
        sittings.remove(earlier.pop())
    if not earlier or (earlier[-1].user, earlier[-1].computer) != (new.user, new.computer):
        sittings.append(new)
