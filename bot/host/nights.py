"""A gathering that repeats each week, at the same local time."""

import re
from collections.abc import Collection
from datetime import datetime, timedelta

from bot.domain.days import zone_named
from bot.domain.limits import QUIET_WEEKS, REMINDED
from bot.domain.refusals import RefusedError, Why
from bot.domain.tables import News, Person, Setup, Status, TableState, Weekly
from bot.domain.tempo import DAY, HOUR
from bot.host import lobby
from bot.host.change import Change
from bot.host.table import Table

_TIME = re.compile(r"(?P<hour>[01]?\d|2[0-3])[:.h]?(?P<minute>[0-5]\d)? ?(?:(?P<half>[ap])\.?m\.?|h|uhr)?", re.ASCII)


def next_time(weekly: Weekly, zone: str) -> float:
    """Adding weeks to a local time keeps its hour through daylight saving."""
    return (datetime.fromtimestamp(weekly.first, zone_named(zone)) + timedelta(weeks=weekly.week)).timestamp()


def wait_until(time_of_day: str, ahead: float, now: float, zone: str) -> float:
    """The seconds until that local time, on the day that is this far ahead, or the next day if it has passed."""
    found = _TIME.fullmatch(time_of_day.strip().lower())
    if not found or (found["half"] and not 1 <= int(found["hour"]) <= 12):
        raise RefusedError(Why.NOT_A_TIME)
    hour = int(found["hour"]) % 12 + 12 * (found["half"] == "p") if found["half"] else int(found["hour"])
    day = datetime.fromtimestamp(now, zone_named(zone)) + timedelta(seconds=ahead)
    then = day.replace(hour=hour, minute=int(found["minute"] or 0), second=0, microsecond=0)
    return (then + timedelta(days=then.timestamp() <= now)).timestamp() - now


def earliest(weekly: Weekly) -> float:
    """Before its next time in any zone."""
    return weekly.first + weekly.week * 7 * DAY - 2 * HOUR


def in_channel(nights: Collection[Table], channel: int | None) -> Table | None:
    return next((night for night in nights if night.state.weekly and night.state.weekly.channel == channel), None)


def begin(change: Change, person: Person, nights: Collection[Table]) -> None:
    """Make a gathering lobby the first of a weekly night. Only its host is reminded, until others ask."""
    change.require_host(person, Status.LOBBY)
    state = change.state
    if state.starts is None:
        raise RefusedError(Why.NO_TIME_SET)
    if other := in_channel(nights, state.channel):
        raise RefusedError(Why.NIGHT_EXISTS, other.state)
    night = change.open(lobby.new_table(change.table.spec, state.guild, 0, person, Setup())).state
    night.status, night.seats, night.setup = Status.CLOSED, [], Setup(language=state.setup.language)
    night.weekly, night.lineup = Weekly(state.channel, state.starts, state.id), [person.id]
    state.night = night.id


def follow(change: Change, first: TableState) -> None:
    """The first lobby's time has been changed."""
    if (weekly := change.state.weekly) and weekly.week == 1 and weekly.lobby == first.id and first.starts is not None:
        weekly.first = first.starts


def remind(change: Change, person: Person, wanted: bool) -> None:
    state = change.state
    others = [user for user in state.lineup if user != person.id]
    if wanted and not state.weekly:
        raise RefusedError(Why.NIGHT_OVER)
    if wanted and len(others) >= REMINDED:
        raise RefusedError(Why.TOO_MANY_REMINDED)
    state.lineup = [*others, person.id] if wanted else others


def may_stop(night: TableState, person: Person) -> bool:
    """Anyone may, once its host has been forgotten."""
    return person.moderator or person.id == night.host or night.host < 0


def stop(change: Change, person: Person) -> None:
    if not may_stop(change.state, person):
        raise RefusedError(Why.HOST_ONLY)
    end(change)


def end(change: Change) -> None:
    change.state.weekly, change.state.lineup = None, []


def skip(change: Change) -> None:
    """Pass over a week whose lobby could not be opened. It is not held against the players."""
    if weekly := change.state.weekly:
        weekly.week += 1


def quiet_weeks(weekly: Weekly, newest: TableState, last: TableState, played_late: bool) -> int:
    """`last` is the last lobby that it opened, and `newest` the newest table that followed from it."""
    came = played_late or last.began is not None or bool(last.teams) or newest.id != last.id
    return 0 if came else weekly.quiet + 1


def open_lobby(change: Change, channel: int, newest: Table, setup: Setup, quiet: int) -> None:
    """It carries on the series, and whoever joins first hosts it."""
    night = change.state
    if not (weekly := night.weekly):
        raise RefusedError(Why.NIGHT_OVER)
    opened = change.open(lobby.new_table(newest.spec, night.guild, channel, lobby.NOBODY, setup))
    state = opened.state
    state.setup, state.night, state.touched, state.host_seen = setup, night.id, change.now, change.now
    state.rematch_of, state.series = newest.id, newest.state.series
    lobby.copy_rules(opened, newest)
    state.lineup = [user for user in night.lineup if user not in state.barred and state.admits(user)]
    opened.announce(News.GAME_NIGHT if quiet + 1 < QUIET_WEEKS else News.LAST_NIGHT)
    weekly.lobby, weekly.week, weekly.quiet = state.id, weekly.week + 1, quiet
