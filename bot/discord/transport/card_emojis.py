"""Card faces as the application's emojis. Discord's list of them is the only record of what has been uploaded."""

import asyncio
import logging
import math
from collections.abc import Collection, Mapping

import discord

from bot.discord.transport import errors
from bot.runtime.keyed_tasks import KeyedTasks
from bot.runtime.render_pool import NotDrawnError, render_pool
from bot.show.art.faces import digest, faces

log = logging.getLogger(__name__)
RECHECK_SECONDS = 600
"""How often the list is read again while emojis are in use. Discord does not announce that one was deleted."""
RETRY_SECONDS = 30


class CardEmojis:
    """An emoji's name ends in a digest of the art. Those of older art are kept, since old messages show them."""

    def __init__(self, client: discord.Client, tasks: KeyedTasks) -> None:
        self._client, self._tasks = client, tasks
        self._by_card: dict[str, discord.PartialEmoji] = {}
        self._recheck_at = math.inf

    def sync_soon(self, delay: float = 0) -> None:
        """Upload what is missing, in the background."""
        self._recheck_at = math.inf
        self._tasks.later("emojis", delay, self._sync)

    def available(self) -> Mapping[str, discord.PartialEmoji]:
        """By the card's name as text."""
        if asyncio.get_running_loop().time() > self._recheck_at:
            self.sync_soon()
        return dict(self._by_card)

    def withdraw(self, cards: Collection[str]) -> None:
        """Show these as text until Discord's list has been read again."""
        if withdrawn := [self._by_card.pop(card) for card in cards if card in self._by_card]:
            log.warning("Discord refused a card emoji, so %d cards are shown as text for now", len(withdrawn))
            self.sync_soon(RETRY_SECONDS)

    async def _sync(self) -> None:
        try:
            await self._upload_missing()
        except (*errors.FAILURES, NotDrawnError) as error:
            log.warning("The card emojis could not be checked or uploaded (%s)", errors.describe(error))
            if isinstance(error, NotDrawnError) or errors.transient(error):
                self.sync_soon(RETRY_SECONDS)
                return
        self._recheck_at = asyncio.get_running_loop().time() + RECHECK_SECONDS

    async def _upload_missing(self) -> None:
        ids = {emoji.name: emoji.id for emoji in await self._client.fetch_application_emojis()}
        art, version = faces(), await asyncio.to_thread(digest)
        names = {card: f"{face.name}_{version}" for card, face in art.items()}
        self._by_card = {
            card: discord.PartialEmoji(name=name, id=ids[name]) for card, name in names.items() if name in ids
        }
        found = len(self._by_card)
        for card in [card for card in names if card not in self._by_card]:
            await self._upload(card, names[card], await render_pool.paint(art[card].png))
        if len(self._by_card) > found:
            log.info("Uploaded %d card emojis", len(self._by_card) - found)

    async def _upload(self, card: str, name: str, image: bytes) -> None:
        """One face that is refused does not hold up the rest."""
        try:
            emoji = await self._client.create_application_emoji(name=name, image=image)
        except discord.HTTPException as error:
            if not errors.invalid_body(error):
                raise
            log.warning("Discord refused the emoji %s (%s)", name, errors.describe(error))
        else:
            self._by_card[card] = discord.PartialEmoji(name=emoji.name, id=emoji.id)
