"""Erasing what is kept only for a time: a removed server's data, and the daily patient's seeds and tries."""

import logging
from collections.abc import Collection

from bot.domain.limits import DAYS_KEPT_AFTER_REMOVAL
from bot.domain.tempo import DAY, HOUR
from bot.store.database import StoreError
from bot.store.store import Store

log = logging.getLogger(__name__)


async def sweep(store: Store, present: Collection[int] | None, now: float) -> float:
    """Erase what is due, and return the Unix time of the next sweep. `present` is the bot's servers, if known."""
    try:
        next_day = await store.dailies.expire(now) or now + DAY
        if present is not None:
            await store.guilds.set_present(present, now)
        while removal := await store.guilds.oldest_removal():
            guild, removed = removal
            if (due := removed + DAYS_KEPT_AFTER_REMOVAL * DAY) > now:
                return min(due, next_day)
            await store.guilds.erase(guild)
            log.info("Erased the data of server %s, which removed the bot", guild)
    except StoreError as error:
        log.warning("Expired data could not be erased (%s); trying again in an hour", error)
        return now + HOUR
    return next_day
