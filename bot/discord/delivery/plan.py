"""Which request a message needs next, from what it should show and what is known of it.

Any request can take effect and still fail, and the process can die at any point. So nothing counts as known until
Discord has answered, and a new message is recorded as unsettled before it is sent.
"""

from enum import Enum, auto

from msgspec import Struct

from bot.domain.delivery_cursor import Stamp
from bot.show.screen import Screen


class Verb(Enum):
    SEND = auto()
    FIND = auto()
    """Look in the channel's history for a message that may have been sent."""
    EDIT = auto()
    DELETE = auto()


class Content(Struct, frozen=True):
    screen: Screen
    facts: frozenset[object] = frozenset()
    """What play needs it to be right about. Any other change to the screen is tidying."""
    quotes: dict[int, str] = {}
    """The clearance of each move's words that it shows."""
    end: int = 0
    """Where its part of the log ends."""
    notifies: list[tuple[str, Stamp]] = []
    """The notifications that it gives. Such a message is sent as plain text, and then edited."""


class Wanted(Struct, frozen=True):
    content: Content | None
    """None if there should be no message."""
    new_message: bool = False
    """Whether one should be sent to take this one's place."""
    more_to_tell: bool = False
    """Whether the log goes on past the lines that this message is recorded as telling."""
    misquoted: bool = False
    """Whether it may show words that have been struck or released since."""


class Known(Struct, frozen=True):
    editable: bool
    """Whether the message exists, and Discord has not refused to change it."""
    screen: Screen | None = None
    """What it shows, if that is certain."""
    facts: frozenset[object] = frozenset()
    unsettled: bool = False
    """Whether a new message may or may not have been sent."""
    searched: bool = False
    """Whether the last request looked for that one in vain."""
    token: bool = False
    """Whether an interaction's token can edit or delete it, outside Discord's global limit."""
    token_sends: bool = False


class Request(Struct, frozen=True):
    verb: Verb
    content: Content | None
    by_token: bool
    essential: bool
    """Whether play needs it. Tidying spends only the requests that are left over."""


def next_request(wanted: Wanted, known: Known) -> Request | None:
    content = wanted.content

    def request(verb: Verb, essential: bool = True) -> Request:
        possible = known.token_sends if verb is Verb.SEND else verb is not Verb.FIND
        return Request(verb, content, known.token and possible, essential)

    if known.editable and wanted.misquoted:
        return request(Verb.EDIT if content else Verb.DELETE)
    if known.unsettled:
        # A nonce stops the repeat from being doubled, but only for a few minutes.
        return request(Verb.SEND if known.searched else Verb.FIND)
    if wanted.new_message:
        # An unanswered edit may have added lines, which the new message would tell again.
        in_doubt = known.editable and known.screen is None and wanted.more_to_tell
        return request(Verb.EDIT if in_doubt else Verb.SEND)
    if not known.editable:
        return None
    if content is None:
        return request(Verb.DELETE, essential=False)
    if content.screen != known.screen:
        return request(Verb.EDIT, essential=not content.facts <= known.facts)
    return None
