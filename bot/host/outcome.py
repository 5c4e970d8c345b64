"""A finished table's result, whom it counts for, and who may rate it."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.domain.refusals import RefusedError, Why
from bot.domain.results import Kind, Result, Share
from bot.domain.tables import Counts, News, Notice, Status, TableState
from bot.engine.contract import AnyGame, Outcome
from bot.host.table import Table
from bot.store import dailies, results, totals
from bot.store.database import Statement


def bookkeeping(before: Table, table: Table, now: float) -> Iterator[Statement]:
    """The statements to commit along with a change to a table. `now` is Unix time."""
    state = table.state
    if state.daily is not None and not before.state.revision:
        yield from dailies.starting(state, table.seed)
    if state.live or not before.state.live or not table.game or state.practice:
        return
    if result := result_of(table):
        yield from results.recording(state, result, now, shares(table))
    elif Notice(News.DESERTED) in table.lines or (Notice(News.ENDED) in table.lines and len(state.holders) == 1):
        # Walking out, or ending a game of one's own, is no way to keep a lost game off one's record.
        unfinished = _result(table, table.game, Outcome((), ()), set())
        yield from totals.counting(state, unfinished, now, [replace(each, score=None) for each in shares(table)])


def if_ended(table: Table) -> Counts:
    """What `bookkeeping` would record if the table were ended, or its last player left, just now."""
    if table.state.status is not Status.PLAYING or not table.game or table.state.practice:
        return Counts.NOTHING
    if table.game.closing_moves():
        return Counts.RESULT
    return Counts.NOT_WON if len(table.state.holders) == 1 and shares(table) else Counts.NOTHING


def result_of(table: Table) -> Result | None:
    game = table.game
    if not game or not (outcome := game.outcome()):
        return None
    return _result(table, game, outcome, {table.state.sat[s.user] for s in shares(table) if s.score is not None})


def shares(table: Table) -> list[Share]:
    """A game counts for whoever was dealt in and made a move. Its win and score go only to those who played half."""
    state, game = table.state, table.game
    assert game is not None
    outcome = game.outcome() or Outcome((), (0,) * game.seats)
    found = []
    for user, seat in state.sat.items():
        sittings = [sitting for sitting in state.sittings if sitting.seat == seat]
        ends = [*(sitting.since for sitting in sittings[1:]), game.moves_made]
        own = [
            (each, end) for each, end in zip(sittings, ends, strict=False) if each.user == user and not each.computer
        ]
        # A game can end before some seat's first turn, through no fault of its player.
        moved = any(each.moves for each, _ in own) or (game.over and not any(each.moves for each in sittings))
        if moved and 2 * sum(end - each.since for each, end in own) >= game.moves_made:
            found.append(Share(user, seat in outcome.winners, outcome.scores[seat]))
        elif moved and sittings[0].user == user:
            found.append(Share(user, False, None))
    return found


def rating_seat(state: TableState, user: int) -> int:
    """The seat of someone who played the game, even if they left before its end."""
    seat = next((n for n, seat in enumerate(state.seats) if seat.user == user), None)
    if seat is None or user in state.barred or state.status is not Status.OVER:
        raise RefusedError(Why.DID_NOT_PLAY)
    return seat


def _result(table: Table, game: AnyGame, outcome: Outcome, played_by_people: set[int]) -> Result:
    state = table.state
    stood_in = any(isinstance(line, Notice) and line.news in (News.RETURNED, News.TOOK_OVER) for line in table.lines)
    all_people = not stood_in and all(seat.attended for seat in state.seats)
    kind = Kind.GIFTED if outcome.gifted else Kind.PEOPLE if all_people else Kind.COMPUTERS
    return Result(
        game=game.name,
        variant=" ".join(f"{name}={value}" for name, value in game.variant().items()),
        kind=kind if state.daily is None else Kind.DAILY,
        players=tuple("person" if n in played_by_people else seat.level for n, seat in enumerate(state.seats)),
        winners=outcome.winners,
        scores=outcome.scores,
        moves=game.moves_made,
        house_rules=state.setup.house_rules,
        daily=state.daily,
    )
