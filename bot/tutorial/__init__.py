"""Guided games, played on the real engine at no table."""
