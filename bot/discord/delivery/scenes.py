"""From a table to what one reader may know of it. This is the only way from the game to a screen."""

from typing import Any

from bot.host.host import Host
from bot.host.table import Table
from bot.show.scene import Awaited, Scene


def scene_of(host: Host, table: Table, user: int | None = None, **extras: Any) -> Scene[Any]:
    """A user who holds no seat gets the public view."""
    state, on_the_wall = table.state, host.time.on_the_wall
    seat = None if user is None else state.seat_of(user)
    return Scene(
        state,
        table.game and table.game.view(seat),
        table.log,
        table.words,
        table.prompts(),
        [Awaited(prompt, on_the_wall(clock.due)) for prompt, clock in table.ticking()],
        on_the_wall(state.pause.until) if state.pause else None,
        seat=seat,
        draft=None if user is None else state.drafts.get(user),
        **extras,
    )
