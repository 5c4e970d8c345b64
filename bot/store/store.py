"""One object that gives access to all stored data."""

from pathlib import Path

from bot.domain.delivery_cursor import DeliveryCursor
from bot.domain.tables import Preferences, ServerSettings
from bot.store.database import Database
from bot.store.documents import Documents
from bot.store.guilds import Guilds
from bot.store.progress import Progress
from bot.store.ratings import Ratings
from bot.store.results import Results
from bot.store.tables import Tables


class Store:
    def __init__(self, path: Path) -> None:
        self.database = Database(path)
        self.tables = Tables(self.database)
        self.guilds = Guilds(self.database)
        self.results = Results(self.database)
        self.ratings = Ratings(self.database)
        self.cursors = Documents(self.database, "telling", DeliveryCursor)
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
