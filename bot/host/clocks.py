"""Deadlines: setting them, pausing them, and what happens when they pass."""

from bot.domain.refusals import RefusedError, Why
from bot.domain.tables import Clock, News, Pause, Person, Presence, Status
from bot.domain.tempo import MISSES_ALLOWED, PAUSES_ALLOWED, RETRY_AT_LEAST
from bot.engine.contract import Prompt, Wait
from bot.host import seating
from bot.host.change import Change
from bot.host.table import Table, clock_key

REMINDER_AT = 2 / 3
"""How much of the time has gone when the one reminder comes."""


def wind(change: Change) -> None:
    """Start a clock for each new prompt that a person owes an answer to."""
    table, state, now = change.table, change.state, change.clock_time
    _stop_draft_clocks(change)
    for prompt in table.prompts():
        if table.for_computer(prompt):
            continue
        if prompt.seat is not None:
            state.seats[prompt.seat].covered = None
        key = clock_key(prompt.seat, prompt.wait)
        clock = state.clocks.get(key)
        if clock is None or clock.span != prompt.span:
            allowed = table.timeouts.allowed(prompt)
            remind = None if prompt.wait in (Wait.RACE, Wait.REVIEW) else now + allowed * REMINDER_AT
            state.clocks[key] = Clock(prompt.span, now + allowed, remind)


def _stop_draft_clocks(change: Change) -> None:
    """All the tries at one invented move share a clock, which stands still while others are awaited."""
    drafting = {prompt.seat for prompt in change.table.prompts() if prompt.wait is Wait.DRAFT}
    for seat in range(len(change.state.seats)):
        clock = change.state.clocks.get(clock_key(seat, Wait.DRAFT))
        if clock and seat not in drafting and clock.stopped is None:
            clock.stopped = change.clock_time
        elif clock and seat in drafting and clock.stopped is not None:
            _postpone(clock, change.clock_time - min(clock.stopped, clock.due - RETRY_AT_LEAST))
            clock.stopped = None


def next_due(table: Table, lost: float = 0) -> float | None:
    """When `expire` next has something to do. `lost` is how far Unix time is ahead of uptime."""
    state = table.state
    if not state.live:
        return None
    if state.pause:
        return state.pause.until
    if state.starts is not None:
        return state.starts - lost
    if table.running:
        return min((clock.remind or clock.due for _, clock in table.ticking()), default=None)
    idle = state.touched + table.idle_limit
    return min(idle, state.host_seen + table.timeouts.lobby_host) if len(state.people) > 1 else idle


def expire(change: Change) -> None:
    """Act on every deadline that has passed."""
    table, state, now = change.table, change.state, change.now
    due = next_due(table, change.lost)
    if due is None or due > now:
        return
    if state.pause:
        _unpause(change)
    elif state.starts is not None:
        state.starts, state.touched, state.host_seen = None, now, now
        change.announce(News.GATHERED)
    elif not table.running and now >= state.touched + table.idle_limit:
        change.close(News.IDLE if state.status is Status.LOBBY else News.DESERTED)
    elif not table.running:
        seating.pass_hosting(change)
    else:
        for prompt, clock in table.ticking():
            # An earlier time-out may have closed the vote that this prompt belonged to.
            if table.prompt_for(prompt.seat) == prompt:
                _check(change, prompt, clock)


def _check(change: Change, prompt: Prompt, clock: Clock) -> None:
    if clock.due <= change.now:
        if prompt.wait is Wait.TURN and prompt.seat is not None:
            _miss(change, prompt.seat, prompt.span)
        else:
            if prompt.wait is Wait.DRAFT and prompt.seat is not None:
                change.announce(News.TIMED_OUT, change.state.seats[prompt.seat].user)
            change.play(change.game.timeout_move(prompt.seat))
    elif clock.remind is not None and clock.remind <= change.now and prompt.seat is not None:
        clock.remind = None
        change.announce(News.REMINDED, change.state.seats[prompt.seat].user)


def _miss(change: Change, number: int, span: int) -> None:
    seat = change.state.seats[number]
    seat.misses += 1
    if seat.misses < MISSES_ALLOWED:
        seat.covered = span
        change.announce(News.MISSED, seat.user)
    else:
        seat.presence = Presence.AWAY
        change.announce(News.AWAY, seat.user)
        # If they were the last, the wait for someone to return starts now.
        change.state.touched = change.now


def pause(change: Change, person: Person) -> None:
    change.require_host(person, Status.PLAYING, or_moderator=True)
    state = change.state
    if state.pause:
        raise RefusedError(Why.PAUSED)
    if state.pauses_taken >= PAUSES_ALLOWED:
        raise RefusedError(
            Why.NO_PAUSES_LEFT_TO_STAY if seating.leaving_is_final(state, person.id) else Why.NO_PAUSES_LEFT
        )
    state.pauses_taken += 1
    state.pause = Pause(change.now, change.now + change.table.timeouts.pause)
    change.announce(News.PAUSED)


def resume(change: Change, person: Person) -> None:
    change.require_host(person, Status.PLAYING, or_moderator=True)
    if not change.state.pause:
        raise RefusedError(Why.NOT_PAUSED)
    _unpause(change)


def _unpause(change: Change) -> None:
    pause, change.state.pause = change.state.pause, None
    if pause:
        refund(change, change.now - pause.since)
    change.announce(News.RESUMED)


def refund(change: Change, seconds: float) -> None:
    """Push every deadline back, for time in which nobody could move."""
    state = change.state
    state.touched = min(state.touched + seconds, change.now)
    state.host_seen = min(state.host_seen + seconds, change.now)
    for clock in state.clocks.values():
        _postpone(clock, seconds)


def refund_player(change: Change, user: int, seconds: float) -> None:
    """Push one player's deadlines back, for time in which their hand could not be sent."""
    seat = change.state.seat_of(user)
    for prompt, clock in change.table.ticking():
        if seat is not None and prompt.seat == seat:
            _postpone(clock, seconds)


def _postpone(clock: Clock, seconds: float) -> None:
    clock.due += seconds
    clock.remind = clock.remind and clock.remind + seconds
    clock.stopped = None if clock.stopped is None else clock.stopped + seconds
