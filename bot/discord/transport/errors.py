"""What Discord's errors mean for us."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum

import aiohttp
import discord

from bot.domain.tempo import DAY
from bot.store.database import StoreError

FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError, TimeoutError)
"""Every way that a request can fail. discord.py lets a reset connection through as it is."""
RECOVERABLE = (*FAILURES, StoreError)
SHORTEST_WAIT = 1
LONGEST_WAIT = 60


class Code(IntEnum):
    UNKNOWN_CHANNEL = 10003
    UNKNOWN_GUILD = 10004
    UNKNOWN_MEMBER = 10007
    UNKNOWN_MESSAGE = 10008
    TOO_MANY_OLD_EDITS = 30046
    ALREADY_ACKNOWLEDGED = 40060
    MISSING_ACCESS = 50001
    MISSING_PERMISSIONS = 50013
    THREAD_ARCHIVED = 50083


def code_of(error: BaseException) -> int | None:
    return error.code if isinstance(error, discord.HTTPException) else None


@contextmanager
def ignoring(*codes: Code) -> Iterator[None]:
    """Like `contextlib.suppress`, for Discord's error codes."""
    try:
        yield
    except discord.HTTPException as error:
        if error.code not in codes:
            raise


def transient(error: BaseException) -> bool:
    """Whether the same request may well succeed soon."""
    if isinstance(error, discord.HTTPException):
        return error.status == 429 or error.status >= 500
    return isinstance(error, RECOVERABLE)


def backoff(error: BaseException, failing_for: float) -> float:
    """Seconds to wait: exponential back-off, capped at a minute for a transient error and a day for any other."""
    least, most = (SHORTEST_WAIT, LONGEST_WAIT) if transient(error) else (LONGEST_WAIT, DAY)
    return min(max(failing_for, least), most)


def describe(error: BaseException) -> str:
    """For the log. Discord's own text can quote the request, and so a hand."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return f"database: {error}" if isinstance(error, StoreError) else type(error).__name__
