"""The requests behind one player's DMs. A letter is the one DM that holds their hand."""

import hashlib
import random

import discord

from bot.show.screen import Screen
from bot.store.store import Letter
from cogs.ui.audience import Audience
from cogs.ui.layout import marker_of, render
from cogs.ui.trouble import Code, ignoring

UNSETTLED = 0
"""The channel of a letter that may or may not have arrived. Its message is the one that it replaces, if any."""


async def edit(audience: Audience, letter: Letter, screen: Screen) -> bool:
    """Returns False if the letter has gone, and needs replacing."""
    with ignoring(Code.UNKNOWN_MESSAGE, Code.UNKNOWN_CHANNEL):
        with ignoring(Code.TOO_MANY_OLD_EDITS):
            await _message(audience, letter).edit(**(await render(screen)).as_edit)
            return True
        await delete(audience, letter)
    return False


async def delete(audience: Audience, letter: Letter) -> None:
    if letter.channel != UNSETTLED:
        await audience.pacer.turn()
        with ignoring(Code.UNKNOWN_MESSAGE):
            await _message(audience, letter).delete()


async def send_once(audience: Audience, user: int, screen: Screen, replacing: Letter | None) -> tuple[Letter, bool]:
    """Also returns whether it shows this screen. It does not if an earlier attempt turns out to have arrived."""
    unsettled = audience.telling.letters[user] = Letter(UNSETTLED, replacing.message if replacing else 0)
    await audience.save()
    nonce = hashlib.blake2b(f"{audience.table.id} {user} {unsettled.message}".encode(), digest_size=12).hexdigest()
    marker = random.randrange(1 << 30, 1 << 31)
    with ignoring(Code.UNKNOWN_MESSAGE):
        sent = await send(audience, user, screen, nonce, marker)
        return Letter(sent.channel.id, sent.id), marker_of(sent) == marker
    # The earlier attempt has been deleted since, and Discord still holds its nonce against us.
    sent = await send(audience, user, screen)
    return Letter(sent.channel.id, sent.id), True


async def send(
    audience: Audience, user: int, screen: Screen, nonce: str | None = None, marker: int | None = None
) -> discord.Message:
    bot = audience.bot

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
    await audience.pacer.turn()
    return await send_to(channel)


def _message(audience: Audience, letter: Letter) -> discord.PartialMessage:
    return audience.bot.get_partial_messageable(letter.channel).get_partial_message(letter.message)
