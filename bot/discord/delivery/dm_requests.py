"""The requests behind one player's DMs. A letter is the one DM that holds their hand."""

import hashlib
from contextlib import suppress

import discord

from bot.discord.delivery.context import DeliveryContext
from bot.discord.transport.errors import Code, ignoring
from bot.discord.transport.payloads import marker_for, marker_of, render
from bot.domain.delivery_cursor import HandDM
from bot.show.screen import Screen

HISTORY_SEARCHED = 50
UNSETTLED = 0
"""The channel of a letter that may or may not have arrived. Its message is the one that it replaces, if any."""


async def edit(context: DeliveryContext, letter: HandDM, screen: Screen) -> bool:
    """Returns False if the letter has gone, and needs replacing."""
    with ignoring(Code.UNKNOWN_MESSAGE, Code.UNKNOWN_CHANNEL):
        with ignoring(Code.TOO_MANY_OLD_EDITS):
            await _message(context, letter).edit(**(await render(screen)).as_edit)
            return True
        await delete(context, letter)
    return False


async def delete(context: DeliveryContext, letter: HandDM) -> None:
    if letter.channel != UNSETTLED:
        await context.limiter.turn()
        with ignoring(Code.UNKNOWN_MESSAGE):
            await _message(context, letter).delete()


async def send_once(
    context: DeliveryContext, user: int, screen: Screen, replacing: HandDM | None
) -> tuple[HandDM, bool]:
    """Also returns whether it is sure to show this screen. It is not if an earlier attempt may have arrived."""
    again = replacing is not None and replacing.channel == UNSETTLED
    unsettled = context.cursor.letters[user] = HandDM(UNSETTLED, replacing.message if replacing else 0)
    await context.save()
    nonce = hashlib.blake2b(f"{context.table.id} {user} {unsettled.message}".encode(), digest_size=12).hexdigest()
    marker = marker_for(nonce)
    with ignoring(Code.UNKNOWN_MESSAGE):
        sent = (again and await _find(context, user, marker)) or await send(context, user, screen, nonce, marker)
        return HandDM(sent.channel.id, sent.id), not again
    # The earlier attempt has been deleted since, and Discord still holds its nonce against us.
    sent = await send(context, user, screen, marker=marker)
    return HandDM(sent.channel.id, sent.id), True


async def _find(context: DeliveryContext, user: int, marker: int) -> discord.Message | None:
    """A nonce lasts only minutes, and is no use once its reader can no longer be written to."""
    if channel := await context.bot.store.dm_channels.get(user):
        await context.limiter.turn()
        with suppress(discord.Forbidden, discord.NotFound):
            async for message in context.bot.get_partial_messageable(channel).history(limit=HISTORY_SEARCHED):
                if marker_of(message) == marker:
                    return message
    return None


async def send(
    context: DeliveryContext, user: int, screen: Screen, nonce: str | None = None, marker: int | None = None
) -> discord.Message:
    bot = context.bot

    async def send_to(channel: int) -> discord.Message:
        message = (await render(screen, marker)).as_new
        message["nonce"] = nonce
        return await bot.get_partial_messageable(channel).send(**message)

    if channel := await bot.store.dm_channels.get(user):
        # The stored channel is another bot's, if the token has changed.
        with ignoring(Code.UNKNOWN_CHANNEL, Code.MISSING_ACCESS):
            return await send_to(channel)
    channel = (await bot.create_dm(discord.Object(user))).id
    await bot.store.dm_channels.put(user, channel)
    await context.limiter.turn()
    return await send_to(channel)


def _message(context: DeliveryContext, letter: HandDM) -> discord.PartialMessage:
    return context.bot.get_partial_messageable(letter.channel).get_partial_message(letter.message)
