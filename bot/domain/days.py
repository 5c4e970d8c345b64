"""A server's calendar. Days are numbered from 1 January 1970, and turn over at midnight in its time zone."""

from datetime import UTC, date, datetime, time, timedelta, tzinfo
from zoneinfo import ZoneInfo, available_timezones

_EPOCH = date(1970, 1, 1)
_ZONES = ["UTC", *sorted(name for name in available_timezones() if "/" in name and not name.startswith("Etc/"))]
"""Only places and UTC: "EST" ignores daylight saving, and "Etc/GMT+5" has its sign reversed."""


def zones_like(typed: str, whole: bool = False) -> list[str]:
    """The time zones whose name holds this or, if `whole`, whose name or city it is. Case and spaces do not matter."""
    key = typed.strip().replace(" ", "_").casefold()
    return [zone for zone in _ZONES if (f"/{zone.casefold()}".endswith(f"/{key}") if whole else key in zone.casefold())]


def zone_named(name: str) -> tzinfo:
    """A stored name that this machine does not know is UTC."""
    try:
        return ZoneInfo(name)
    except (LookupError, ValueError, OSError):
        return UTC


def local_day(unix: float, zone: str) -> int:
    return (datetime.fromtimestamp(unix, zone_named(zone)).date() - _EPOCH).days


def date_of(day: int) -> date:
    return _EPOCH + timedelta(day)


def midnight(day: int, zone: str) -> int:
    """The Unix time at which a day begins."""
    return int(datetime.combine(date_of(day), time(), zone_named(zone)).timestamp())


def start_of_month(unix: float, zone: str) -> int:
    day = local_day(unix, zone)
    return midnight(day - date_of(day).day + 1, zone)
