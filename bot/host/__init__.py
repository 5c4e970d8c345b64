"""Lobbies, seats, deadlines, and the one path that every change takes. Nothing here knows of Discord."""
