"""The house variants that servers have saved."""

from collections.abc import Callable

from msgspec.structs import replace

from bot.domain.variants import SavedVariant
from bot.store.database import Queries
from bot.store.documents import from_json, to_json

MOST_VARIANTS = 25
"""For one game in one server, which is what a menu holds."""


class Variants(Queries):
    async def of(self, guild: int, game: str) -> list[SavedVariant]:
        """The oldest first."""
        return await self._where("guild_id = ? AND game = ?", guild, game)

    async def add(self, guild: int, game: str, variant: SavedVariant, replacing: int = 0) -> int:
        """Returns its id, or 0 with nothing saved if the server has no room."""
        here, body = "FROM variants WHERE guild_id = ?1 AND game = ?2", to_json(variant)
        await self._db.write(
            ("DELETE FROM variants WHERE guild_id = ? AND id = ?", (guild, replacing)),
            (
                "INSERT INTO variants (guild_id, game, author, body) "
                f"SELECT ?1, ?2, ?3, ?4 WHERE (SELECT count(*) {here}) < ?5",
                (guild, game, variant.author, body, MOST_VARIANTS),
            ),
        )
        return await self._db.number(f"SELECT ifnull(max(id), 0) {here} AND body = ?3", guild, game, body)

    async def update(self, guild: int, variant: SavedVariant) -> None:
        """Overwrite the one that has this id."""
        await self._db.write(
            ("UPDATE variants SET body = ? WHERE guild_id = ? AND id = ?", (to_json(variant), guild, variant.id))
        )

    async def delete(self, guild: int, variant_id: int) -> None:
        await self._db.write(("DELETE FROM variants WHERE guild_id = ? AND id = ?", (guild, variant_id)))
        await self._db.scrub()

    async def redact(self, guild: int, redact: Callable[[str], str]) -> None:
        """Rewrite the names and words of a server's variants."""
        for variant in await self._where("guild_id = ?", guild):
            rules = tuple((move, redact(words)) for move, words in variant.rules)
            if (redacted := replace(variant, name=redact(variant.name), rules=rules)) != variant:
                await self.update(guild, redacted)

    async def _where(self, condition: str, *values: object) -> list[SavedVariant]:
        """Damaged ones are left out."""
        rows = await self._db.read(
            f"SELECT id, CAST(body AS BLOB) FROM variants WHERE {condition} ORDER BY id", *values
        )
        return [replace(variant, id=key) for key, body in rows if (variant := from_json(body, SavedVariant))]
