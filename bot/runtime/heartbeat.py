"""The running bot's sign of life. It goes through the event loop and the database, so it stops if either does."""

from msgspec import Struct

from bot.store.database import Database
from bot.store.documents import Documents

BEAT_SECONDS = 15
STALE_SECONDS = 3 * BEAT_SECONDS


class Heartbeat(Struct, frozen=True):
    at: float = 0
    connected: bool = False
    """On every shard."""
    tables: int = 0
    drawing: bool = True
    """False from when the drawing process hangs until its replacement is ready."""


def heartbeats(database: Database) -> Documents[Heartbeat]:
    """One document, deleted at a clean stop. Stored databases know its kind as "pulse"."""
    return Documents(database, "pulse", Heartbeat)
