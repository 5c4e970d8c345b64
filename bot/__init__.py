"""Freemove: everything but the slash commands."""

from bot import compat

compat.install()
