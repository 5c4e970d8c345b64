"""What Discord has been told about a table, as it is stored."""

from msgspec import Struct
from msgspec.structs import replace


class Post(Struct):
    """A message in a table's channel that tells its log from line `first` up to line `end`."""

    message: int
    first: int
    end: int
    quotes: dict[int, str] = {}
    """The standing of each move's words, as this message shows them."""


class HandDM(Struct):
    """The DM that holds one player's hand."""

    channel: int
    """0 while it is not known whether the DM arrived."""
    message: int


class DeliveryCursor(Struct):
    """How far Discord has been told about one table."""

    told: int = 0
    posts: int = 0
    sending: int | None = None
    """Where the post being sent ends. After a crash, its fate has to be found out."""
    board: Post | None = None
    quoting: list[Post] = []
    """Older posts that show someone's words."""
    letters: dict[int, HandDM] = {}
    unreachable: set[int] = set()
    """Players whose DMs are closed."""

    def of(self, users: set[int]) -> "DeliveryCursor":
        """Without the DMs of anyone else, such as someone who has asked to be forgotten."""
        letters = {user: letter for user, letter in self.letters.items() if user in users}
        return replace(self, letters=letters, unreachable=self.unreachable & users)
