"""What a server's managers and each person have chosen. These are stored as JSON, so a new field needs a default."""

from msgspec import Struct

from bot.domain.tables import Setup


class ServerSettings(Struct, frozen=True):
    moderator_role: int | None = None
    hold_words: bool = False
    channels: frozenset[int] = frozenset()
    """Where tables may be opened, with their threads. Empty is anywhere."""
    defaults: dict[str, Setup] = {}
    """By game."""
    language: str | None = None
    lobby_role: int | None = None
    """The one role that a lobby may ping."""
    time_zone: str = "UTC"
    """An IANA name."""
    blocked_words: tuple[str, ...] = ()


class Preferences(Struct, frozen=True):
    dms: bool = True
    pictures: bool = True
    hints: bool = True
    language: str | None = None
    spell_cards: bool = False
    leaderboard: bool = True
    confirm: bool = False
    """Whether every card asks before it is played."""
    one_taps: int = 0
    """How many cards they have played on one tap, up to two. After the first, their hand says how to be asked."""
