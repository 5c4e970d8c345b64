"""What Discord has been told about a table, as it is stored."""

from collections.abc import Iterable

from msgspec import Struct, field
from msgspec.structs import replace

UNKNOWN = "unknown"
"""The clearance of words that a post may or may not show. The post is then rewritten."""
UNSETTLED = 0
"""The channel of a DM that may or may not have arrived. Its message is the one that it replaces, if any."""


class Post(Struct):
    """A message in a table's channel that tells its log from line `first` up to line `end`."""

    message: int
    first: int
    end: int
    quotes: dict[int, str] = {}
    """The clearance of each move's words, as this message shows them."""


class HandDM(Struct):
    """The DM that holds one player's hand."""

    channel: int
    message: int


class Stamp(Struct, frozen=True, order=True, array_like=True):
    """Which wait a notification was for. Each gets one, and then a last warning."""

    span: int
    last_warning: bool = False


class DeliveryCursor(Struct):
    """How far Discord has been told about one table. Only its own methods change it."""

    told: int = 0
    posts: int = 0
    sending: int | None = None
    """Where the post being sent ends. After a crash, its fate has to be found out."""
    board: Post | None = None
    quoting: list[Post] = []
    """Older posts that show someone's words."""
    hands: dict[int, HandDM] = field(default_factory=dict, name="letters")
    """Each player's hand, by user id."""
    unreachable: set[int] = set()
    """Players whose DMs are closed."""
    to_shrink: list[Post] = []
    """Older posts that still look like the board."""
    notified: dict[str, Stamp] = {}
    """The latest notification of each kind for each seat."""
    replaced: dict[int, list[HandDM]] = {}
    """Each player's earlier DMs, until they are deleted."""
    set_aside: bool = False
    """Whether the players have been told that their table cannot be read."""

    @classmethod
    def rebuilt(cls, told: int, revision: int, users: Iterable[int]) -> "DeliveryCursor":
        """In place of a damaged one. A new board follows, under a number not yet used, and DMs are looked for."""
        return cls(told, posts=revision * 1000, hands={user: HandDM(UNSETTLED, 0) for user in users})

    @property
    def old_posts(self) -> list[Post]:
        return [*self.quoting, *self.to_shrink]

    def old_post(self, message: int) -> Post | None:
        return next((post for post in self.old_posts if post.message == message), None)

    def of(self, users: set[int]) -> "DeliveryCursor":
        """Without the DMs of anyone else, such as someone who has asked to be forgotten."""
        hands = {user: dm for user, dm in self.hands.items() if user in users}
        replaced = {user: dms for user, dms in self.replaced.items() if user in users and dms}
        return replace(self, hands=hands, replaced=replaced, unreachable=self.unreachable & users)

    def begin_post(self, end: int) -> int:
        """Returns where the post ends. One that has been begun already keeps its lines."""
        self.sending = end if self.sending is None else self.sending
        return self.sending

    def post_arrived(self, post: Post, shrink_last: bool = True) -> None:
        if self.board and shrink_last:
            self.to_shrink.append(self.board)
        self.set_aside = False
        self.board, self.told, self.sending, self.posts = post, post.end, None, self.posts + 1

    def begin_edit(self, post: Post, quotes: dict[int, str]) -> None:
        post.quotes |= {move: UNKNOWN for move, clearance in quotes.items() if post.quotes.get(move) != clearance}

    def board_edited(self, end: int, quotes: dict[int, str]) -> None:
        assert self.board
        self.board.end, self.board.quotes, self.told = end, dict(quotes), end

    def post_shrunk(self, post: Post, quotes: dict[int, str]) -> None:
        """From now on it is remembered only if it shows someone's words."""
        self.to_shrink = [each for each in self.to_shrink if each.message != post.message]
        self.quoting = [each for each in self.quoting if each.message != post.message]
        self.quoting += [replace(post, quotes=quotes)] if quotes else []

    def owes(self, key: str, stamp: Stamp) -> bool:
        last = self.notified.get(key)
        return last is None or last.span != stamp.span or last < stamp

    def notified_of(self, key: str, stamp: Stamp) -> None:
        self.notified[key] = stamp

    def told_set_aside(self) -> None:
        self.set_aside = True

    def begin_dm(self, user: int) -> HandDM:
        self._put_dm(user, HandDM(UNSETTLED, self.hands[user].message if user in self.hands else 0))
        return self.hands[user]

    def dm_arrived(self, user: int, dm: HandDM) -> None:
        self._put_dm(user, dm)
        self.dms_opened(user)

    def dm_unwanted(self, user: int) -> None:
        self._put_dm(user, None)

    def dm_deleted(self, user: int, dm: HandDM) -> None:
        self.replaced[user] = [each for each in self.replaced[user] if each != dm]

    def dm_refused(self, user: int) -> None:
        """If a new DM was refused, the last one is the hand again. If an edit was, there is none to keep up."""
        known = self.hands.pop(user, None)
        if known and known.channel == UNSETTLED:
            self.hands[user] = self.replaced[user].pop() if self.replaced.get(user) else known
        self.unreachable.add(user)

    def dms_opened(self, user: int) -> None:
        self.unreachable.discard(user)

    def _put_dm(self, user: int, dm: HandDM | None) -> None:
        known = self.hands.pop(user, None)
        earlier = [*self.replaced.get(user, ()), *([known] if known and known.channel != UNSETTLED else ())]
        self.replaced[user] = [each for each in earlier if each != dm]
        if dm:
            self.hands[user] = dm
