"""One process at a time may change a database."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import filelock

from bot.commands import CommandError


@contextmanager
def sole_use(database: Path) -> Iterator[None]:
    """The system releases this lock however the process ends."""
    lock = filelock.FileLock(f"{database.resolve()}.lock", blocking=False)
    try:
        if database.is_dir():
            raise unusable(database, "it is a folder")
        lock.acquire()
    except filelock.Timeout:
        raise CommandError(f"Another Freemove is already using {database}. Stop it first.") from None
    except OSError as error:
        raise unusable(database, error.strerror) from None
    try:
        yield
    finally:
        lock.release()


def unusable(database: Path, reason: object) -> CommandError:
    return CommandError(f"{database} cannot be used: {reason}. Run `freemove doctor`.")
