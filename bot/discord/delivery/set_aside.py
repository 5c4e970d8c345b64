"""Telling the players of a table that cannot be read, from what its cursor still knows."""

import logging

from bot.discord.delivery.context import Services
from bot.discord.transport import errors
from bot.domain.delivery_cursor import UNSETTLED
from bot.show import refusals
from bot.show.language import ENGLISH, _, speaking

log = logging.getLogger(__name__)


async def tell_set_aside(services: Services, table_id: int, channel: int | None) -> None:
    """Once, in its channel and under each hand. After a transient failure, the next connection tries again."""
    cursors = services.host.store.cursors
    cursor = await cursors.get(table_id)
    if cursor.set_aside:
        return
    guild = getattr(services.client.get_channel(channel or 0), "guild", None)
    settings = guild and await services.host.store.servers.get(guild.id)
    with speaking((settings and settings.language) or ENGLISH):
        text = _(refusals.SET_ASIDE)
    dms = [dm.channel for dm in cursor.letters.values() if dm.channel != UNSETTLED]
    for number, place in enumerate(filter(None, (channel, *dms))):
        await services.limiter.turn()
        try:
            await services.sender.notify(place, text, nonce=f"{table_id:x}x{number}")
        except errors.FAILURES as error:
            log.warning("Table %s: its players were not all told that it is set aside", table_id)
            if errors.transient(error):
                return
    cursor.told_set_aside()
    await cursors.put(table_id, cursor)
