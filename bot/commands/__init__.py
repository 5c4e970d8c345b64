"""The subcommands of `freemove`. Each module has `configure(parser)` and `run(args)`."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.store.database import StoreError


class CommandError(Exception):
    """Ends the command, with each argument as one line on standard error."""


@contextmanager
def failing_as(what: object) -> Iterator[None]:
    """A fault of a file or a database ends the command, with these words before its cause."""
    try:
        yield
    except (StoreError, OSError) as error:
        raise CommandError(f"{what}: {error.strerror if isinstance(error, OSError) else error}.") from None
