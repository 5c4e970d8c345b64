"""One process at a time may change a database."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import filelock

from bot.commands import CommandError
from bot.store.database import StoreError
from bot.store.inspection import lock_file


@contextmanager
def sole_use(database: Path) -> Iterator[None]:
    """The system releases this lock however the process ends."""
    lock = filelock.FileLock(lock_file(database), blocking=False)
    try:
        if database.is_dir():
            raise _unusable(database, "it is a folder")
        lock.acquire()
    except filelock.Timeout:
        raise CommandError(f"Another Freemove is already using {database}. Stop it first.") from None
    except OSError as error:
        if isinstance(error, PermissionError) and os.path.lexists(lock.lock_file):
            cause = f"{lock.lock_file} is not writable, as happens after a run with sudo"
            raise CommandError(f"{cause}. Stop any running bot and delete that file.") from None
        raise _unusable(database, error.strerror) from None
    try:
        yield
    except StoreError as error:
        raise _unusable(database, error) from None
    finally:
        lock.release()


def _unusable(database: Path, reason: object) -> CommandError:
    return CommandError(f"{database} cannot be used: {reason}. Run `freemove doctor`.")
