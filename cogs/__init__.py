"""Slash commands and buttons: each parses, calls the host and replies."""
