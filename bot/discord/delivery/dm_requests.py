"""The requests behind one player's DMs."""

import hashlib
from contextlib import suppress

import discord

from bot.discord.delivery.context import DeliveryContext
from bot.discord.transport.errors import Code, ignoring
from bot.discord.transport.payloads import marker_for, marker_of, render
from bot.domain.delivery_cursor import UNSETTLED, HandDM
from bot.show.screen import Screen

HISTORY_SEARCHED = 50


async def edit(context: DeliveryContext, dm: HandDM, screen: Screen) -> bool:
    """Returns False if the DM has gone, and needs replacing."""
    with ignoring(Code.UNKNOWN_MESSAGE, Code.UNKNOWN_CHANNEL):
        with ignoring(Code.TOO_MANY_OLD_EDITS):
            await _message(context, dm).edit(**(await render(screen)).as_edit)
            return True
        await delete(context, dm)
    return False


async def delete(context: DeliveryContext, dm: HandDM) -> None:
    if dm.channel != UNSETTLED:
        await context.limiter.turn()
        with ignoring(Code.UNKNOWN_MESSAGE):
            await _message(context, dm).delete()


async def send_once(
    context: DeliveryContext, user: int, screen: Screen, replacing: HandDM | None
) -> tuple[HandDM, bool]:
    """Also returns whether it is sure to show this screen. It is not if an earlier attempt may have arrived."""
    again = replacing is not None and replacing.channel == UNSETTLED
    unsettled = context.cursor.begin_dm(user)
    await context.save()
    nonce = hashlib.blake2b(f"{context.table.id} {user} {unsettled.message}".encode(), digest_size=12).hexdigest()
    marker = marker_for(nonce)
    with ignoring(Code.UNKNOWN_MESSAGE):
        sent = (again and await _find(context, user, marker)) or await send(context, user, screen, nonce, marker)
        return HandDM(sent.channel.id, sent.id), not again
    # The earlier attempt has been deleted since, and Discord refuses its nonce.
    sent = await send(context, user, screen, marker=marker)
    return HandDM(sent.channel.id, sent.id), True


async def _find(context: DeliveryContext, user: int, marker: int) -> discord.Message | None:
    """Search the history, because a nonce lasts only minutes and does not help once DMs are closed."""
    if channel := await context.store.dm_channels.get(user):
        await context.limiter.turn()
        with suppress(discord.Forbidden, discord.NotFound):
            async for message in context.client.get_partial_messageable(channel).history(limit=HISTORY_SEARCHED):
                if marker_of(message) == marker:
                    return message
    return None


async def send(
    context: DeliveryContext, user: int, screen: Screen, nonce: str | None = None, marker: int | None = None
) -> discord.Message:
    async def send_to(channel: int) -> discord.Message:
        message = (await render(screen, marker)).as_new | {"nonce": nonce}
        return await context.client.get_partial_messageable(channel).send(**message)

    if channel := await context.store.dm_channels.get(user):
        # The stored channel is another bot's, if the token has changed.
        with ignoring(Code.UNKNOWN_CHANNEL, Code.MISSING_ACCESS):
            return await send_to(channel)
    channel = (await context.client.create_dm(discord.Object(user))).id
    await context.store.dm_channels.put(user, channel)
    await context.limiter.turn()
    return await send_to(channel)


def _message(context: DeliveryContext, dm: HandDM) -> discord.PartialMessage:
    return context.client.get_partial_messageable(dm.channel).get_partial_message(dm.message)
