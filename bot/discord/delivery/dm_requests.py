"""The requests behind one player's DMs. Each function takes the turns that it needs beyond its first."""

import hashlib
from contextlib import suppress

import discord

from bot.discord.delivery.context import DeliveryContext
from bot.discord.transport.errors import RECOVERABLE, Code, ignoring
from bot.discord.transport.payloads import marker_for, marker_of
from bot.domain.delivery_cursor import UNSETTLED, HandDM
from bot.domain.tables import Status
from bot.runtime.rate_limiter import Urgency
from bot.show.screen import Screen

HISTORY_SEARCHED = 50


async def edit(context: DeliveryContext, dm: HandDM, screen: Screen) -> Code | None:
    """Returns why, if the DM has gone or is too old to edit."""
    try:
        await context.sender.edit(dm.channel, dm.message, screen)
    except discord.HTTPException as error:
        if error.code not in (Code.UNKNOWN_MESSAGE, Code.UNKNOWN_CHANNEL, Code.TOO_MANY_OLD_EDITS):
            raise
        return Code(error.code)
    return None


async def delete_replaced(context: DeliveryContext, user: int) -> None:
    for dm in context.cursor.replaced.get(user, [])[:]:
        await context.limiter.turn(Urgency.COSMETIC)
        with suppress(discord.Forbidden, discord.NotFound):
            await context.client.http.delete_message(dm.channel, dm.message)
        context.cursor.dm_deleted(user, dm)


async def send_once(context: DeliveryContext, user: int, content: Screen | str) -> bool:
    """Replace the hand's DM. Returns whether the new one is sure to hold this, rather than an earlier attempt."""
    known = context.cursor.letters.get(user)
    again = known is not None and known.channel == UNSETTLED
    old = context.cursor.begin_dm(user).message
    await context.save()
    nonce = hashlib.blake2b(f"{context.table.id} {user} {old}".encode(), digest_size=12).hexdigest()
    marker = marker_for(nonce)
    try:
        found = again and await _find(context, user, old, marker, content)
        sent = found or await send(context, user, content, nonce, marker)
    except discord.NotFound as error:
        if error.code != Code.UNKNOWN_MESSAGE:
            raise
        # The earlier attempt has been deleted since, and Discord refuses its nonce.
        sent, again = await send(context, user, content, marker=marker), False
    context.cursor.dm_arrived(user, sent)
    return not again


async def _find(context: DeliveryContext, user: int, old: int, marker: int, content: Screen | str) -> HandDM | None:
    """Search the history, because a nonce lasts only minutes and does not help once DMs are closed."""
    if channel := await context.store.dm_channels.get(user):
        await context.limiter.turn()
        with suppress(discord.Forbidden, discord.NotFound):
            async for message in context.client.get_partial_messageable(channel).history(limit=HISTORY_SEARCHED):
                if marker_of(message) == marker or (message.id > old and message.content == content):
                    return HandDM(channel, message.id)
    return None


async def send(
    context: DeliveryContext, user: int, content: Screen | str, nonce: str | None = None, marker: int | None = None
) -> HandDM:
    """A screen arrives silently, and text with a notification."""

    async def send_to(channel: int) -> HandDM:
        if isinstance(content, str):
            return HandDM(channel, await context.sender.notify(channel, content, nonce=nonce))
        return HandDM(channel, await context.sender.send(channel, content, nonce=nonce, marker=marker))

    if channel := await context.store.dm_channels.get(user):
        # The stored channel is another bot's, if the token has changed.
        with ignoring(Code.UNKNOWN_CHANNEL, Code.MISSING_ACCESS):
            return await send_to(channel)
    channel = await _open(context, user)
    await context.limiter.turn()
    return await send_to(channel)


async def open_ahead(context: DeliveryContext, user: int) -> None:
    """Open a newcomer's DM channel from the lobby, so that the deal has one request fewer to wait for."""
    with suppress(*RECOVERABLE):
        if await context.gets_dms(user) and not await context.store.dm_channels.get(user):
            await context.limiter.turn(Urgency.SPARE)
            if context.table.state.status is Status.LOBBY and user in context.table.state.people:
                await _open(context, user)
            else:
                context.limiter.give_back(Urgency.SPARE)


async def _open(context: DeliveryContext, user: int) -> int:
    channel = (await context.client.create_dm(discord.Object(user))).id
    await context.store.dm_channels.put(user, channel)
    return channel
