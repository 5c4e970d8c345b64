"""Logging that reveals no secret at any level."""

import asyncio
import logging
import traceback
from typing import Any

from bot.settings import without_tokens
from bot.store.database import StoreError

log = logging.getLogger(__name__)


class DiscreetFormatter(logging.Formatter):
    """Shows what was raised and where, but not an exception's message, which could quote private data."""

    def format(self, record: logging.LogRecord) -> str:
        # Another handler may have left its own, full, traceback here.
        record.exc_text = None
        return without_tokens(super().format(record))

    def formatException(self, ei: Any) -> str:
        return "\nwhich led to:\n".join(_traces(ei[1]))


def start_logging(level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(DiscreetFormatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    ours = logging.getLevelNamesMapping()[level.upper()]
    # At debug level, libraries log whole messages, SQL values and tokens.
    logging.basicConfig(level=max(ours, logging.INFO), handlers=[handler])
    for package in ("bot", "cogs"):
        logging.getLogger(package).setLevel(ours)
    # It reports every failed connection as an error, with a traceback. `freemove run` has a line for the outage.
    logging.getLogger("discord.shard").disabled = True


def log_stray_error(_: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """In place of asyncio's own handler, which quotes exceptions and arguments."""
    error = context.get("exception")
    log.error("A task or callback failed" if error else context["message"], exc_info=error)


def _traces(error: BaseException | None, seen: tuple[BaseException, ...] = ()) -> list[str]:
    """A traceback for each exception in the chain, from the first cause onwards."""
    if error is None or error in seen:
        return []
    frames = "".join(traceback.format_tb(error.__traceback__))
    trace = f"Traceback (most recent call last):\n{frames}{type(error).__name__}{_safe_detail(error)}"
    return [*_traces(error.__cause__ or error.__context__, (*seen, error)), trace]


def _safe_detail(error: BaseException) -> str:
    match error:
        case object(status=int(status), code=int(code)):
            return f": HTTP {status}, code {code}"
        case StoreError():
            return f": {error}"
        case OSError(errno=int()):
            return f": errno {error.errno}"
    return ""
