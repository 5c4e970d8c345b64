"""Whether someone's typed words may be posted at a table."""

import discord

from bot.discord import access
from bot.discord.interactions.click import Click
from bot.discord.interactions.cog import FreemoveCog
from bot.discord.transport.errors import FAILURES
from bot.domain.refusals import RefusedError, Why
from bot.host import seating
from bot.host.table import Table


async def check_author(cog: FreemoveCog, click: Click, table: Table) -> None:
    """The bot reposts these words past the server's filters, and a DM shows neither a ban nor a time-out."""
    author = click.interaction.user
    try:
        in_server = isinstance(author, discord.Member)
        member = author if in_server else await access.member_of(cog.bot, table.state, author.id)
        allowed = isinstance(member, discord.Member) and await access.may_write(table.state, member)
    except FAILURES:
        raise RefusedError(Why.UNVERIFIED) from None
    if member is None:
        await cog.host.apply(table.id, seating.leave, click.person)
        raise RefusedError(Why.NOT_A_MEMBER)
    if not allowed:
        raise RefusedError(Why.CANNOT_WRITE)
