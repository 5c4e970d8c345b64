"""What Discord has been told about a table, as it is stored."""

from msgspec import Struct
from msgspec.structs import replace

UNKNOWN = "unknown"
"""The standing of words that a post may or may not show. The post is then rewritten."""
UNSETTLED = 0
"""The channel of a DM that may or may not have arrived. Its message is the one that it replaces, if any."""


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
    message: int


class DeliveryCursor(Struct):
    """How far Discord has been told about one table. Only its own methods change it."""

    told: int = 0
    posts: int = 0
    sending: int | None = None
    """Where the post being sent ends. After a crash, its fate has to be found out."""
    board: Post | None = None
    quoting: list[Post] = []
    """Older posts that show someone's words."""
    letters: dict[int, HandDM] = {}
    """Each player's hand, by user id."""
    unreachable: set[int] = set()
    """Players whose DMs are closed."""

    def of(self, users: set[int]) -> "DeliveryCursor":
        """Without the DMs of anyone else, such as someone who has asked to be forgotten."""
        letters = {user: letter for user, letter in self.letters.items() if user in users}
        return replace(self, letters=letters, unreachable=self.unreachable & users)

    def begin_post(self, end: int) -> None:
        self.sending = end

    def post_arrived(self, post: Post) -> None:
        if self.board and self.board.quotes:
            self.quoting.append(self.board)
        self.board, self.told, self.sending, self.posts = post, post.end, None, self.posts + 1

    def post_lost(self) -> None:
        """The post arrived and was deleted, so its number, which is its nonce, cannot be used again."""
        self.posts, self.sending = self.posts + 1, None

    def begin_edit(self, post: Post, quotes: dict[int, str]) -> None:
        post.quotes |= {move: UNKNOWN for move, standing in quotes.items() if post.quotes.get(move) != standing}

    def edit_arrived(self, post: Post, quotes: dict[int, str]) -> None:
        post.quotes = quotes

    def begin_dm(self, user: int) -> HandDM:
        self.letters[user] = HandDM(UNSETTLED, self.letters[user].message if user in self.letters else 0)
        return self.letters[user]

    def dm_arrived(self, user: int, dm: HandDM) -> None:
        self.letters[user] = dm
        self.dms_opened(user)

    def dm_removed(self, user: int) -> None:
        del self.letters[user]

    def dms_closed(self, user: int) -> None:
        self.unreachable.add(user)

    def dms_opened(self, user: int) -> None:
        self.unreachable.discard(user)
