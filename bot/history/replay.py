"""Replays and records of finished games. They show hidden cards, so any other game is refused."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from typing import Any

from bot.domain.refusals import RefusedError, Why
from bot.domain.tables import Clearance, News, Notice, Status, TableState
from bot.engine.contract import AnyGame
from bot.history.record import Record, SeatChange
from bot.host.host import Host
from bot.host.table import Table
from bot.show.names import seat_names, visible_name
from bot.show.presenter import AnyPresenter
from bot.show.replay import Listing, Step, replay_screen
from bot.show.scene import Scene
from bot.show.screen import Block, Screen
from bot.show.story import tell_notice

GAMES_LISTED = 20
GAMES_SEARCHED = 500
_SEAT_CHANGES = (News.LEFT, News.AWAY, News.REMOVED, News.RETURNED, News.TOOK_OVER)


async def recent_games(host: Host, guild: int, can_see: Callable[[int], Awaitable[bool]]) -> list[Listing]:
    games: list[Listing] = []
    store, sealed, searched = host.store, await sealed_days(host, guild), 0
    async for finished in store.results.newest_first(guild):
        if len(games) == GAMES_LISTED or (searched := searched + 1) > GAMES_SEARCHED:
            break
        if finished.result.daily in sealed or not await can_see(finished.channel):
            continue
        if state := await store.personal.table_state(finished.table):
            people = [visible_name(state.names.get(user, ""), seat) for user, seat in state.sat.items()]
            words = await store.results.words(finished.table)
            games.append(Listing(finished, people, {move: each.text for move, each in words.items()}))
    return games


async def sealed_days(host: Host, guild: int) -> set[int]:
    """No game of these days' daily deals may be given out, since someone may still play them."""
    return await host.store.dailies.sealed(guild, host.time.uptime.wall_clock())


def record_of(table: Table) -> Record:
    state = table.state
    return Record(
        game=state.game,
        rules=state.rules,
        players=list(_names_at(state, 0)),
        options=state.setup.options,
        seed=table.seed,
        moves=_moves(table),
        words=shown_words(table),
        seat_changes=list(_seat_changes(state)),
    )


def shown_words(table: Table) -> dict[int, str]:
    return {move: words.text for move, words in table.words.items() if words.clearance is Clearance.SHOWN}


def replay_at(presenter: AnyPresenter, table: Table, number: int, pictures: bool = True) -> Screen:
    """Step 0 is the deal and the last is the ending. Between them are the moves that were told, and changes of seat."""
    moves = _moves(table)
    assert table.game is not None
    final = Scene(table.state, table.game.view(), table.log, table.words)
    steps = [Step(0, ()), *_steps(presenter, final), Step(len(moves), ())]
    number = min(number, len(steps) - 1)
    if number == len(steps) - 1:
        ending = [*presenter.ending(final), *([] if pictures else presenter.details(final))]
        return replay_screen(presenter, final, steps, number, ending, [])

    game, made = table.dealt(), steps[number].moves_made
    for move in moves[:made]:
        game.play(game.parse_move(move))
    log = [events for move, events in final.moves() if move < made]
    whole: Scene[Any] = Scene(table.state, game.view(), log, table.words, game.prompts())
    scene = whole.at(made if steps[number].change_of_seat else max(made - 1, 0))
    board = [] if game.over else presenter.board(scene) if pictures else presenter.details(scene)
    return replay_screen(presenter, scene, steps, number, board, laid_bare(presenter, scene.names, game))


def laid_bare(presenter: AnyPresenter, names: Sequence[str], game: AnyGame) -> list[Block]:
    return presenter.laid_bare(names, [game.view(seat) for seat in range(game.seats)], game.report())


def _steps(presenter: AnyPresenter, scene: Scene[Any]) -> Iterator[Step]:
    made = 0
    for happening in scene.log:
        if not isinstance(happening, Notice):
            story, made = presenter.narrate(scene.at(made), happening), made + 1
            yield from [Step(made, story)] if story else []
        elif happening.news in _SEAT_CHANGES and (line := tell_notice(presenter, scene, happening)):
            yield Step(made, [line], change_of_seat=True)


def _names_at(state: TableState, move: int) -> tuple[str, ...]:
    return seat_names(state, [(state.sitting(seat, move).user, False) for seat in range(len(state.seats))])


def _seat_changes(state: TableState) -> Iterator[SeatChange]:
    for sitting in state.sittings:
        standing_in = sitting.computer and sitting.user is not None
        if sitting.since or standing_in:
            yield SeatChange(sitting.since, sitting.seat, _names_at(state, sitting.since)[sitting.seat], standing_in)


def _moves(table: Table) -> list[str]:
    """Replays and records both get their moves here, so this check guards both."""
    if table.state.status is not Status.OVER:
        raise RefusedError(Why.NOT_OVER)
    return list(table.moves)
