"""Worker processes that end with the one that started them."""

import os
import signal
from multiprocessing import parent_process
from threading import Thread


def follow_parent() -> None:
    """A worker's initializer: it ignores Ctrl-C, and exits when its parent does."""
    # Ctrl-C then stops the program once, without a traceback from each worker.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A pool's workers would wait for ever for a parent that was killed."""
    if parent := parent_process():
        parent.join()
        os._exit(1)
