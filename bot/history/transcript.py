"""A record, told as plain text. It is for the command line, so it stays in English."""

from collections.abc import Sequence
from typing import Any

from bot.domain.tables import Setup, Sitting, TableState, Words, detached_table
from bot.engine.contract import AnyGame
from bot.games import GAMES
from bot.history.record import Record
from bot.history.replay import laid_bare
from bot.show.presenter import AnyPresenter
from bot.show.scene import Scene
from bot.show.screen import Block, plain
from bot.show.text import listed


def told(record: Record) -> str:
    game = record.start()
    dealt = game.copy()
    log = [tuple(events) for events in record.play_out(game)]
    words = {move: Words(0, text) for move, text in record.words.items()}
    scene = Scene(_table(record, game), game.view(), log, words, game.prompts())
    presenter = GAMES[game.name].presenter
    deal, last = laid_bare(presenter, scene.at(0).names, dealt), laid_bare(presenter, scene.names, game)
    return plain(_retelling(presenter, scene, deal, last))


def _table(record: Record, game: AnyGame) -> TableState:
    """A table with a user for each name that a seat has had."""
    state = detached_table(game.name, record.players, Setup(game.options))
    users = {(seat, name): seat + 1 for seat, name in enumerate(record.players)}
    state.sittings = [Sitting(seat, 0, user) for (seat, _), user in users.items()]
    for change in sorted(record.seat_changes, key=lambda change: change.move):
        user = users.setdefault((change.seat, change.name), len(users) + 1)
        state.names[user], state.seats[change.seat].user = change.name, user
        state.sittings.append(Sitting(change.seat, change.move, user, change.computer))
    for number, move in enumerate(record.moves):
        if (seat := game.parse_move(move).seat) is not None:
            state.sitting(seat, number).moves += 1
    return state


def _retelling(presenter: AnyPresenter, scene: Scene[Any], deal: Sequence[Block], last: Sequence[Block]) -> list[Block]:
    """`deal` and `last` are the cards laid bare before the first move and after the last."""
    story = [
        line
        for move, events in scene.moves()
        for line in (*_arrivals(scene, move), *presenter.narrate(scene.at(move), events))
    ]
    options = ", ".join(f"{name}={value}" for name, value in scene.state.setup.options.items())
    blocks: list[Block] = [f"## {presenter.title}, with {listed(scene.credits)}"]
    blocks += [f"Options: {options}"] if options else []
    blocks += ["", "### The deal", *deal, ""]
    blocks += ["### The play", *story, ""] if story else []
    if not scene.prompts:
        return [*blocks, *presenter.ending(scene), "", "### Details", *presenter.details(scene)]
    return [*blocks, "### The game is not over", *presenter.details(scene), *(["", *last] if scene.log else [])]


def _arrivals(scene: Scene[Any], move: int) -> list[str]:
    seats = [sitting.seat for sitting in scene.state.sittings if move and sitting.since == move]
    return [f"Seat {seat + 1} is now played by {scene.name_at(seat, move)}." for seat in seats]
