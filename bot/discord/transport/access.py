"""Moved to `bot.discord.access`."""

from bot.discord.access import *  # noqa: F403
