"""One process at a time may change a database."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import filelock

from bot.commands import CommandError
from bot.store.database import StoreError, store_errors
from bot.store.inspection import lock_file


@contextmanager
def sole_use(database: Path) -> Iterator[None]:
    """The system releases this lock however the process ends."""
    lock = filelock.FileLock(lock_file(database), blocking=False)
    try:
        with store_errors(), suppress(filelock.Timeout):
            if database.is_dir():
                raise StoreError("it is a folder")
            lock.acquire()
        if not lock.is_locked:
            raise CommandError(f"Another Freemove is already using {database}. Stop it first.")
        yield
    except StoreError as error:
        raise CommandError(f"{database} cannot be used: {error}. Run `freemove doctor`.") from None
    finally:
        lock.release()
