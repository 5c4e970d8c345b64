"""Whether typed words wait for a moderator before they are shown. Discord's AutoMod does not screen a bot's posts."""

import re
import unicodedata
from collections.abc import Awaitable, Callable, Sequence

from msgspec import Struct

from bot.domain.tables import Clearance, Words
from bot.domain.text import clean
from bot.store.store import Store


class Keywords(Struct, frozen=True):
    """As in AutoMod, each matches whole words in any case, unless a * at either end stands for the rest of one."""

    blocked: Sequence[str]
    allowed: Sequence[str] = ()

    def match(self, text: str) -> bool:
        text = f" {_spaced(text)} "
        for allowed in filter(None, map(_needle, self.allowed)):
            text = text.replace(allowed, "  ")
        return any(blocked in text for blocked in filter(None, map(_needle, self.blocked)))


class Screening:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.automod: Callable[[int], Awaitable[Sequence[Keywords]]] | None = None
        """Gives a server's own keyword rules, if the bot may read them."""

    async def screen(self, guild: int) -> Callable[[str], bool]:
        """Tells whether this server holds a text."""
        settings = await self._store.servers.get(guild)
        rules = [Keywords(settings.blocked_words), *(await self.automod(guild) if self.automod else ())]
        return lambda text: settings.hold_words or any(rule.match(text) for rule in rules)

    async def words(self, guild: int, author: int, text: str) -> Words:
        holds = await self.screen(guild)
        return Words(author, text, Clearance.HELD if holds(text) else Clearance.SHOWN)


def _spaced(text: str) -> str:
    """Plain lower-case words and signs, with two spaces between, so that each has one of its own on either side."""
    plain = unicodedata.normalize("NFKC", clean(text).replace("\N{ZERO WIDTH JOINER}", "")).casefold()
    return "  ".join(re.findall(r"[^\W_]+|\S", plain))


def _needle(keyword: str) -> str:
    """What to look for in a spaced text."""
    words = _spaced(keyword.strip("*"))
    return words and " " * (not keyword.startswith("*")) + words + " " * (not keyword.endswith("*"))
