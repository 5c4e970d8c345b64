"""House rules that a server has saved under a name."""

from msgspec import Struct

from bot.domain.tables import Standing

NAME_LENGTH = 40


class SavedVariant(Struct, frozen=True):
    name: str
    author: int
    rules: tuple[tuple[str, str], ...]
    """Each rule as a move in its game's notation, and the words that were typed for it."""
    standing: Standing = Standing.SHOWN
    """Of the name and all the words."""
    id: int = 0
    """Given by the store."""
