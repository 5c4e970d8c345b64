"""Options and house rules that a server has saved under a name."""

from msgspec import Struct, field

from bot.domain.tables import Clearance
from bot.engine.options import Options

NAME_LENGTH = 40


class SavedVariant(Struct, frozen=True):
    name: str
    author: int
    rules: tuple[tuple[str, str], ...]
    """Each rule as a move in its game's notation, and the words that were typed for it."""
    clearance: Clearance = field(default=Clearance.SHOWN, name="standing")
    """Of the name and all the words."""
    options: Options = {}
    id: int = 0
    """Given by the store."""
