"""Freemove: everything but the slash commands."""
