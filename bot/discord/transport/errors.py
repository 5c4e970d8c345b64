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
    EXPLICIT_CONTENT = 20009
    TOO_MANY_OLD_EDITS = 30046
    OPENING_DMS_TOO_FAST = 40003
    ALREADY_ACKNOWLEDGED = 40060
    MISSING_ACCESS = 50001
    MISSING_PERMISSIONS = 50013
    THREAD_ARCHIVED = 50083
    UPLOADS_RESTRICTED = 400001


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
        limited = error.status == 429 and error.code != Code.TOO_MANY_OLD_EDITS
        return limited or error.status >= 500 or error.code == Code.OPENING_DMS_TOO_FAST
    return isinstance(error, RECOVERABLE)


def invalid_body(error: discord.HTTPException) -> bool:
    """Whether Discord objects to something in the message, as opposed to where or when it was sent."""
    other_causes = (Code.TOO_MANY_OLD_EDITS, Code.OPENING_DMS_TOO_FAST, Code.ALREADY_ACKNOWLEDGED, Code.THREAD_ARCHIVED)
    return error.status == 400 and error.code not in other_causes


def files_refused(error: discord.HTTPException) -> bool:
    """Whether the same message may be accepted without its files."""
    return error.status == 413 or error.code in (
        Code.UPLOADS_RESTRICTED,
        Code.EXPLICIT_CONTENT,
        Code.MISSING_PERMISSIONS,
    )


async def raise_old_edit_quota(_session: object, _context: object, request: aiohttp.TraceRequestEndParams) -> None:
    """A hook on every response. discord.py would sleep out this 429 for minutes, with other edits behind it."""
    response = request.response
    if response.status == 429 and response.content_type == "application/json":
        body = await response.json()
        if body.get("code") == Code.TOO_MANY_OLD_EDITS:
            raise discord.HTTPException(response, body)


def backoff(error: BaseException, failing_for: float) -> float:
    """Seconds to wait: exponential back-off, capped at a minute for a transient error and a day for any other."""
    least, most = (SHORTEST_WAIT, LONGEST_WAIT) if transient(error) else (LONGEST_WAIT, DAY)
    return min(max(failing_for, least), most)


def describe(error: BaseException) -> str:
    """For the log. Discord's own text can quote the request, and so a hand."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    if isinstance(error, aiohttp.ClientResponseError):
        return f"HTTP {error.status}"
    return f"database: {error}" if isinstance(error, StoreError) else type(error).__name__
