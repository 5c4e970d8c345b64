"""Computer players' moves."""

import logging
import math
from time import thread_time

from bot.engine.contract import Prompt
from bot.engine.dice import Dice
from bot.engine.errors import Foul, IllegalMoveError
from bot.host.change import Change
from bot.host.table import Table

log = logging.getLogger(__name__)


def due(table: Table) -> bool:
    return table.running and any(map(table.for_computer, table.prompts()))


def run(change: Change, seconds: float = math.inf) -> None:
    """Play for computers until only people are awaited, the computers are waiting for them, or the time is spent."""
    table, until = change.table, thread_time() + seconds
    while due(table):
        if thread_time() > until:
            change.unfinished = True
            return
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
    player, view, events = table.spec.players[change.state.seats[seat].level], game.view(seat), table.events()
    made = game.moves_made
    try:
        move = player(view, events, table.company(), Dice(table.seed, f"computer {made}"))
        if move is None:
            return False
        if move.seat != seat:
            raise IllegalMoveError(Foul.NOT_YOUR_TURN)
    except Exception:
        log.exception("A computer player failed at table %s", table.id)
        move = game.timeout_move(seat)
    try:
        change.play(move)
    except IllegalMoveError:
        # A refusal leaves the game unchanged. Any other error may not, so it drops the whole change.
        if game.moves_made != made:
            raise
        log.exception("A computer player failed at table %s: its move was refused", table.id)
        change.play(game.timeout_move(seat))
    return True
