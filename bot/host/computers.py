"""Computer players' moves."""

import logging

from bot.engine.contract import Prompt
from bot.engine.dice import Dice
from bot.host.change import Change
from bot.host.table import Table

log = logging.getLogger(__name__)


def due(table: Table) -> bool:
    return table.running and any(map(table.for_computer, table.prompts()))


def run(change: Change) -> None:
    """Play for computers until only people are awaited, or the computers are waiting for them."""
    table = change.table
    while due(table):
        prompts = table.prompts()
        if any(_answer(change, prompt) for prompt in prompts if table.for_computer(prompt)):
            continue
        if not all(map(table.for_computer, prompts)):
            return
        # They are all waiting for each other, and no clock would ever free them.
        change.play(change.game.timeout_move(prompts[0].seat))


def _answer(change: Change, prompt: Prompt) -> bool:
    table, game, seat = change.table, change.game, prompt.seat
    assert seat is not None
    player = table.spec.players[change.state.seats[seat].level]
    try:
        move = player(game.view(seat), table.events(), table.company(), Dice(table.seed, f"computer {game.moves_made}"))
        if move is None:
            return False
        change.play(move)
    except Exception:
        # A faulty player must not stop a game.
        log.exception("A computer player failed at table %s", table.id)
        change.play(game.timeout_move(seat))
    return True
