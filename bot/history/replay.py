"""Replays and records of finished games. They show hidden cards, so any other game is refused."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Any

from bot.domain.refusals import RefusedError, Why
from bot.domain.tables import Standing, Status
from bot.engine.contract import AnyGame
from bot.history.record import Record
from bot.host.host import Host
from bot.host.table import Table
from bot.show.names import seat_names
from bot.show.presenter import AnyPresenter
from bot.show.replay import Listing, Step, replay_screen
from bot.show.scene import Scene
from bot.show.screen import Block, Screen

GAMES_LISTED = 20
GAMES_SEARCHED = 500


async def recent_games(host: Host, guild: int, can_see: Callable[[int], Awaitable[bool]]) -> list[Listing]:
    games: list[Listing] = []
    for finished in await host.store.results.latest(guild, GAMES_SEARCHED):
        if len(games) < GAMES_LISTED and await can_see(finished.channel):
            with suppress(RefusedError):
                games.append(Listing(finished, seat_names((await host.table(finished.table)).state)))
    return games


def record_of(table: Table) -> Record:
    state = table.state
    return Record(
        game=state.game,
        rules=state.rules,
        players=list(seat_names(state)),
        options=state.setup.options,
        seed=table.seed,
        moves=_moves(table),
        words=shown_words(table),
    )


def shown_words(table: Table) -> dict[int, str]:
    return {move: words.text for move, words in table.words.items() if words.standing is Standing.SHOWN}


def replay_at(presenter: AnyPresenter, table: Table, number: int) -> Screen:
    """Step 0 is the deal and the last is the ending. Between them is one for each move that has a line in the story."""
    moves = _moves(table)
    assert table.game is not None
    final = Scene(table.state, table.game.view(), table.log, table.words)
    log = [happening for happening in table.log if isinstance(happening, tuple)]
    told = [Step(made, presenter.narrate(final, events)) for made, events in enumerate(log, 1)]
    steps = [Step(0, ()), *(step for step in told if step.story), Step(len(moves), ())]
    number = min(number, len(steps) - 1)
    if number == len(steps) - 1:
        return replay_screen(presenter, final, steps, number, presenter.ending(final), [])

    game, made = table.dealt(), steps[number].moves_made
    for move in moves[:made]:
        game.play(game.parse_move(move))
    scene: Scene[Any] = Scene(table.state, game.view(), log[:made], table.words, game.prompts())
    board = [] if game.over else presenter.board(scene)
    return replay_screen(presenter, scene, steps, number, board, laid_bare(presenter, scene.names, game))


def laid_bare(presenter: AnyPresenter, names: Sequence[str], game: AnyGame) -> list[Block]:
    return presenter.laid_bare(names, [game.view(seat) for seat in range(game.seats)], game.report())


def _moves(table: Table) -> list[str]:
    """Replays and records both get their moves here, so this one check guards both."""
    if table.state.status is not Status.OVER:
        raise RefusedError(Why.NOT_OVER)
    return [line for line in table.lines if isinstance(line, str)]
