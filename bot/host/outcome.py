"""A finished table's result, and who may rate it."""

from bot.domain.refusals import RefusedError, Why
from bot.domain.results import Kind, Result
from bot.domain.tables import News, Notice, Status, TableState
from bot.host.table import Table


def result_of(table: Table) -> Result | None:
    game = table.game
    outcome = game and game.outcome()
    if not game or not outcome:
        return None
    players = tuple("person" if seat.attended else seat.level for seat in table.state.seats)
    stood_in = any(isinstance(line, Notice) and line.news in (News.RETURNED, News.TOOK_OVER) for line in table.lines)
    all_people = not stood_in and all(seat.attended for seat in table.state.seats)
    return Result(
        game=game.name,
        variant=" ".join(f"{name}={value}" for name, value in game.variant().items()),
        kind=Kind.GIFTED if outcome.gifted else Kind.PEOPLE if all_people else Kind.COMPUTERS,
        players=players,
        winners=outcome.winners,
        scores=outcome.scores,
        moves=game.moves_made,
    )


def rating_seat(state: TableState, user: int) -> int:
    """The seat of someone who played the game, even if they left before its end."""
    seat = next((n for n, seat in enumerate(state.seats) if seat.user == user), None)
    if seat is None or user in state.barred or state.status is not Status.OVER:
        raise RefusedError(Why.DID_NOT_PLAY)
    return seat
