"""Everything that is kept, behind one object."""

from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from bot.model import Preferences, ServerSettings
from bot.store.database import Database
from bot.store.documents import Documents
from bot.store.guilds import Guilds
from bot.store.progress import Progress
from bot.store.ratings import Ratings
from bot.store.results import Results
from bot.store.tables import Tables


class Post(Struct):
    """A message in a table's channel that tells its log from line `first` up to line `end`."""

    message: int
    first: int
    end: int
    quotes: dict[int, str] = {}
    """The standing of each move's words, as this message shows them."""


class Letter(Struct):
    """The DM that holds one player's hand."""

    channel: int
    """0 while it is not known whether the DM arrived."""
    message: int


class Telling(Struct):
    """How far Discord has been told about one table."""

    told: int = 0
    posts: int = 0
    sending: int | None = None
    """Where the post being sent ends. After a crash, its fate has to be found out."""
    board: Post | None = None
    quoting: list[Post] = []
    """Older posts that show someone's words."""
    letters: dict[int, Letter] = {}
    unreachable: set[int] = set()
    """Players whose DMs are closed."""

    def of(self, users: set[int]) -> "Telling":
        """Without the DMs of anyone else, such as someone who has asked to be forgotten."""
        letters = {user: letter for user, letter in self.letters.items() if user in users}
        return replace(self, letters=letters, unreachable=self.unreachable & users)


class Store:
    def __init__(self, path: Path) -> None:
        self.database = Database(path)
        self.tables = Tables(self.database)
        self.guilds = Guilds(self.database)
        self.results = Results(self.database)
        self.ratings = Ratings(self.database)
        self.tellings = Documents(self.database, "telling", Telling)
        self.servers = Documents(self.database, "server", ServerSettings)
        self.preferences = Documents(self.database, "preferences", Preferences)
        self.tutorials = Documents(self.database, "tutorial", Progress)
        self.dm_channels = Documents(self.database, "dm_channel", int)
        self.uptime = Documents(self.database, "uptime", float)
        self.unheard = Documents(self.database, "unheard", dict[int, float])
        self.synced_commands = Documents(self.database, "synced_commands", str)

    async def forget(self, user: int) -> None:
        """Erase what is kept about a person, apart from the tables that they sat at."""
        await self.database.write(
            ("DELETE FROM tallies WHERE user_id = ?", (user,)),
            ("UPDATE ratings SET user_id = NULL, comment = NULL WHERE user_id = ?", (user,)),
            ("DELETE FROM documents WHERE kind IN ('preferences', 'dm_channel', 'tutorial') AND id = ?", (user,)),
        )
        await self.database.scrub()
