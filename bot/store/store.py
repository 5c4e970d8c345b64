"""One object that gives access to all stored data."""

from pathlib import Path

from bot.domain.delivery_cursor import DeliveryCursor
from bot.domain.settings import Preferences, ServerSettings
from bot.store.dailies import Dailies
from bot.store.database import Database
from bot.store.documents import Documents
from bot.store.guilds import Guilds, Members
from bot.store.personal import Personal
from bot.store.progress import Progress
from bot.store.ratings import Ratings
from bot.store.results import Results
from bot.store.tables import Tables
from bot.store.totals import Totals
from bot.store.variants import Variants


class Store:
    def __init__(self, path: Path, database: Database | None = None) -> None:
        self.database = database or Database(path)
        self.tables = Tables(self.database)
        self.guilds = Guilds(self.database)
        self.results = Results(self.database)
        self.ratings = Ratings(self.database)
        self.totals = Totals(self.database)
        self.members = Members(self.database)
        self.dailies = Dailies(self.database)
        self.variants = Variants(self.database)
        self.personal = Personal(self.database)
        self.cursors = Documents(self.database, "telling", DeliveryCursor)
        self.servers = Documents(self.database, "server", ServerSettings)
        self.preferences = Documents(self.database, "preferences", Preferences, cached=True)
        self.tutorials = Documents(self.database, "tutorial", Progress)
        self.dm_channels = Documents(self.database, "dm_channel", int)
        self.uptime = Documents(self.database, "uptime", float)
        self.last_up = Documents(self.database, "last_up", float)
        self.unreachable = Documents(self.database, "unheard", dict[int, float])
        self.role_pings = Documents(self.database, "role_ping", float)
        self.synced_commands = Documents(self.database, "synced_commands", str)

    async def forget(self, user: int) -> None:
        """Erase what is kept about a person, apart from the tables that they sat at."""
        await self.preferences.delete(user)
        await self.personal.erase(user)

    async def damaged_documents(self) -> list[tuple[str, int]]:
        """The kind and id of each document that cannot be read."""
        kinds = [part for part in vars(self).values() if isinstance(part, Documents)]
        return [(documents.kind, key) for documents in kinds for key in await documents.damaged()]
