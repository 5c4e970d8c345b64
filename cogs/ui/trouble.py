"""What Discord's errors mean for us."""

from enum import IntEnum

import aiohttp
import discord

from bot.store.database import StoreError

FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError, TimeoutError)
"""Every way that a request can fail. discord.py lets a reset connection through as it is."""
SETBACKS = (*FAILURES, StoreError)
LONGEST_WAIT = 60


class Code(IntEnum):
    UNKNOWN_CHANNEL = 10003
    UNKNOWN_GUILD = 10004
    UNKNOWN_MEMBER = 10007
    UNKNOWN_MESSAGE = 10008
    TOO_MANY_OLD_EDITS = 30046
    OPENING_DMS_TOO_FAST = 40003
    ALREADY_ACKNOWLEDGED = 40060
    DMS_CLOSED = 50007
    MISSING_PERMISSIONS = 50013
    THREAD_ARCHIVED = 50083
    NO_MUTUAL_GUILD = 50278


def code_of(error: BaseException) -> int | None:
    return error.code if isinstance(error, discord.HTTPException) else None


def passing(error: BaseException) -> bool:
    """Whether the same request may well succeed later."""
    return not isinstance(error, discord.HTTPException) or error.status == 429 or error.status >= 500


def backoff(failures: int) -> float:
    return float(min(2 ** min(failures - 1, 10), LONGEST_WAIT))


def describe(error: BaseException) -> str:
    """For the log. Discord's own text can quote the request, and so a hand."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return f"database: {error}" if isinstance(error, StoreError) else type(error).__name__
