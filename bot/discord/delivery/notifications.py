"""Who is owed a push notification, and when. Nothing else that a table sends makes a sound."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from bot.domain.delivery_cursor import Stamp
from bot.domain.tables import Status, Tempo
from bot.domain.tempo import MINUTE
from bot.engine.contract import Wait
from bot.host.table import Table, clock_key

QUIET_SECONDS = {Wait.TURN: 45, Wait.BALLOT: 30, Wait.DRAFT: 2 * MINUTE}
"""How long someone gets to answer unprompted, from the question or their last tap."""
PLAYING_ALONG = 2 * MINUTE
"""At slow tempos, only someone who has tapped their hand this recently gets that time."""


class Notification(Struct, frozen=True):
    key: str
    """It goes by the seat, so leaving and sitting down again brings no second one."""
    stamp: Stamp
    user: int | None
    """None for the moderators."""
    at: float
    """In uptime."""


def notifications(table: Table, tapped: Mapping[int, float]) -> Iterator[Notification]:
    """All that the table calls for as it stands, sent or not. `tapped` is when each user last tapped their hand."""
    state = table.state

    def at_once(user: int, since: float) -> bool:
        return state.setup.tempo is not Tempo.LIVE and not (user in tapped and tapped[user] > since - PLAYING_ALONG)

    if state.status is Status.OVER:
        for user in state.people:
            if at_once(user, state.saved):
                yield Notification(f"{state.seat_of(user)} over", Stamp(0), user, 0)
    for prompt, clock in table.ticking():
        key = clock_key(prompt.seat, prompt.wait)
        if prompt.seat is None:
            yield Notification(key, Stamp(clock.span), None, 0)
        elif prompt.wait in QUIET_SECONDS and (player := state.seats[prompt.seat].user):
            asked, last_warning = clock.due - table.timeouts.allowed(prompt), clock.remind is None
            quiet_until = max(asked, tapped.get(player, 0)) + QUIET_SECONDS[prompt.wait]
            at = 0 if last_warning or at_once(player, asked) else quiet_until
            yield Notification(key, Stamp(clock.span, last_warning), player, at)
